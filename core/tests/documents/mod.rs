//! Canonical JSON, the signed format, and a peer's text.

mod json;
mod jws;
mod rfc8785;
mod text;
