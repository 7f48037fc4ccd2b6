//! Calls about the people that this agent knows.

use super::Agent;
use crate::bond::{Contact, Ending};
use crate::document::Object;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::{GatedOperation, ItemId, Topic};
use crate::identity::{Pin, RootId};
use crate::policy::{Budget, Permissions};
use crate::profile::Profile;
use crate::time::Timestamp;
use crate::wallet::Question;

impl Agent {
    /// Everyone that this agent is, or was, paired with, in the order first met. Someone who
    /// has recovered is listed under their latest root alone.
    pub fn contacts(&self) -> Vec<Contact> {
        self.bonds.contacts(&self.engine.commitments)
    }

    /// One of its contacts.
    pub fn contact(&self, peer: RootId) -> Result<Contact> {
        self.bonds.contact(peer)
    }

    /// The contact with a live bond whom a person means by `typed`: a name in any case or spacing,
    /// an identity, or its last eight characters as in `Bob#Xw3kP9qa`. Anyone can choose any name,
    /// so two that fit are `ambiguous_contact`.
    pub fn find_contact(&self, typed: &str) -> Result<Option<Contact>> {
        self.bonds.find(typed, &self.engine)
    }

    /// Asks the person whether to call a contact `name`, of 1 to 64 characters. Prompts then use it
    /// in place of the name that the contact claims, and `find_contact` prefers it.
    pub fn name_contact(&mut self, now: Timestamp, peer: RootId, name: &str) -> Result<ItemId> {
        self.call(now, |agent| {
            agent.bonds.get(peer)?.check_is_contact()?;
            agent.engine.ask_to_name(peer, name)
        })
    }

    /// The name that the person gave a contact, if they did.
    pub fn given_name(&self, peer: RootId) -> Option<String> {
        self.engine.names.given.get(&peer).cloned()
    }

    /// The newest leaf certificate known for a contact. Check the chain that they present over TLS
    /// against it.
    pub fn pin(&self, peer: RootId) -> Result<Pin> {
        self.bonds.get(peer).map(|bond| bond.pin().clone())
    }

    /// Ends a bond at once and for good: erases its keys, revokes the grants given in it, and
    /// withdraws from what is not yet agreed. Agreements stand, and signed evidence and the pin are
    /// kept. Revoking again does no harm.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// alice.revoke(now, bob.root())?;
    /// settle(&mut alice, &mut bob);
    /// assert_eq!(bob.contact(alice.root())?.state, BondState::Closed);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn revoke(&mut self, now: Timestamp, peer: RootId) -> Result<()> {
        self.call(now, |agent| {
            let has_keys = agent.bonds.get(peer)?.has_keys();
            agent.pairings.on_revoked(&mut agent.engine, peer);
            if has_keys { agent.end_bond(peer, true) } else { Ok(()) }
        })
    }

    /// Revokes any bond with `peer`, and ignores them from now on. They are not told, unless their
    /// agent would go on relying on an approval, a grant or a task that this ends.
    pub fn block(&mut self, now: Timestamp, peer: RootId) -> Result<()> {
        self.call(now, |agent| {
            agent.bonds.set_blocked(&mut agent.engine, peer, true);
            agent.engine.cancel_topic(Topic::Unblock, Some(peer));
            agent.pairings.on_blocked(&mut agent.engine, peer);
            if agent.bonds.get(peer).is_ok_and(|bond| bond.has_keys()) {
                agent.end_bond(peer, false)?;
            }
            Ok(())
        })
    }

    /// Asks the person whether to unblock `peer`. Unblocking does not restore the bond, so pair
    /// again afterwards.
    pub fn unblock(&mut self, now: Timestamp, peer: RootId) -> Result<ItemId> {
        self.call(now, |agent| {
            ensure(agent.bonds.is_blocked(peer), ErrorCode::UNKNOWN_PEER)?;
            let question = Question::action("unblock", &Object::new().with("peer", &peer))?;
            agent.engine.cancel_topic(Topic::Unblock, Some(peer));
            agent.engine.ask(GatedOperation::about(Topic::Unblock, peer), question, String::new())
        })
    }

    /// Everyone who is blocked, in the order of their ids.
    pub fn blocked(&self) -> Vec<RootId> {
        self.bonds.blocked().to_vec()
    }

    /// Sets what a contact may send. Anything that `permissions` takes away is taken away at once.
    /// If it also allows something new, the person is asked to approve the whole setting, and this
    /// returns that prompt's item. Taking `tasks` away ends every grant and task with that contact.
    pub fn set_permissions(
        &mut self,
        now: Timestamp,
        peer: RootId,
        permissions: Permissions,
    ) -> Result<Option<ItemId>> {
        self.call(now, |agent| {
            permissions.budget.map_or(Ok(()), Budget::check)?;
            let (engine, bond) = (&mut agent.engine, agent.bonds.open(peer)?);
            let narrowed = bond.permissions()?.narrowed(permissions);
            bond.set_permissions(engine, narrowed);
            engine.cancel_topic(Topic::Permissions, Some(peer));
            if narrowed == permissions {
                return Ok(None);
            }
            let question =
                Question::action("permissions", &permissions.details().with("peer", &peer))?;
            engine
                .ask(
                    GatedOperation::new(Topic::Permissions, Some(peer), &permissions),
                    question,
                    String::new(),
                )
                .map(Some)
        })
    }

    /// Asks the person again about a contact's new address, as after they declined it.
    pub fn review_move(&mut self, now: Timestamp, peer: RootId) -> Result<ItemId> {
        self.call(now, |agent| agent.bonds.open(peer)?.ask_about_move(&mut agent.engine))
    }

    pub(crate) fn end_bond(&mut self, peer: RootId, tell_peer: bool) -> Result<()> {
        let withdrawals = self.part_from(peer)?;
        let is_owed = !withdrawals.is_empty() || self.delegation.is_relied_on(self.root(), peer);
        let ending =
            if tell_peer || is_owed { Ending::Revoked { withdrawals } } else { Ending::Silent };
        self.bonds.get_mut(peer)?.end(&mut self.engine, ending);
        Ok(())
    }

    /// Withdraws from what is not agreed with `peer`, whose bond is about to end.
    pub(crate) fn part_from(&mut self, peer: RootId) -> Result<Vec<String>> {
        // The withdrawals must not enter a stream that will never resend them.
        self.bonds.get_mut(peer)?.stop_sending();
        let is_unsettled = |context: &str| self.negotiations.is_unsettled(context);
        self.agreements.part_from(&mut self.engine, &mut self.bonds, peer, &is_unsettled)
    }
}
