//! Grants that only narrow.
