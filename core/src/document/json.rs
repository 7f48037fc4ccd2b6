//! A JSON value, kept as its canonical text.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::canonical::{self, Limits};
use super::changes::changes;
use super::tokens::{string, tokens};
use crate::crypto::Digest;
use crate::error::{Error, Result};
use crate::text::{UntrustedText, quoted, reveal, visible_string};
use crate::wire::{Codec, Reader, put_bytes};

/// Deeper indentation would let a peer make a prompt 60 times the size of its content.
const MAX_INDENT: usize = 8;

/// A JSON value in the canonical form of RFC 8785, at most 1 MiB long and 64 levels deep.
///
/// It may be a peer's, so show it with [`Json::for_person`] or [`Json::for_model`]. `Display`
/// gives the canonical text, for files and parsers.
///
/// ```
/// let plan: handfast::document::Json = r#"{ "when": 1e3, "room": "B" }"#.parse()?;
/// assert_eq!(plan.as_str(), r#"{"room":"B","when":1000}"#);
/// # Ok::<(), handfast::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Json(Arc<str>);

impl Json {
    /// Reads JSON as a person may have saved it, refusing whatever two parsers could read
    /// differently: a repeated key, a lone surrogate, a number that a double would change.
    pub fn from_slice(bytes: &[u8]) -> Result<Self> {
        canonical::from_saved(bytes, Limits::VALUE).map(|text| Self(text.into()))
    }

    /// Reads JSON that must be canonical already, as it is on the wire.
    pub fn from_canonical(bytes: &[u8]) -> Result<Self> {
        canonical::exactly(bytes, Limits::VALUE).map(|text| Self(text.into()))
    }

    /// The canonical text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The hash of the canonical text.
    pub fn digest(&self) -> Digest {
        Digest::of(self.0.as_bytes())
    }

    /// The value inside tags that mark it as untrusted, for a model's prompt. The value is escaped
    /// so that it cannot close the tags.
    pub fn for_model(&self) -> String {
        quoted(&self.0)
    }

    /// The value indented, with invisible characters written as escapes.
    pub fn for_person(&self) -> String {
        self.indented(reveal)
    }

    /// The same for a prompt, where a backslash in a string is shown as it was typed.
    pub(crate) fn for_prompt(&self) -> String {
        self.indented(with_visible_strings)
    }

    fn indented(&self, show: fn(&str) -> String) -> String {
        let mut shown = String::with_capacity(self.0.len());
        let (mut depth, mut previous) = (0, "");
        for token in tokens(&self.0) {
            let (opened, closes) = (matches!(previous, "{" | "["), matches!(token, "}" | "]"));
            depth = depth + usize::from(opened) - usize::from(closes);
            if opened != closes || previous == "," {
                shown.push('\n');
                shown.extend(std::iter::repeat_n("  ", depth.min(MAX_INDENT)));
            } else if previous == ":" {
                shown.push(' ');
            }
            shown.push_str(&show(token));
            previous = token;
        }
        shown
    }

    /// JSON Pointers to what differs in `other`: at most 256, since a container with more changes
    /// is named as a whole. They hold keys from both values.
    pub fn changed_paths(&self, other: &Json) -> Vec<UntrustedText> {
        changes(&self.0, &other.0).into_iter().map(|change| change.pointer.into()).collect()
    }

    /// What `newer` changes, as `-` and `+` lines that are safe to show. Empty if nothing does.
    pub fn changes_for_person(&self, newer: &Json) -> String {
        let mut lines = Vec::new();
        for change in changes(&self.0, &newer.0) {
            let pointer = visible_string(&change.pointer);
            for (sign, value) in [('-', change.old), ('+', change.new)] {
                let value = value.map(with_visible_strings);
                lines.extend(value.map(|value| format!("{sign} {pointer}: {value}")));
            }
        }
        lines.join("\n")
    }
}

impl FromStr for Json {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_slice(text.as_bytes())
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Json({} bytes)", self.0.len())
    }
}

impl Codec for Json {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.0.as_bytes(), out);
    }

    fn get(reader: &mut Reader<'_>) -> Result<Self> {
        Self::from_canonical(reader.bytes()?)
    }
}

/// Canonical text with each string as a person would type it, so no longer for a parser.
pub(crate) fn with_visible_strings(json: &str) -> String {
    let shown = |token| string(token).map_or_else(|| token.into(), |value| visible_string(&value));
    tokens(json).map(shown).collect()
}
