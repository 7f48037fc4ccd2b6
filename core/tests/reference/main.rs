//! Other projects' vectors, through the public API. Those for private primitives are in
//! `src/crypto/reference_tests.rs`.

mod did_key;
mod folder;
mod hdtp;
