//! What the person reads, and signs, before a handover counts.

use crate::agent::Agent;
use crate::crypto::Digest;
use crate::document::Object;
use crate::error::Result;
use crate::identity::Chain;
use crate::policy::Policy;
use crate::sorted::SortedMap;
use crate::store::{Kind, OpenedRecord};
use crate::text::json_string;
use crate::wallet::{Question, Request};

/// For each list. Together they fit a wallet's request, with some 3,000 contacts in full.
const CONTACT_BYTES: usize = 600 << 10;
const OTHER_BYTES: usize = 150 << 10;

const COUNTED: [(Kind, &str); 8] = [
    (Kind::Agreement, "agreements"),
    (Kind::Negotiation, "negotiations"),
    (Kind::Grant, "grants"),
    (Kind::Task, "tasks"),
    (Kind::Archive, "in the archive"),
    (Kind::File, "files"),
    (Kind::Event, "unhandled events"),
    (Kind::Log, "audit entries"),
];

/// How many there are of the things that the summary does not list.
pub(super) fn count(records: &[OpenedRecord]) -> String {
    let mut counts = SortedMap::<Kind, usize>::new();
    records.iter().for_each(|(key, _)| *counts.entry(key.kind).or_default() += 1);
    COUNTED.map(|(kind, name)| format!("{name} {}", counts.get(&kind).unwrap_or(&0))).join(", ")
}

/// `agent` has loaded the records, and done nothing since, so the same handover reads the same.
pub(super) fn request(
    agent: &Agent,
    (earlier, policy): (&Chain, Policy),
    holds: &str,
    fingerprint: Digest,
) -> Result<Request> {
    let blocked = agent.bonds.blocked().iter().map(ToString::to_string);
    let details = Object::new()
        .with("from", &earlier.address().as_str())
        .with("contacts", &within(CONTACT_BYTES, agent.bonds.describe_contacts(&agent.engine)))
        .with("blocked", &within(OTHER_BYTES, blocked))
        .with("queued", &within(OTHER_BYTES, agent.bonds.describe_queued()))
        .with("policy", &in_words(policy))
        .with("holds", &holds)
        .with("fingerprint", &fingerprint);
    Ok(Request::Gate {
        root: agent.root(),
        leaf_key: agent.chain().leaf_key(),
        nonce: fingerprint.half(),
        question: Question::action("import", &details)?,
    })
}

fn within(mut room: usize, mut lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut shown = Vec::new();
    while let Some(line) = lines.next() {
        let Some(left) = room.checked_sub(json_string(&line).len() + 1) else {
            shown.push(format!("and {} more, which are not shown", 1 + lines.count()));
            break;
        };
        room = left;
        shown.push(line);
    }
    shown
}

fn in_words(
    Policy { root_only, auto_accept_moves, accept_requests, guest_budget }: Policy,
) -> String {
    format!(
        "{}; {}; {}; {} guests at once",
        if root_only { "only the root approves" } else { "codes can approve" },
        if auto_accept_moves { "moves are accepted unasked" } else { "you are asked about moves" },
        if accept_requests { "strangers may ask for contact" } else { "no strangers" },
        guest_budget.burst,
    )
}
