//! Following a link, and admitting those who follow this side's.

use super::attempt::{Attempt, Origin, Stage};
use super::codes::answering;
use super::link::Link;
use super::{PairingId, Pairings};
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
        ensure(!bonds.is_blocked(root), ErrorCode::BLOCKED)?;
        engine.own.host.check_address(&address)?;
        self.check_room()?;
        let (initiator, hello) =
            Initiator::as_guest(&mut engine.random, &engine.own.host, source, &psk, root);
        let (id, origin) = (Digest::of(&hello), Origin::Visit { source, address });
        let attempt =
            Attempt::begin(engine, id, origin, Stage::Calling { initiator, hello, proposal });
        let id = attempt.pairing_id();
        self.put(engine, attempt);
        Ok(id)
    }

    pub fn on_guest_hello(
        &mut self,
        engine: &mut Engine,
        hello: &KeyedHello<'_>,
        packet: &[u8],
    ) -> Result<()> {
        let selector = hello.selector(&Mask::for_guests(engine.root()));
        let access = &self.guest_access;
        let (invite, source, psk, bucket, places) =
            match self.invites.iter().find(|invite| invite.selector == selector) {
                Some(invite) => (
                    Some(invite.status.id),
                    Source::Invite,
                    &invite.secret,
                    access.invite_bucket,
                    PLACES_BY_INVITE,
                ),
                None => (None, Source::Card, &access.card, access.card_bucket, PLACES_BY_CARD),
            };
        self.check_admits(engine, invite)?;
        ensure(psk.selector() == selector, ErrorCode::NOT_ADMITTED)?;
        let (hello, id) = (hello.open_guest(&engine.own.host, source, psk)?, Digest::of(packet));
        if self.find(&|attempt| attempt.id == answering(id)).is_some() {
            return self.answer_again(engine, id);
        }
        if self.attempts.iter().filter(|attempt| attempt.origin.is_guest_of(invite)).count()
            >= places
        {
            return Err(ErrorCode::TABLE_FULL.over(places));
        }
        let bucket = bucket.take(engine.now, engine.own.policy.guest_budget)?;
        let (responder, reply) = hello.answer(&mut engine.random, &engine.own.host)?;

        *if invite.is_some() {
            &mut self.guest_access.invite_bucket
        } else {
            &mut self.guest_access.card_bucket
        } = bucket;
        self.save_guest_access(engine);
        let origin = Origin::Guest { invite, address: hello.address };
        let attempt =
            Attempt::begin(engine, answering(id), origin, Stage::Answered { responder, reply });
        self.put(engine, attempt);
        Ok(())
    }
}
