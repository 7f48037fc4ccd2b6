//! Signing with the root.
