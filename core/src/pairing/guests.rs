//! Following a link, and admitting those who follow this side's.

use super::attempt::{Attempt, Origin, Stage};
use super::codes::answering;
use super::link::Link;
use super::{InviteId, PairingId, Pairings};
use crate::bond::Bonds;
use crate::crypto::Digest;
use crate::engine::Engine;
use crate::envelope::Mask;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::{Initiator, KeyedHello, Proposal, Source};

const PLACES_BY_INVITE: usize = 8;
const PLACES_BY_CARD: usize = 64;

impl Pairings {
    pub fn visit(
        &mut self,
        engine: &mut Engine,
        bonds: &Bonds,
        link: &str,
        proposal: Proposal,
    ) -> Result<PairingId> {
        proposal.check()?;
        let Link { source, root, psk, expires_at, address } = Link::find(link)?;
        ensure(source == Source::Card || engine.now < expires_at, ErrorCode::INVITE_EXPIRED)?;
        ensure(root != engine.root(), ErrorCode::OWN_ROOT)?;
        engine.commitments.check_not_retired(root)?;
        ensure(!bonds.is_blocked(root), ErrorCode::BLOCKED)?;
        engine.own.host.check_address(&address)?;
        let pairing = PairingId::of_link(&psk);
        if source == Source::Invite
            && self.outcome(pairing) == Ok(Some(root))
            && bonds.is_open(root)
        {
            return Ok(pairing);
        }
        let is_earlier =
            |attempt: &Attempt| attempt.pairing_id() == pairing && attempt.is_calling();
        if let Some(earlier) =
            self.find(&|it| is_earlier(it) && it.proposes(&proposal) && !it.is_overtaken)
        {
            earlier.repeat(engine);
            return Ok(pairing);
        }
        self.check_room()?;
        self.take(engine, &is_earlier);
        self.forget_ending(engine, pairing);
        let (initiator, hello) =
            Initiator::as_guest(&mut engine.random, &engine.own.host, source, &psk, root);
        let (id, origin) =
            ((Digest::of(&hello), self.next_number()), Origin::Visit { source, address });
        let stage = Stage::Calling { initiator, hello, proposal };
        let ends_at = (source == Source::Invite).then_some(expires_at);
        let attempt = Attempt::begin(engine, id, origin, stage, ends_at);
        self.put(engine, Attempt { visited: Some((pairing, root)), ..attempt });
        Ok(pairing)
    }

    /// Takes a hello that names no bond.
    pub fn on_keyed_hello(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        hello: &KeyedHello<'_>,
        packet: &[u8],
    ) -> Result<()> {
        match self.renewed_by(engine, hello) {
            Some(id) => self.weigh(engine, bonds, id),
            None => self.on_guest_hello(engine, hello, packet),
        }
    }

    fn on_guest_hello(
        &mut self,
        engine: &mut Engine,
        hello: &KeyedHello<'_>,
        packet: &[u8],
    ) -> Result<()> {
        let selector = hello.selector(&Mask::for_guests(engine.root()));
        let access = &self.guest_access;
        let issued = self.invites.iter().find(|invite| invite.selector == selector);
        let (source, psk, bucket) = match issued {
            Some(invite) => (Source::Invite, &invite.secret, access.invite_bucket),
            None => (Source::Card, &access.card, access.card_bucket),
        };
        let (invite, ends_at) = issued.map(|it| (it.status.id, it.status.expires_at)).unzip();
        self.check_admits(engine, invite)?;
        ensure(psk.selector() == selector, ErrorCode::NOT_ADMITTED)?;
        let (hello, id) = (hello.open_guest(&engine.own.host, source, psk)?, Digest::of(packet));
        if self.find(&|attempt| attempt.id == answering(id)).is_some() {
            return self.answer_again(engine, id);
        }
        let bucket = bucket.take(engine.now, engine.own.policy.guest_budget)?;
        let (responder, reply) = hello.answer(&mut engine.random, &engine.own.host)?;

        *if invite.is_some() {
            &mut self.guest_access.invite_bucket
        } else {
            &mut self.guest_access.card_bucket
        } = bucket;
        self.save_guest_access(engine);
        self.displace(engine, self.places(invite), &|other| {
            other.origin.is_guest_of(invite) && other.deciding().is_none()
        });
        let (id, stage) =
            ((answering(id), self.next_number()), Stage::Answered { responder, reply });
        let origin = Origin::Guest { invite, address: hello.address };
        let attempt = Attempt::begin(engine, id, origin, stage, ends_at);
        self.put(engine, attempt);
        Ok(())
    }

    /// Everyone whom an invite was made for can wait at it at once.
    pub(super) fn places(&self, invite: Option<InviteId>) -> usize {
        let uses_left = |id| self.issued(id).map_or(0, |invite| invite.status.uses_left as usize);
        invite.map_or(PLACES_BY_CARD, |id| uses_left(id).max(PLACES_BY_INVITE))
    }
}
