//! A refusal by Handfast, or a failure beneath the store.

use std::fmt;

use handfast::ErrorCode;

/// The result of anything that touches a store.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a store, or a call on a stored agent, failed.
#[derive(Debug)]
pub enum Error {
    /// The agent refused the call or its records, or the store refused the revision.
    Refused(handfast::Error),
    /// The database or the system failed. A write may or may not have been stored.
    Backend(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps the error of a database driver.
    pub fn backend(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Backend(error.into())
    }

    /// The code of a refusal.
    pub fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Refused(error) => Some(error.code()),
            Self::Backend(_) => None,
        }
    }

    pub(crate) fn is_conflict(&self) -> bool {
        self.code() == Some(ErrorCode::STORE_CONFLICT)
    }
}

impl From<handfast::Error> for Error {
    fn from(error: handfast::Error) -> Self {
        Self::Refused(error)
    }
}

impl From<ErrorCode> for Error {
    fn from(code: ErrorCode) -> Self {
        Self::Refused(code.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(f),
            Self::Backend(error) => write!(f, "the store failed: {error}"),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Refused(_) => None,
            Self::Backend(error) => error.source(),
        }
    }
}
