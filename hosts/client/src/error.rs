//! Why a call failed.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use handfast::ErrorCode;

/// The result of any call on a client.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The agent, a peer or a relay refused. Its code says why, and what to do next.
    #[error(transparent)]
    Refused(#[from] handfast::Error),
    /// The first connection found no relay that takes this identity, so none was stored.
    #[error("{relay}: {refusal}{}", cause.as_ref().map(|it| format!(" ({it})")).unwrap_or_default())]
    Relay {
        /// The URL that was tried.
        relay: String,
        /// What kind of failure it was.
        refusal: handfast::Error,
        /// What the network said, if no response came.
        cause: Option<String>,
    },
    /// The root has an agent at this relay, which a new one would end.
    #[error(
        "this root has an agent at this relay. A new one would end it: it would get no more mail, \
         and its contacts would have to pair again"
    )]
    RootInUse,
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// Which file.
        path: PathBuf,
        /// What the system said.
        cause: Arc<io::Error>,
    },
    /// The store, the approver or the system failed. A store's failure ends the client.
    #[error(transparent)]
    Other(Arc<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Wraps any error or text, as an approver's own failure.
    pub fn other(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(error.into().into())
    }

    /// Whether an approver means by this that the root is not on this machine.
    pub(crate) fn is_for_want_of_root(&self) -> bool {
        matches!(self, Self::File { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
            || self.code() == Some(ErrorCode::ROOT_REQUIRED)
    }

    /// The code of a refusal.
    pub fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Refused(refusal) | Self::Relay { refusal, .. } => Some(refusal.code()),
            Self::RootInUse | Self::File { .. } | Self::Other(_) => None,
        }
    }
}

impl From<ErrorCode> for Error {
    fn from(code: ErrorCode) -> Self {
        Self::Refused(code.into())
    }
}

impl From<handfast_store::Error> for Error {
    fn from(error: handfast_store::Error) -> Self {
        match error {
            handfast_store::Error::Refused(refusal) => refusal.into(),
            failure => Self::other(failure),
        }
    }
}

/// Names the file in an I/O error.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::File { path: path.into(), cause: cause.into() })
    }
}
