//! What the Rust tests of every crate here share. It is never published.
//!
//! Most tests need only `use testkit::*`: people with agents and stores, on a virtual clock.

mod clock;
mod edges;
mod person;
mod scenes;
mod steps;
mod store;

pub mod certificates;
pub mod clients;
pub mod grants;
pub mod liar;
#[cfg(unix)]
pub mod postgres;
pub mod reference;
pub mod samples;
pub mod server;
pub mod signers;
pub mod table;

use handfast::{ErrorCode, Json, Result};

pub use clock::*;
pub use edges::*;
pub use person::*;
pub use scenes::*;
pub use steps::by_code;
pub use store::*;

pub fn json(text: &str) -> Json {
    text.parse().unwrap()
}

#[track_caller]
pub fn code_of<T: std::fmt::Debug>(result: Result<T>) -> ErrorCode {
    result.unwrap_err().code()
}

pub fn flipped(bytes: &[u8], index: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[index] ^= 1;
    bytes
}
