//! What an approver shows.

use crate::error::Result;
use crate::identity::RootId;
use crate::time::Timestamp;

/// What a signature of a prompt's `request` would approve, in words for a person.
///
/// The root signs only what the wallet itself reads in the request, so that comes last. The prompt's
/// `text` adds names and the changes since an earlier version, from a store that others may write.
pub fn text_to_sign(now: Timestamp, root: RootId, text: &str, request: &str) -> Result<String> {
    let signed = super::review(now, root, request)?.text;
    let details = signed.trim_start_matches(|it| it != '\n');
    let added = text.replacen(&signed, "", 1).replacen(details, "", 1);
    let added: String = added.chars().filter(|it| !it.is_control() || *it == '\n').collect();
    Ok(match added.trim() {
        "" => signed,
        added => format!("{added}\n\nWhat your key signs a yes to:\n{signed}"),
    })
}
