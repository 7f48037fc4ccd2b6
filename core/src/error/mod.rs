//! One error type, with one stable code for each cause.

use std::fmt;

use crate::text::UntrustedText;

/// The result of anything in this crate that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call was refused. It never holds a secret, and its message never quotes a peer's text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Cause>);

/// Kept behind one pointer, so that a `Result` is small and `?` passes it on in a register.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Cause {
    code: ErrorCode,
    details: Details,
}

/// What is known of an error beyond its code. Every binding shows the same fields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// The field or rule at fault, or what to do about it.
    pub reason: Option<String>,
    /// Which word, byte, link, statement or entry is at fault, counted from 1.
    pub position: Option<u64>,
    /// What the person probably meant to type.
    pub suggestion: Option<String>,
    /// The limit that was exceeded.
    pub limit: Option<u64>,
    /// How many milliseconds to wait before trying again.
    pub retry_after_ms: Option<u64>,
    /// The version that is current.
    pub version: Option<u64>,
    /// JSON Pointers to what changed. Each stops before a key that is not a short, plain name.
    pub paths: Vec<UntrustedText>,
    /// The key of the store's record that the call needs.
    pub key: Option<String>,
}

/// What a host should do after an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// The input is forged, stale or broken. Drop it and carry on.
    Discard,
    /// The call or its arguments are wrong. Correct them.
    FixCall,
    /// Show the message to the person, who can put it right.
    AskPerson,
    /// Nothing is wrong, but a limit is reached. Try the same call later.
    RetryLater,
    /// The store is not what this agent needs. Reload it, or restore a backup.
    CheckStore,
}

/// The stable number and name of an error, shared by the spec, the vectors and every binding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ErrorCode(u16);

struct Row {
    code: ErrorCode,
    name: &'static str,
    remedy: Remedy,
    message: &'static str,
}

/// Declares one area's codes as `number CONSTANT Remedy "cause; next step";`. A code that always
/// comes with a reason may leave the next step to that.
macro_rules! codes {
    ($($number:literal $constant:ident $remedy:ident $message:literal;)*) => {
        impl $crate::error::ErrorCode {
            $(#[doc = $message] pub const $constant: Self = Self($number);)*
        }

        pub(super) const ROWS: &[$crate::error::Row] = &[$($crate::error::Row {
            code: $crate::error::ErrorCode::$constant,
            name: stringify!($constant),
            remedy: $crate::error::Remedy::$remedy,
            message: $message,
        }),*];
    };
}

mod agreement;
mod artifact;
mod audit;
mod bond;
mod bridge;
mod consent;
mod document;
mod gate;
mod general;
mod grant;
mod guard;
mod identity;
mod pairing;
mod relay;
mod store;
mod task;

/// In order of number.
const AREAS: &[&[Row]] = &[
    general::ROWS,
    identity::ROWS,
    artifact::ROWS,
    document::ROWS,
    consent::ROWS,
    pairing::ROWS,
    gate::ROWS,
    bond::ROWS,
    store::ROWS,
    agreement::ROWS,
    audit::ROWS,
    grant::ROWS,
    task::ROWS,
    guard::ROWS,
    relay::ROWS,
    bridge::ROWS,
];

impl Error {
    /// Which error this is.
    pub fn code(&self) -> ErrorCode {
        self.0.code
    }

    /// What else is known.
    pub fn details(&self) -> &Details {
        &self.0.details
    }

    #[cold]
    pub(crate) fn with(mut self, fill: impl FnOnce(&mut Details)) -> Self {
        fill(&mut self.0.details);
        self
    }

    pub(crate) fn at(self, position: usize) -> Self {
        self.with(|details| details.position = Some(position as u64))
    }
}

impl ErrorCode {
    /// Every code, in order of number.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::rows().map(|row| row.code)
    }

    /// The number that C callers see.
    pub fn number(self) -> u16 {
        self.0
    }

    /// The name in the spec and the vectors, such as `leaf_expired`.
    pub fn name(self) -> String {
        self.row().map_or("", |row| row.name).to_ascii_lowercase()
    }

    /// What went wrong and what to do next, in a sentence.
    pub fn message(self) -> &'static str {
        self.row().map_or("", |row| row.message)
    }

    /// What the host should do next.
    pub fn remedy(self) -> Remedy {
        self.row().map_or(Remedy::FixCall, |row| row.remedy)
    }

    /// This error with a reason, which is fixed text so that no input can leak into it.
    #[cold]
    pub fn because(self, reason: &'static str) -> Error {
        Error::from(self).with(|details| details.reason = Some(reason.into()))
    }

    #[cold]
    pub(crate) fn over(self, limit: usize) -> Error {
        Error::from(self).with(|details| details.limit = Some(limit as u64))
    }

    fn rows() -> impl Iterator<Item = &'static Row> {
        AREAS.iter().copied().flatten()
    }

    fn row(self) -> Option<&'static Row> {
        Self::rows().find(|row| row.code == self)
    }
}

/// `Ok` if `holds`, else the error.
pub(crate) fn ensure(holds: bool, otherwise: ErrorCode) -> Result<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

/// `Ok` if `size` is within `limit`, else `too_large`.
pub(crate) fn within(size: usize, limit: usize) -> Result<()> {
    if size <= limit { Ok(()) } else { Err(ErrorCode::TOO_LARGE.over(limit)) }
}

impl From<ErrorCode> for Error {
    #[cold]
    fn from(code: ErrorCode) -> Self {
        Self(Box::new(Cause { code, details: Details::default() }))
    }
}

impl fmt::Debug for ErrorCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name())
    }
}

/// The name, the cause with its details, and then the next step.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { code, details } = self;
        let (cause, next_step) = code.message().split_once("; ").unwrap_or((code.message(), ""));
        write!(f, "{}: {cause}", code.name())?;
        if let Some(reason) = &details.reason {
            write!(f, ": {reason}")?;
        }
        for (label, number) in [
            ("position", details.position),
            ("limit", details.limit),
            ("milliseconds to wait", details.retry_after_ms),
            ("current version", details.version),
        ] {
            if let Some(number) = number {
                write!(f, " ({label} {number})")?;
            }
        }
        match &details.suggestion {
            Some(suggestion) => write!(f, "; did you mean \"{suggestion}\"?"),
            None if next_step.is_empty() => Ok(()),
            None => write!(f, "; {next_step}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn details_stand_between_the_cause_and_the_next_step() {
        assert_eq!(
            ErrorCode::TOO_LARGE.over(64).to_string(),
            "too_large: the input is over a size limit (limit 64); make it smaller"
        );
        let misspelt = Error::from(ErrorCode::CODE_WORD).at(2);
        assert_eq!(
            misspelt.with(|details| details.suggestion = Some("apple".into())).to_string(),
            "code_word: a word of the pairing code is misspelt or out of place (position 2); \
             did you mean \"apple\"?"
        );
    }
}
