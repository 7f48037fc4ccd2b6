//! Canonical JSON, and the signed format that is built on it.

mod canonical;
mod changes;
mod fields;
mod forms;
mod json;
pub(crate) mod jws;
mod number;
mod scalars;
mod tokens;

pub(crate) use changes::plain_pointer;
pub(crate) use fields::{Fields, FromField, Object, ToField};
pub(crate) use forms::{Jwk, record_field, text_field, word_field};
pub use json::Json;
pub(crate) use json::with_visible_strings;
