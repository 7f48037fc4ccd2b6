//! Statements of approval.
