//! Canonical JSON and signed documents.
