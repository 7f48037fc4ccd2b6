//! A refusal by Handfast, or a failure beneath the store.

use std::iter;

use handfast::ErrorCode;

/// The result of anything that touches a store.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a store, or a call on a stored agent, failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The agent refused the call or its records, or the store refused the revision.
    #[error(transparent)]
    Refused(#[from] handfast::Error),
    /// The database or the system failed. A write may or may not have been stored.
    #[error("the store failed: {}", with_causes(.0.as_ref()))]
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

impl From<ErrorCode> for Error {
    fn from(code: ErrorCode) -> Self {
        Self::Refused(code.into())
    }
}

/// A driver's own message may be as short as "db error", with the rest in its sources.
fn with_causes(error: &(dyn std::error::Error + 'static)) -> String {
    let causes = iter::successors(Some(error), |error| error.source());
    let mut texts: Vec<_> = causes.map(ToString::to_string).collect();
    // SQLite's source repeats its message.
    texts.dedup_by(|cause, said| cause.ends_with(said.as_str()));
    texts.join(": ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, thiserror::Error)]
    #[error("db error")]
    struct Driver(#[source] std::io::Error);

    #[test]
    fn a_failure_shows_every_cause_once() {
        let error = Error::backend(Driver(std::io::Error::other("the disk is full")));
        assert_eq!(error.to_string(), "the store failed: db error: the disk is full");
        assert!(std::error::Error::source(&error).is_none());
    }
}
