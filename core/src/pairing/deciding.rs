//! From the end of the handshake to the two people's decisions.

use super::Pairings;
use super::attempt::{Attempt, Deciding, Origin, OwnAnswer, Stage};
use crate::bond::Bonds;
use crate::document::Object;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::{Event, PairingFailure};
use crate::gate::GatedOperation;
use crate::handshake::{Peer, Session, Verdict};
use crate::identity::{RootId, Succession};
use crate::stream::Backoff;
use crate::wallet::Question;

impl Pairings {
    pub fn on_reply(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        handle: [u8; 16],
        packet: &[u8],
    ) -> Result<()> {
        let Some(Attempt { id, stage: Stage::Calling { initiator, proposal, .. }, .. }) =
            self.awaiting(handle)
        else {
            return Err(ErrorCode::UNKNOWN_HANDSHAKE.into());
        };
        let (id, proposal, code) = (*id, proposal.clone(), initiator.code().cloned());
        let opened = match (initiator.open(packet), code) {
            (opened, Some(code)) => {
                self.spend(engine, &code);
                opened
            }
            // Anyone can send what does not open, and no guess was made.
            (opened, None) => Ok(opened?),
        };
        let attempt = self.take(engine, &|attempt| attempt.id == id).ok_or(ErrorCode::INTERNAL)?;
        let checked = opened.and_then(|opened| {
            let reply = opened.verify(engine.now, &engine.own.host, None)?;
            Ok((welcome(engine, bonds, &reply.peer)?, reply))
        });
        match checked {
            Ok((known, reply)) => {
                let (session, finish) = reply.finish(&engine.own.host, proposal);
                self.decide(engine, attempt, session, Some(finish), Some(known))
            }
            Err(error) => {
                let id = attempt.pairing_id();
                attempt.fail(engine, PairingFailure::Refused);
                self.note_ending(engine, id, None, Some(error.code()));
                Err(error)
            }
        }
    }

    pub fn on_finish(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        handle: [u8; 16],
        packet: &[u8],
    ) -> Result<()> {
        let Some(attempt @ Attempt { id, origin, stage: Stage::Answered { responder, .. }, .. }) =
            self.awaiting(handle)
        else {
            return Err(ErrorCode::UNKNOWN_HANDSHAKE.into());
        };
        let (id, origin, pairing) = (*id, origin.clone(), attempt.pairing_id());
        let session = responder.finish(engine.now, &engine.own.host, None, packet)?;
        let is_blocked = bonds.is_blocked(session.peer.pin.root);
        let is_refused = is_blocked && !origin.is_guest();
        let known = if let Origin::Guest { invite, address } = origin {
            ensure(session.peer.pin.address == address, ErrorCode::WRONG_ADDRESS)?;
            self.check_admits(engine, invite)?;
            engine.admit_guest()?;
            engine.check_gate_room()?;
            // A stranger has no pin to fall foul of, so neither may someone who is blocked.
            let known = (!is_blocked).then(|| welcome(engine, bonds, &session.peer)).transpose()?;
            self.use_invite(engine, invite);
            known
        } else if is_blocked {
            // The person who read out the code is told. The sender waits as for any slow answer.
            engine.emit(Event::PairingFailed { peer: None, reason: PairingFailure::Refused });
            self.note_ending(engine, pairing, None, Some(ErrorCode::BLOCKED));
            None
        } else {
            Some(welcome(engine, bonds, &session.peer)?)
        };
        let attempt = self.take(engine, &|attempt| attempt.id == id).ok_or(ErrorCode::INTERNAL)?;
        self.decide(engine, attempt, session, None, known)?;
        ensure(!is_refused, ErrorCode::BLOCKED)
    }

    pub fn on_verdict(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        handle: [u8; 16],
        packet: &[u8],
    ) -> Result<()> {
        let deciding = self
            .awaiting(handle)
            .and_then(Attempt::deciding)
            .ok_or(ErrorCode::UNKNOWN_HANDSHAKE)?;
        let is_it = |attempt: &Attempt| attempt.awaited_handle() == handle;
        let Verdict::Ok(mask) = deciding.keys.open(packet)? else {
            self.fail_all(engine, &is_it, PairingFailure::DeclinedByPeer);
            return Ok(());
        };
        ensure(deciding.peer_mask.is_none(), ErrorCode::REPLAYED)?;
        let mut attempt = self.take(engine, &is_it).ok_or(ErrorCode::INTERNAL)?;
        if let Stage::Deciding(deciding) = &mut attempt.stage {
            (deciding.peer_mask, deciding.finish, attempt.timer) = (Some(mask), None, None);
        }
        self.conclude(engine, bonds, attempt)
    }

    pub fn on_approved(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        operation: &GatedOperation,
    ) -> Result<()> {
        let mut attempt = self
            .take(engine, &|attempt| attempt.operation() == *operation)
            .ok_or(ErrorCode::ITEM_CLOSED)?;
        if let Stage::Deciding(deciding) = &mut attempt.stage {
            let verdict =
                deciding.keys.seal(&mut engine.random, &Verdict::Ok(engine.own.host.mask.clone()));
            engine.mail(&deciding.newcomer.peer.pin.address, verdict.clone());
            deciding.own = OwnAnswer::Approved { verdict };
        }
        attempt.restart_clock(engine.now);
        attempt.timer = Some(Backoff::start(engine.now));
        self.conclude(engine, bonds, attempt)
    }

    pub fn on_declined(&mut self, engine: &mut Engine, operation: &GatedOperation) {
        self.turn_away(
            engine,
            &|attempt| attempt.operation() == *operation,
            PairingFailure::Declined,
        );
    }

