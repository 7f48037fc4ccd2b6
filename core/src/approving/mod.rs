//! An agent's calls for linking and removing approvers, and those of the agent on a device.

mod carrying;
mod removing;

use crate::agent::Agent;
use crate::approver::{ApproverCertificate, ApproverKey, LINK_SCOPE, MAX_APPROVERS, approver_key};
use crate::crypto::Digest;
use crate::document::ToField;
use crate::engine::{Engine, OwnApprover};
use crate::error::{ErrorCode, Result};
use crate::gate::{Answer, ItemId};
use crate::handshake::Proposal;
use crate::identity::RootId;
use crate::link::{ApproverLink, ApproverQuestion};
use crate::pairing::PairingId;
use crate::sorted::SortedSet;
use crate::text::UntrustedText;
use crate::time::Timestamp;

/// One of this person's approvers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApproverStatus {
    /// Its key and its id.
    pub certificate: ApproverCertificate,
    /// Whether this agent refuses it. It is listed until the root has signed that too.
    pub is_removed: bool,
    /// Whether it waits for the root to keep it, as each does after a restore, a move or a recovery.
    pub is_suspended: bool,
    /// Whether the link to its device is open.
    pub is_linked: bool,
    /// When this agent last read anything from its device.
    pub last_heard: Option<Timestamp>,
}

impl Agent {
    /// Says that these codes and invites are for a device of this person's, and cancels any others
    /// named before. Whoever uses one is put to the person as an approver, which only the root can accept.
    /// From then on the agent sends that device each question and takes its answers, and its policy
    /// has `root_only`, so that nothing on this machine can approve.
    ///
    /// ```
    /// # testkit::scene!(strangers: alice, now);
    /// let invite = alice.create_invite(now, InviteOptions::default())?;
    /// alice.expect_approver(now, &[invite.id.into()])?;
    /// println!("Open this on your phone: https://wallet.example/#{}", invite.link);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn expect_approver(&mut self, now: Timestamp, pairings: &[PairingId]) -> Result<()> {
        self.call(now, |agent| {
            if agent.engine.approvers.live().count() >= MAX_APPROVERS {
                return Err(ErrorCode::TABLE_FULL.over(MAX_APPROVERS));
            }
            let named: Vec<_> = pairings.iter().map(|id| *id.as_bytes()).collect();
            // An earlier one would otherwise live on as an invitation to become a contact.
            agent.expect_only(named, ErrorCode::PAIRING_CANCELLED);
            Ok(())
        })
    }

    /// This person's approvers, in the order linked.
    pub fn approvers(&self) -> Vec<ApproverStatus> {
        let status = |it: &OwnApprover| ApproverStatus {
            certificate: it.certified.certificate.clone(),
            is_removed: it.is_removed,
            is_suspended: it.is_suspended,
            is_linked: !it.is_removed && self.bonds.is_open(it.device()),
            last_heard: self.bonds.get(it.device()).ok().and_then(|bond| bond.last_heard()),
        };
        self.engine.approvers.own.iter().map(status).collect()
    }

    /// Refuses an approver from now on, and ends its link. Returns the item that asks the root to
    /// sign that, after which contacts refuse it too.
    pub fn remove_approver(&mut self, now: Timestamp, id: Digest) -> Result<ItemId> {
        self.call(now, |agent| agent.remove(id))
    }

    /// What shows the keys that this agent knows to be retired: its person's and its contacts' signed
    /// lists of approvers, and then the commitments of contacts who have recovered. Give them to a
    /// verifier, which then refuses what such a key signed, until it is confirmed.
    pub fn retirements(&self) -> Vec<String> {
        let Engine { retired, commitments, .. } = &self.engine;
        let lists = retired.iter().flat_map(|it| it.1).map(|list| list.text.clone());
        let recovered: SortedSet<_> =
            commitments.retired().map(|it| commitments.latest(it)).collect();
        let shown =
            recovered.iter().filter_map(|it| self.recovery(*it)).flat_map(|it| it.commitments);
        lists.chain(shown.map(|commitment| commitment.to_string())).collect()
    }

    /// Whether an item waits, and a linked approver can approve it, so that the root is not needed.
    pub fn awaits_approver(&self, item: ItemId) -> bool {
        let mut own = self.engine.approvers.own.iter();
        self.engine.item(item).is_some_and(|it| it.is_waiting() && !it.needs_root(self.policy()))
            && own.any(|approver| approver.may_answer() && self.bonds.is_open(approver.device()))
    }

    /// Whether the person declined an item that has lately closed, here or on a device.
    pub fn was_declined(&self, item: ItemId) -> bool {
        self.engine.was_answered(item, Answer::Declined)
    }

    /// On a device: asks to become an approver with `key`, by the code or invite that the person's
    /// agent made for that. It is otherwise as `join`. Approve this side's prompt with the device's
    /// own throwaway root.
    pub fn link_as_approver(
        &mut self,
        now: Timestamp,
        text: &str,
        relay: Option<&str>,
        key: &ApproverKey,
    ) -> Result<PairingId> {
        let [origin, rp_id] =
            [&key.origin, &key.rp_id].map(|it| it.as_ref().map(UntrustedText::as_str));
        let note = approver_key(key.name.as_str(), &key.public_key, origin, rp_id)?.to_field()?;
        self.join(
            now,
            text,
            relay,
            Proposal { scope: LINK_SCOPE.into(), note, single_negotiation: false },
        )
    }

    /// On a device: the people for whom it approves, or did.
    pub fn approver_links(&self) -> Vec<ApproverLink> {
        self.device.links(&self.bonds)
    }

    /// On a device: what waits for an answer, in the order asked. Never show it to a model.
    pub fn approver_questions(&self) -> Vec<ApproverQuestion> {
        self.device.questions()
    }

    /// On a device: approves a question with the approver's `signature`, or with none declines it.
    pub fn answer_question(
        &mut self,
        now: Timestamp,
        person: RootId,
        item: ItemId,
        signature: Option<&[u8]>,
    ) -> Result<()> {
        self.call(now, |Self { engine, bonds, device, .. }| {
            device.answer(engine, bonds, (person, item), signature)
        })
    }
}
