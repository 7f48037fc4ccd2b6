//! The decisions of a relay.