    pub fn on_blocked(&mut self, engine: &mut Engine, peer: RootId) {
        self.turn_away(engine, &|attempt| attempt.peer() == Some(peer), PairingFailure::Cancelled);
    }

    /// The peer could otherwise keep its verdict back, and undo the revocation with it.
    pub fn on_revoked(&mut self, engine: &mut Engine, peer: RootId) {
        let is_approved = |attempt: &Attempt| attempt.peer() == Some(peer) && attempt.is_approved();
        self.fail_all(engine, &is_approved, PairingFailure::Cancelled);
    }

    fn awaiting(&self, handle: [u8; 16]) -> Option<&Attempt> {
        self.find(&|attempt| attempt.awaited_handle() == handle)
    }

    /// Asks the person about a finished handshake, or with no `known` only seems to.
    fn decide(
        &mut self,
        engine: &mut Engine,
        attempt: Attempt,
        session: Session,
        finish: Option<Vec<u8>>,
        known: Option<&str>,
    ) -> Result<()> {
        let question = known.map(|known| question(&session, &attempt.origin, known)).transpose()?;
        let (peer, timer) =
            (session.peer.pin.root, finish.as_ref().map(|_| Backoff::start(engine.now)));
        let own = if question.is_some() { OwnAnswer::Asked } else { OwnAnswer::Ignored };
        let deciding = Deciding {
            keys: session.verdict_keys(),
            newcomer: session.into(),
            finish,
            own,
            peer_mask: None,
        };
        let mut attempt = Attempt { stage: Stage::Deciding(Box::new(deciding)), timer, ..attempt };
        attempt.restart_clock(engine.now);

        let lower_began = |attempt: &Attempt| attempt.origin.began_here() == (engine.root() < peer);
        let rival = self.find(&|other| other.peer() == Some(peer) && !other.is_ignored());
        if rival.is_some_and(|rival| {
            !rival.is_approved() && lower_began(rival) && !lower_began(&attempt)
        }) {
            let id = attempt.id;
            self.put(engine, attempt);
            self.turn_away(engine, &|attempt| attempt.id == id, PairingFailure::Cancelled);
            return Ok(());
        }
        self.turn_away(engine, &|other| other.peer() == Some(peer), PairingFailure::Cancelled);
        attempt.repeat(engine);
        let operation = attempt.operation();
        self.put(engine, attempt);
        question.map_or(Ok(()), |question| engine.ask(operation, question, String::new()).map(drop))
    }

    /// Makes the bond if both people have approved, and else keeps the attempt.
    fn conclude(&mut self, engine: &mut Engine, bonds: &mut Bonds, attempt: Attempt) -> Result<()> {
        let is_complete = attempt.is_approved()
            && attempt.deciding().is_some_and(|deciding| deciding.peer_mask.is_some());
        if !is_complete {
            self.put(engine, attempt);
            return Ok(());
        }
        let (id, peer) = (attempt.pairing_id(), attempt.peer());
        let Stage::Deciding(deciding) = attempt.stage else { return Ok(()) };
        let Deciding {
            newcomer, own: OwnAnswer::Approved { verdict }, peer_mask: Some(mask), ..
        } = *deciding
        else {
            return Ok(());
        };
        let formed = bonds.form(engine, newcomer, mask, verdict);
        self.note_ending(engine, id, peer, formed.as_ref().err().map(|error| error.code()));
        formed.inspect_err(|_| {
            engine.emit(Event::PairingFailed { peer, reason: PairingFailure::Refused });
        })
    }

    /// Ends these pairings. A guest is not told, and its place stays taken.
    fn turn_away(
        &mut self,
        engine: &mut Engine,
        matches: &dyn Fn(&Attempt) -> bool,
        reason: PairingFailure,
    ) {
        let is_turned_away = |attempt: &Attempt| attempt.is_ignored() && attempt.origin.is_guest();
        while let Some(mut attempt) =
            self.take(engine, &|attempt| matches(attempt) && !is_turned_away(attempt))
        {
            if !attempt.origin.is_guest() || attempt.is_approved() {
                self.fail(engine, attempt, reason);
                continue;
            }
            self.note_failure(engine, &attempt, reason);
            let operation = attempt.operation();
            engine.cancel(&|other| *other == operation);
            if let Stage::Deciding(deciding) = &mut attempt.stage {
                deciding.own = OwnAnswer::Ignored;
            }
            self.put(engine, attempt);
        }
    }
}

/// The last checks before a prompt. Says how the prompt should describe the peer.
fn welcome(engine: &mut Engine, bonds: &mut Bonds, peer: &Peer) -> Result<&'static str> {
    ensure(!bonds.is_blocked(peer.pin.root), ErrorCode::BLOCKED)?;
    engine.check_gate_room()?;
    Ok(match bonds.recognise(engine, peer)? {
        None => "no",
        Some(Succession::Same) => "yes",
        Some(Succession::Renewed) => "with a new key",
        Some(Succession::Moved) => "at a new address",
    })
}

fn question(session: &Session, origin: &Origin, known: &str) -> Result<Question> {
    let Session { peer, proposal, profiles, fingerprint, .. } = session;
    let details = Object::new()
        .with("peer", &peer.pin.root)
        .with("name", &peer.name)
        .with("address", &peer.pin.address.as_str())
        .with("by", &origin.source_name())
        .with("known", &known)
        .with("scope", &proposal.scope)
        .with("note", &proposal.note)
        .with("single_negotiation", &proposal.single_negotiation)
        .with("profiles", &profiles.names())
        .with("fingerprint", fingerprint);
    Question::action("pair", &details)
}
