//! Chunked encryption of large content.
