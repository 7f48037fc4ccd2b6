//! How an agreement or a task is put to a person.

use super::Names;
use super::action::{CAPABILITIES, DEADLINE, ISOLATION, RESOURCES};
use super::member::Form::{Amounts, List, Text};
use super::member::{Member, lines};
use super::words::date;
use crate::consent::{APPROVAL_LASTS, Stance, Terms};
use crate::document::{Fields, Json};
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::text::visible_string;
use crate::time::Timestamp;

/// What is asked and with whom, then the content, and last what only a program needs.
pub(super) fn render(
    own: RootId,
    issued_at: Timestamp,
    stance: Stance,
    terms: &Terms,
    content: &Json,
    names: &Names,
) -> String {
    let others = || terms.roots.iter().filter(|other| **other != own);
    // Content that only calls itself a task is shown whole, like any other.
    let as_task = task(own, terms, content, names).ok().filter(|_| stance != Stance::Withdraw);
    let mut text = as_task.unwrap_or_else(|| {
        let people: Vec<_> = others().map(|other| names.of(*other)).collect();
        let (people, content) = (people.join(", and with "), content.for_prompt());
        let verb = if stance == Stance::Withdraw { "Withdraw for good from" } else { "Approve" };
        format!("{verb} this agreement with {people}?\n{content}")
    });
    match stance {
        Stance::Amend(agreed) => {
            text += &format!("\n  replaces version {agreed}, which stands until everyone approves");
        }
        Stance::Approve if terms.version > 1 => {
            text += "\n  takes back any approval of yours of an earlier version";
        }
        _ => {}
    }
    if terms.context.starts_with("agreement/") && stance != Stance::Withdraw {
        let end = date(issued_at + APPROVAL_LASTS);
        text += &format!("\n  your approval ends on {end}, unless all have approved");
    }
    if terms.demands_a_person() && stance != Stance::Withdraw {
        text += "\n  everyone signs with the root";
        text += if terms.root_required { "" } else { " or an approver" };
    }
    let (kind, context) = (visible_string(&terms.kind), visible_string(&terms.context));
    text += &format!("\n  kind: {kind}\n  version: {}\n  reference: {context}", terms.version);
    others().fold(text, |text, other| format!("{text}\n  identity: {other}"))
}

/// How `content` differs from each version that the person has `seen`. A peer can replace a prompt
/// before anyone reads it, so the last is never the only baseline.
pub(crate) fn changes_since(seen: &[(u64, Json)], content: &Json) -> String {
    let mut remark = String::new();
    for (index, (version, seen)) in seen.iter().rev().enumerate() {
        let changes = seen.changes_for_person(content);
        let since =
            if index == 0 { "you last saw it".into() } else { format!("version {version}") };
        if !changes.is_empty() {
            remark += &format!("\nChanged since {since}:\n{changes}");
        }
    }
    remark
}

fn task(own: RootId, terms: &Terms, content: &Json, names: &Names) -> Result<String> {
    ensure(terms.kind == "task", ErrorCode::MALFORMED)?;
    let mut fields = Fields::from_canonical(content.as_str().as_bytes())?;
    let (requester, worker): (RootId, RootId) = (fields.get("requester")?, fields.get("worker")?);
    let (input, mut asked): (Json, Fields) = (fields.get("input")?, fields.get("terms")?);
    let is_consistent = (terms.roots == [requester, worker] || terms.roots == [worker, requester])
        && asked.get::<u64>("revision")? == terms.version;
    ensure(is_consistent, ErrorCode::MALFORMED)?;
    let (question, credentials) = if own == worker {
        (format!("which your agent runs for {}", names.of(requester)), "uses your credentials for")
    } else {
        (format!("which is run for you by {}", names.of(worker)), "uses their credentials for")
    };
    let members: [Member; 6] = [
        CAPABILITIES,
        RESOURCES,
        ("upstreams", credentials, List),
        ("budget", "may spend", Amounts),
        ISOLATION,
        DEADLINE,
    ];
    let (limits, id) = (lines(&members, &mut asked)?, lines(&[("id", "task", Text)], &mut asked)?);
    asked.finish().and(fields.finish())?;
    Ok(format!("Approve this task, {question}?{limits}\n  input:\n{}{id}", input.for_prompt()))
}
