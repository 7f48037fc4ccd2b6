//! The C ABI. `include/handfast.h` is its reference and states what callers must uphold.
//!
//! `generated` holds a type and a function for everything in `calls.txt`. The other modules
//! hold what those share: reading arguments, building results, handles and errors.

#![expect(clippy::missing_safety_doc, reason = "the header states one contract for every call")]

mod values;

mod error;
mod handle;
mod input;
mod output;
mod owned;

mod generated;

pub use error::HandfastError;
pub use generated::*;
pub use owned::{handfast_close, handfast_free};
pub use values::*;
