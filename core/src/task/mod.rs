//! Delegated tasks.
