//! Finds a header that names the request's caller, which a handler might otherwise believe.

use super::HttpRequest;
use crate::error::{ErrorCode, Result};

const IDENTITY_NAMES: [&str; 12] = [
    "actas",
    "actor",
    "agentid",
    "caller",
    "callerid",
    "forwardeduser",
    "onbehalfof",
    "principal",
    "principalid",
    "remoteuser",
    "sub",
    "userid",
];

/// The query and the body are the application's data, in which any name may be innocent.
pub(super) fn refuse_identity(request: &HttpRequest) -> Result<()> {
    let found = request.headers.iter().find_map(|header| identity_name(&header.name));
    found.map_or(Ok(()), |name| Err(ErrorCode::IDENTITY_ASSERTED.because(name)))
}

/// The entry of the list that `name` spells, as `X-User-Id` and `user_id` both do one.
fn identity_name(name: &str) -> Option<&'static str> {
    let mut letters: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    letters.make_ascii_lowercase();
    let bare = letters.strip_prefix('x').unwrap_or(&letters);
    IDENTITY_NAMES.into_iter().find(|&known| known == bare)
}
