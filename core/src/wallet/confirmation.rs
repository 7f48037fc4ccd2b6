//! How a confirmation is put to a person: approvals singly, and the rest as counts.

use std::fmt::Write;

use super::Names;
use super::words::counted;
use crate::consent::confirmation::{ConfirmationDraft, ListedApproval};
use crate::identity::RootId;
use crate::sorted::{SortedMap, SortedSet};
use crate::text::visible_string;

pub(super) fn render(draft: &ConfirmationDraft, names: &Names) -> String {
    let (own, mut people) = (draft.own_roots(), SortedSet::new());
    people.extend(
        draft
            .approvals
            .iter()
            .chain(&draft.withdrawals)
            .flat_map(|it| it.terms.roots.iter().copied()),
    );
    people.extend(draft.contracts.iter().chain(&draft.receipts).map(|it| it.peer));
    let known = people.into_iter().filter(|it| !own.contains(it) && names.knows(*it));
    let with: String = known.map(|person| format!(" with {},", names.of(person))).collect();
    let mut text = format!(
        "Confirm that your agent or approver signed all this,{with} so that it can be proved for ever? \
         Refuse if it lists an approval that you did not give."
    );
    if own.iter().any(|root| *root != draft.root) {
        text += " Refuse too if you withdrew one: a withdrawal by your old key will not undo it.";
    }
    for former in own.iter().filter(|root| **root != draft.root) {
        let _ =
            write!(text, "\n  signed under your old key, which a thief may have used: {former}");
    }
    // One that a host signed again after a renewal is still one approval.
    let lists = [("approval", &draft.approvals), ("withdrawal", &draft.withdrawals)];
    let statements = lists.into_iter().flat_map(|(what, listed)| {
        let runs = listed.chunk_by(|a, b| (&a.terms, &a.content) == (&b.terms, &b.content));
        runs.filter_map(<[_]>::first).zip(1..).map(move |(it, number)| (what, number, it))
    });
    for (what, number, ListedApproval { terms, content, .. }) in statements {
        let (kind, context) = (visible_string(&terms.kind), visible_string(&terms.context));
        let _ = write!(text, "\n  {what} {number}:\n{}", content.for_prompt());
        for other in terms.roots.iter().filter(|other| !own.contains(other)) {
            let _ = write!(text, "\n    with: {other}");
        }
        let _ = write!(text, "\n    kind: {kind}\n    version: {}", terms.version);
        let _ = write!(text, "\n    reference: {context}");
    }
    let mut tasks = SortedMap::<RootId, (u64, u64)>::new();
    draft.contracts.iter().for_each(|it| tasks.entry(it.peer).or_default().0 += 1);
    draft.receipts.iter().for_each(|it| tasks.entry(it.peer).or_default().1 += 1);
    for (peer, (contracts, receipts)) in tasks {
        let (contracts, receipts) = (counted(contracts, "contract"), counted(receipts, "receipt"));
        let _ = write!(text, "\n  {contracts} and {receipts} for tasks with {peer}");
    }
    if !draft.checkpoints.is_empty() {
        let checkpoints = counted(draft.checkpoints.len() as u64, "checkpoint");
        let _ = write!(text, "\n  {checkpoints} of your audit log");
    }
    text
}
