//! How linking and removing approvers is put to a person.

use super::words::date;
use crate::approver::{ApproverDraft, ApproverKey, Certified, Decree, approver_fingerprint};
use crate::text::visible_string;
use crate::time::Timestamp;

pub(super) fn render(draft: &ApproverDraft) -> String {
    let text = match &draft.decree {
        Decree::Certify { key, .. } => format!(
            "Let this device approve in your name? Say yes only if you hold it, and it shows this \
             fingerprint.{}",
            describe(key)
        ),
        Decree::KeepOnly(kept) if kept.is_empty() => {
            "Remove every approver of yours, for good?".into()
        }
        Decree::KeepOnly(kept) => {
            let mut text = "Keep these approvers, and remove any other for good? Refuse if you no longer hold one.".to_owned();
            for Certified { certificate, .. } in kept {
                let linked = date(Timestamp::from_millis(certificate.number));
                text += &format!("{}\n    linked: {linked}", describe(&certificate.key));
            }
            text
        }
    };
    format!("{text}\n  date: {}\n  identity: {}", date(draft.issued_at), draft.root)
}

fn describe(key: &ApproverKey) -> String {
    let (name, fingerprint) = (visible_string(key.name.as_str()), approver_fingerprint(key));
    let kind = key.origin.as_ref().map_or("a key on another machine".into(), |origin| {
        format!("a passkey, used at {}", origin.as_str())
    });
    format!("\n  device: {name}\n    fingerprint: {fingerprint}\n    holds: {kind}")
}
