//! Codes 700 to 799: the relay.

codes! {}
