//! What an approver shows.

use super::names::{CLAIMED, UNNAMED};
use crate::error::Result;
use crate::identity::RootId;
use crate::time::Timestamp;

/// What a signature of a prompt's `request` would approve, in words for a person.
///
/// The root signs only what the wallet itself reads in the request, so that comes last. The prompt's
/// `text` adds names and the changes since an earlier version, from a store that others may write.
/// Its first line takes the place of the wallet's if the two differ only in quoted names.
pub fn text_to_sign(now: Timestamp, root: RootId, text: &str, request: &str) -> Result<String> {
    let signed = super::review(now, root, request)?.text;
    let text: String = text.chars().filter(|it| !it.is_control() || *it == '\n').collect();
    let details = signed.trim_start_matches(|it| it != '\n');
    let (question, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let (signed, added) = match without_names(question) + details == signed {
        true => (format!("{question}{details}"), rest.replacen(details, "", 1)),
        false => (signed.clone(), text.replacen(details, "", 1)),
    };
    Ok(match added.trim() {
        "" => signed,
        added => format!("{added}\n\nWhat your key signs a yes to:\n{signed}"),
    })
}

/// A question as a wallet would put it, which knows no names.
fn without_names(question: &str) -> String {
    let unescaped = question.replace("\\\\", "").replace("\\\"", "");
    let unquoted: Vec<_> = unescaped.split('"').step_by(2).collect();
    // A confirmation lists only the people whose names are known.
    let listed = format!(", with {UNNAMED},");
    let mut question = unquoted.join(UNNAMED).replace(CLAIMED, "");
    while question.starts_with("Confirm") && question.contains(&listed) {
        question = question.replace(&listed, ",");
    }
    question
}
