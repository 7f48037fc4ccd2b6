//! A strict reader and a builder for the JSON objects that the protocol defines.
//!
//! Both work on canonical text, so a nested value is a slice and nothing is sorted twice.

use std::ops::Range;

use super::canonical::{self, Limits, key_order};
use super::tokens::member_spans;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::text::json_string;

/// A value that can be a member.
pub(crate) trait ToField {
    /// Its canonical JSON.
    fn to_field(&self) -> Result<String>;
}

/// A value that can be read from a member. Each value has one spelling.
pub(crate) trait FromField: Sized {
    /// Reads canonical JSON that [`Fields`] has checked.
    fn from_field(json: &str) -> Result<Self>;
}

/// The members of an object that are not yet read. Read each once, then call [`Fields::finish`].
#[derive(Clone)]
#[must_use]
pub(crate) struct Fields {
    json: String,
    /// Where each key and its value lie in `json`.
    unread: Vec<[Range<usize>; 2]>,
}

impl Fields {
    /// Reads an object that must be canonical.
    pub fn from_canonical(bytes: &[u8]) -> Result<Self> {
        Self::new(canonical::exactly(bytes, Limits::WRAPPER)?)
    }

    /// Reads an object as a person may have saved it.
    pub fn from_saved(bytes: &[u8]) -> Result<Self> {
        Self::new(canonical::from_saved(bytes, Limits::WRAPPER)?)
    }

    /// Takes a member that must be there.
    pub fn get<T: FromField>(&mut self, name: &'static str) -> Result<T> {
        self.get_with(name, T::from_field)
    }

    /// Takes a member that must be there, and has `read` make sense of it.
    pub fn get_with<T>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        let json = self.take(name);
        let json = json.ok_or_else(|| blame(ErrorCode::MALFORMED.into(), "it lacks", name))?;
        read(json).map_err(|error| blame(error, "see", name))
    }

    /// Takes a member that may be left out.
    pub fn optional<T: FromField>(&mut self, name: &'static str) -> Result<Option<T>> {
        let value = self.take(name).map(T::from_field).transpose();
        value.map_err(|error| blame(error, "see", name))
    }

    /// Refuses members that nobody took.
    pub fn finish(self) -> Result<()> {
        ensure(self.unread.is_empty(), ErrorCode::UNKNOWN_MEMBER)
    }

    fn new(json: String) -> Result<Self> {
        Ok(Self { unread: member_spans(&json).ok_or(ErrorCode::MALFORMED)?, json })
    }

    /// The protocol's names need no escapes, so in canonical text each is itself in quotes.
    fn take(&mut self, name: &str) -> Option<&str> {
        let is_named = |key: &Range<usize>| self.json.get(key.start + 1..key.end - 1) == Some(name);
        let index = self.unread.iter().position(|[key, _]| is_named(key))?;
        let [_, value] = self.unread.swap_remove(index);
        self.json.get(value)
    }
}

impl FromField for Fields {
    fn from_field(json: &str) -> Result<Self> {
        Self::new(json.into())
    }
}

/// An object being built. A value that has no JSON form is reported when it is finished.
#[derive(Clone, Default)]
#[must_use]
pub(crate) struct Object(Vec<(&'static str, Result<String>)>);

impl Object {
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a member.
    pub fn with(mut self, name: &'static str, value: &dyn ToField) -> Self {
        self.0.retain(|(key, _)| *key != name);
        let index = self.0.partition_point(|(key, _)| key_order(key, name).is_lt());
        self.0.insert(index, (name, value.to_field()));
        self
    }

    /// Sets a member, or leaves it out.
    pub fn optional(self, name: &'static str, value: Option<&impl ToField>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    /// The canonical text.
    pub fn finish(&self) -> Result<String> {
        let mut json = String::from("{");
        for (name, value) in &self.0 {
            let value = value.as_deref().map_err(Clone::clone)?;
            json.extend([if json.len() > 1 { "," } else { "" }, &json_string(name), ":", value]);
        }
        Ok(json + "}")
    }
}

impl ToField for Object {
    fn to_field(&self) -> Result<String> {
        self.finish()
    }
}

/// Names the innermost member at fault.
#[cold]
fn blame(error: Error, how: &str, name: &'static str) -> Error {
    error.with(|it| _ = it.reason.get_or_insert_with(|| format!("{how} the member `{name}`")))
}
