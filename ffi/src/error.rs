//! How a call fails.

use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use handfast::{Error, ErrorCode};

use crate::output::{Arena, Lower, result};
use crate::{HandfastDetails, HandfastErrorCode, HandfastRemedy, HandfastString};

/// Why a call was refused. It never holds a secret or a peer's text.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HandfastError {
    /// Which error this is.
    pub code: MaybeUninit<HandfastErrorCode>,
    /// What the host should do next.
    pub remedy: MaybeUninit<HandfastRemedy>,
    /// The code's name in the spec and in other languages, such as `bad_signature`.
    pub name: HandfastString,
    /// One line for a log or a person, with the name and the details in it.
    pub message: HandfastString,
    /// What else is known.
    pub details: HandfastDetails,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Core(Error),
    /// A parameter's or a field's name, and what is wrong with it.
    #[error("`{0}` {1}")]
    Argument(&'static str, &'static str),
}

/// Runs the body of an exported function, so that neither an error nor a panic escapes it.
pub fn guard(body: impl FnOnce() -> Result<(), Fault>) -> *mut HandfastError {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => ptr::null_mut(),
        Ok(Err(fault)) => result(fault),
        Err(_) => result(Fault::from(ErrorCode::INTERNAL)),
    }
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Core(error.into())
    }
}

impl Lower<HandfastError> for Fault {
    #[cold]
    fn lower(self, arena: &Arena) -> HandfastError {
        let (error, reason) = match self {
            Self::Core(error) => (error, None),
            Self::Argument(..) => (ErrorCode::INVALID_ARGUMENT.into(), Some(self.to_string())),
        };
        let (code, mut message, mut details) =
            (error.code(), error.to_string(), error.details().clone());
        if let Some(reason) = reason {
            message = format!("{message}: {reason}");
            details.reason = Some(reason);
        }
        HandfastError {
            code: code.lower(arena),
            remedy: code.remedy().lower(arena),
            name: code.name().lower(arena),
            message: message.lower(arena),
            details: details.lower(arena),
        }
    }
}
