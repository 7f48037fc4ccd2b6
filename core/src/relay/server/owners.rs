//! Who may speak for a mailbox.

use std::net::IpAddr;

use super::Transaction;
use super::request::{Poll, Signed};
use super::sources::AnonymousUse;
use super::tables::{Cleanup, Key, Mailbox, Usage};
use crate::error::{ErrorCode, Result, ensure};
use crate::grant::RequestProof;
use crate::identity::RootId;
use crate::relay::MailboxName;
use crate::time::{DAY, Timestamp};

impl Transaction<'_> {
    /// The mailbox as a poll opens, renews or finds it. The caller stores it.
    pub fn claim(&mut self, source: IpAddr, name: MailboxName) -> Result<(Mailbox, Poll)> {
        let (proof, body) = (self.proof()?, self.signed()?.poll.clone()?);
        let pin = body.pin.clone();
        pin.check_time(self.now)?;
        let known = self.tables.get::<Mailbox>(Key::Mailbox { name })?;
        // An owner who has moved still reads what comes to the old address.
        let is_owner = proof.key == pin.leaf_key
            && (known.is_some() || pin.address.as_str() == self.site.address(name))
            && name == self.site.name_for(pin.root)
            && self.admits(pin.root);
        ensure(is_owner, ErrorCode::MAILBOX_CLOSED)?;

        let used = match known {
            Some(known) => known.pin.compare(&pin).map(|_| known.used)?,
            None => self.open_new(source, name)?,
        };
        let mut mailbox = Mailbox { pin, token_hash: body.token_hash, polled_at: self.now, used };
        self.spend(&proof, &mut mailbox.used).map(|()| (mailbox, body))
    }

    /// The open mailbox whose owner made this request.
    pub fn owned(&mut self, name: MailboxName) -> Result<Mailbox> {
        let proof = self.proof()?;
        let mailbox = self.open(name)?.filter(|mailbox| mailbox.pin.leaf_key == proof.key);
        let mut mailbox = mailbox.ok_or(ErrorCode::MAILBOX_CLOSED)?;
        self.spend(&proof, &mut mailbox.used)?;
        self.tables.put(Key::Mailbox { name }, &mailbox);
        Ok(mailbox)
    }

    /// The mailbox, unless it is unknown or closed, which nobody may tell apart.
    pub fn open(&self, name: MailboxName) -> Result<Option<Mailbox>> {
        Ok(self.tables.get(Key::Mailbox { name })?.filter(|Mailbox { pin, polled_at, .. }| {
            pin.check_time(self.now).is_ok()
                && self.now < *polled_at + DAY * 90
                && self.admits(pin.root)
        }))
    }

    pub fn raise_floor(&mut self, forgotten: Timestamp) -> Result<()> {
        self.tables.change_totals(|totals| {
            totals.floor = totals.floor.max(forgotten);
            Ok(())
        })
    }

    fn admits(&self, root: RootId) -> bool {
        self.limits.owners.as_ref().is_none_or(|owners| owners.contains(&root))
    }

    fn open_new(&mut self, source: IpAddr, name: MailboxName) -> Result<Usage> {
        self.charge(source, AnonymousUse::Opening)?;
        self.tables.change_totals(|totals| {
            ensure(totals.mailboxes < self.limits.relay.count, ErrorCode::RELAY_FULL)?;
            totals.mailboxes += 1;
            Ok(())
        })?;
        self.schedule(DAY, Cleanup::TidyMailbox { name });
        Ok(Usage::default())
    }

    fn signed(&self) -> Result<&Signed> {
        Ok(self.signed.ok_or(ErrorCode::PROOF_REQUIRED)?)
    }

    fn proof(&self) -> Result<RequestProof> {
        let proof = self.signed()?.proof.clone()?;
        ensure(proof.grant.is_none(), ErrorCode::PROOF_REQUIRED).map(|()| proof)
    }

    fn spend(&mut self, proof: &RequestProof, used: &mut Usage) -> Result<()> {
        let key =
            Key::Due { at: proof.remember_until, cleanup: Cleanup::ForgetProof { id: proof.id } };
        ensure(!self.tables.has(key)?, ErrorCode::REPLAYED)?;
        ensure(proof.remember_until > self.floor()?, ErrorCode::PROOF_EXPIRED)?;
        used.owner_bucket = used.owner_bucket.take(self.now, self.limits.owner_budget)?;
        self.tables.mark(key);
        Ok(())
    }
}
