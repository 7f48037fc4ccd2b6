//! Judging the bonds that an old host describes, and describing them to the person.

use super::{Bond, Bonds, Content};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Peer;
use crate::identity::Chain;
use crate::policy::Permissions;
use crate::text::json_string;
use crate::time::DAY;
use crate::wire::Codec;

/// How many bytes of a queued message the person is shown.
const PREVIEW: usize = 120;

impl Bonds {
    /// Refuses what no agent could hold, and proves each pin that has a chain.
    pub fn check_arrivals(&mut self, engine: &Engine) -> Result<()> {
        for bond in &mut self.all {
            let (root, keys) = (bond.root(), bond.relation.keys.as_ref());
            let is_possible = root != engine.root()
                && self.numbers.get(&root) == Some(&bond.number)
                && !bond.rekey.has_too_many_secrets()
                && keys.is_none_or(|keys| {
                    self.blocked.binary_search(&root).is_err()
                        && !engine.commitments.is_retired(root)
                        && keys.permissions.budget.is_none_or(|budget| budget.check().is_ok())
                });
            ensure(is_possible, ErrorCode::BOOK_FORMAT)?;
            let Peer { pin, name, chain, .. } = bond.relation.peer.clone();
            let chain = chain.as_deref().map(Chain::from_wire).transpose();
            let peer = chain.and_then(|chain| Peer::reported(pin, name, chain.as_ref()));
            let peer = peer.map_err(|_| ErrorCode::BOOK_FORMAT)?;
            let is_plausible = peer.is_proven() || peer.pin.not_before <= engine.now + DAY;
            ensure(is_plausible, ErrorCode::LEAF_NOT_YET_VALID)?;
            bond.relation.peer = peer;
            if bond.is_open() {
                engine.own.host.check_address(&bond.pin().address)?;
            }
        }
        Ok(())
    }

    /// Whether a contact that could answer has yet to learn of this host's leaf.
    pub fn has_unreached(&self) -> bool {
        self.all.iter().any(|bond| bond.is_open() && !bond.relation.reached)
    }

    /// A line for each contact. What its owner chose comes last, so that it can fake no other part.
    pub fn describe_contacts(&self, engine: &Engine) -> impl Iterator<Item = String> {
        self.all.iter().map(|bond| {
            let Permissions { messages, artifacts, agreements, tasks, .. } =
                bond.permissions().unwrap_or_default();
            let notes = [
                (bond.is_link, ", an approver's device"),
                (!bond.has_keys(), ", ended"),
                (bond.relation.closed, ", closed by them"),
                (bond.is_open() && !bond.can_call(), ", address not yet accepted"),
                (!bond.relation.peer.is_proven(), ", name and address unproven"),
                (!messages, ", no messages"),
                (!artifacts, ", no files"),
                (!agreements, ", no agreements"),
                (!tasks, ", no tasks"),
            ];
            let mut notes: String = notes.iter().filter(|it| it.0).map(|it| it.1).collect();
            let successor = engine.commitments.successor(bond.root());
            notes.extend(successor.map(|root| format!(", since recovered as {root}")));
            let given = engine.names.given.get(&bond.root());
            let given = given.map(|name| format!("whom you call {}, and ", json_string(name)));
            let (given, claimed) = (given.unwrap_or_default(), json_string(bond.name()));
            let (root, address) = (bond.root(), &bond.pin().address);
            format!("someone {given}who calls themselves {claimed}{notes}: {root}, at {address}")
        })
    }

    /// A line for each thing that waits in an outbox.
    pub fn describe_queued(&self) -> impl Iterator<Item = String> {
        self.all.iter().flat_map(|bond| bond.unacknowledged().map(|it| describe(bond, it)))
    }
}

fn describe(bond: &Bond, content: &[u8]) -> String {
    let what = match Content::split(content) {
        Ok((Content::Message { .. }, body)) => {
            let start = String::from_utf8_lossy(body.get(..PREVIEW).unwrap_or(body));
            &format!("a message of {} bytes: {start}", body.len())
        }
        Ok((Content::Artifact { .. } | Content::File { .. }, _)) => "a file",
        Ok((Content::Agreement, _)) => "a step of an agreement",
        Ok((Content::Negotiation, _)) => "a step of a negotiation",
        Ok((Content::Delegation, _)) => "a step of a grant or a task",
        Ok((Content::Http, _)) => "a part of a call to a shared service",
        _ => "a note between the agents",
    };
    format!("to {}, {what}", bond.root())
}
