//! From the end of the handshake to the two people's decisions.

use super::attempt::{Attempt, Deciding, Origin, OwnAnswer, Stage};
use super::succession::{Shown, check_not_barred};
use super::{Pairings, linking};
use crate::approver::LINK_SCOPE;
use crate::bond::Bonds;
use crate::crypto::{Digest, Purpose};
use crate::document::Object;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::{Event, PairingFailure};
use crate::gate::GatedOperation;
use crate::handshake::{Peer, Session, Verdict};
use crate::identity::{RootId, Succession};
use crate::stream::Backoff;
use crate::wallet::Question;

/// Far more than two people start by accident.
const MAX_WITH_ONE_PERSON: usize = 8;
/// How a prompt says that the leaf is the pinned one.
const KNOWN: &str = "yes";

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
        let mut attempt = self.take(engine, &|it| it.id == id).ok_or(ErrorCode::INTERNAL)?;
        let checked = opened.and_then(|opened| {
            let reply = opened.verify(engine.now, &engine.own.host, None)?;
            let (root, shown) = (reply.peer.pin.root, reply.commitment.as_ref());
            check_not_barred(engine, bonds, &attempt.origin, root, shown)?;
            linking::check_kind(engine, bonds, root, &proposal)?;
            Ok((welcome(engine, bonds, &reply.peer)?, reply))
        });
        match checked {
            Ok((known, reply)) => {
                let (session, finish) = reply.finish(&engine.own.host, proposal);
                self.decide(engine, bonds, attempt, session, Some(finish), Some((known, None)))
            }
            Err(error) => {
                if error.code() == ErrorCode::LEAF_SUPERSEDED
                    && attempt.call_again(engine).is_some()
                {
                    self.put(engine, attempt);
                    return Err(error);
                }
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
        let (root, shown) = (session.peer.pin.root, session.commitment.as_ref());
        let bar = check_not_barred(engine, bonds, &origin, root, shown).err();
        let refusal = bar.clone().filter(|_| !origin.is_guest());
        let is_guest = origin.is_guest();
        let known = if let Origin::Guest { invite, address } = origin {
            ensure(session.peer.pin.address == address, ErrorCode::WRONG_ADDRESS)?;
            self.check_admits(engine, invite)?;
            engine.admit_guest()?;
            // A stranger has no pin to fall foul of, so neither may someone who is barred.
            bar.is_none().then(|| welcome(engine, bonds, &session.peer)).transpose()?
        } else if let Some(bar) = bar {
            // The person who read out the code is told. The sender waits as for any slow answer.
            engine.emit(Event::PairingFailed { peer: None, reason: PairingFailure::Refused });
            self.note_ending(engine, pairing, None, Some(bar.code()));
            None
        } else {
            Some(welcome(engine, bonds, &session.peer)?)
        };
        let attempt = self.take(engine, &|attempt| attempt.id == id).ok_or(ErrorCode::INTERNAL)?;
        let for_root =
            known.map(|_| linking::question(engine, bonds, pairing, root, &session.proposal));
        let is_wrong_kind = matches!(for_root, Some(Err(_)));
        let asking = known.zip(for_root.and_then(Result::ok));
        self.decide(engine, bonds, attempt, session, None, asking)?;
        if is_wrong_kind {
            self.fail_all(engine, &|attempt| attempt.id == id, PairingFailure::Refused);
            if !is_guest {
                self.note_ending(engine, pairing, None, Some(ErrorCode::NOT_A_LINK));
            }
        }
        refusal.map_or(Ok(()), Err)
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
        let verdict = deciding.keys.open(packet)?;
        if verdict == Verdict::Fail {
            self.fail_all(engine, &is_it, PairingFailure::DeclinedByPeer);
            return Ok(());
        }
        ensure(deciding.heard.as_ref() != Some(&verdict), ErrorCode::REPLAYED)?;
        let mut attempt = self.take(engine, &is_it).ok_or(ErrorCode::INTERNAL)?;
        self.note_change_of_bond(engine, bonds, &attempt, &verdict);
        if let Stage::Deciding(deciding) = &mut attempt.stage {
            (deciding.heard, deciding.finish) = (Some(verdict), None);
        }
        if !attempt.is_approved() || attempt.is_overtaken {
            attempt.timer = None;
        }
        let id = attempt.id;
        self.put(engine, attempt);
        self.weigh(engine, bonds, id)
    }

    pub fn on_approved(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        operation: &GatedOperation,
    ) -> Result<()> {
        let ids = self.ids(&|attempt| attempt.awaits_answer_to(operation));
        ensure(!ids.is_empty(), ErrorCode::ITEM_CLOSED)?;
        self.approve(engine, bonds, &ids)
    }

    pub fn on_declined(&mut self, engine: &mut Engine, operation: &GatedOperation) {
        self.turn_away(engine, &|it| it.awaits_answer_to(operation), PairingFailure::Declined);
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

    /// Asks the person about a finished handshake, or with no `asking` only seems to. That holds how
    /// the peer is known, and for a link the question to ask in place of the usual one.
    fn decide(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        attempt: Attempt,
        session: Session,
        finish: Option<Vec<u8>>,
        asking: Option<(&str, Option<Question>)>,
    ) -> Result<()> {
        let (known, for_root) = asking.unzip();
        // A link takes no contact's place.
        let commitment =
            session.commitment.clone().filter(|_| session.proposal.scope != LINK_SCOPE);
        let (shown, action, details) = Shown::judge(engine, bonds, commitment);
        let details = known.map(|known| describe(details, &session, &attempt.origin, known));
        let question = details.map(|details| Question::action(action, &details)).transpose()?;
        let question = for_root.flatten().or(question);
        let (id, peer) = (attempt.id, session.peer.pin.root);
        let is_late = attempt.is_overtaken && known == Some(KNOWN) && bonds.held(peer).is_some();
        if attempt.is_overtaken && !is_late && !attempt.origin.is_guest() {
            self.forget_ending(engine, attempt.pairing_id());
        }
        self.make_place(engine, &attempt.origin, peer);
        let (keys, newcomer) = (session.verdict_keys(), session.into());
        let twin = self.attempts.iter().filter(|other| !other.is_ignored() && !other.is_overtaken);
        let twin = twin.filter(|other| other.shown == shown);
        let twin =
            twin.filter_map(Attempt::deciding).find(|it| it.newcomer.asks_the_same(&newcomer));
        let twin = twin.map(|twin| (twin.question, twin.round().is_some()));
        let timer = finish.as_ref().map(|_| Backoff::start(engine.now));
        let deciding = Deciding {
            follows_bond: is_late && finish.is_some() && !bonds.is_unconfirmed(peer),
            newcomer,
            keys,
            finish,
            question: twin.map_or(id, |(question, _)| question),
            own: if question.is_some() { OwnAnswer::Asked } else { OwnAnswer::Ignored },
            sent: None,
            heard: None,
            names_bond: false,
        };
        let stage = Stage::Deciding(Box::new(deciding));
        let mut attempt = Attempt { stage, timer, is_overtaken: false, shown, ..attempt };
        attempt.restart_clock(engine.now);
        attempt.repeat(engine);
        let operation = attempt.operation();
        self.put(engine, attempt);

        match (question, twin) {
            _ if is_late => self.overtake(engine, bonds, id, peer),
            (Some(question), None) => _ = engine.ask(operation.clone(), question, String::new())?,
            (Some(_), Some((_, true))) => self.approve(engine, bonds, &[id])?,
            _ => {}
        }
        self.update_question(engine, &operation);
        Ok(())
    }

    fn make_place(&mut self, engine: &mut Engine, origin: &Origin, peer: RootId) {
        if let Origin::Guest { invite, .. } = *origin {
            let has_place = |it: &Attempt| it.origin.is_guest_of(invite) && it.is_undecided();
            self.displace(engine, self.places(invite), &has_place);
        }
        // Those who are ignored count too, or they could tell that they are.
        self.displace(engine, MAX_WITH_ONE_PERSON, &|other| other.peer() == Some(peer));
    }

    /// Approves pairings that share a question. All are told before any makes the bond.
    fn approve(&mut self, engine: &mut Engine, bonds: &mut Bonds, ids: &[Digest]) -> Result<()> {
        for &id in ids {
            self.spend_invite(engine, id);
            let mut attempt = self.take(engine, &|it| it.id == id).ok_or(ErrorCode::INTERNAL)?;
            let peer = attempt.peer().ok_or(ErrorCode::INTERNAL)?;
            let mut others = self.attempts.iter().filter(|other| other.peer() == Some(peer));
            let round = others.find_map(|other| other.deciding()?.round());
            let round = round.unwrap_or_else(|| engine.random.draw(Purpose::Gate));
            if let Stage::Deciding(deciding) = &mut attempt.stage {
                deciding.own = OwnAnswer::Approved { round };
            }
            attempt.answer(engine, Verdict::Ok, bonds.held(peer));
            attempt
                .deciding()
                .into_iter()
                .for_each(|it| bonds.accept_address(engine, &it.newcomer));
            self.put(engine, attempt);
        }
        self.drop_used_up_invites(engine);
        ids.iter().map(|id| self.weigh(engine, bonds, *id)).fold(Ok(()), Result::and)
    }

    /// Ends these pairings. A guest or someone blocked is not told, and their place stays taken.
    pub(super) fn turn_away(
        &mut self,
        engine: &mut Engine,
        matches: &dyn Fn(&Attempt) -> bool,
        reason: PairingFailure,
    ) {
        for id in self.ids(&|attempt| matches(attempt) && !attempt.is_ignored()) {
            let Some(mut attempt) = self.take(engine, &|attempt| attempt.id == id) else {
                continue;
            };
            if reason == PairingFailure::Declined && !attempt.origin.is_guest() {
                self.fail(engine, attempt, reason);
                continue;
            }
            self.note_failure(engine, &attempt, reason);
            self.update_question(engine, &attempt.operation());
            attempt.report(engine, reason);
            if attempt.is_undecided()
                && let Stage::Deciding(deciding) = &mut attempt.stage
            {
                deciding.own = OwnAnswer::Ignored;
                self.put(engine, attempt);
            }
        }
    }
}

impl Attempt {
    pub(super) fn awaits_answer_to(&self, operation: &GatedOperation) -> bool {
        self.is_undecided()
            && !self.is_ignored()
            && self.peer() == operation.peer
            && self.operation() == *operation
    }
}

/// Applies the newest-leaf rule, and says how the prompt should describe the peer.
fn welcome(engine: &mut Engine, bonds: &mut Bonds, peer: &Peer) -> Result<&'static str> {
    Ok(match bonds.recognise(engine, peer)? {
        None => "no",
        Some(Succession::Same) => KNOWN,
        Some(Succession::Renewed) => "with a new key",
        Some(Succession::Moved) => "at a new address",
    })
}

fn describe(details: Object, session: &Session, origin: &Origin, known: &str) -> Object {
    let Session { peer, proposal, profiles, fingerprint, .. } = session;
    details
        .with("peer", &peer.pin.root)
        .with("name", &peer.name)
        .with("address", &peer.pin.address.as_str())
        .with("by", &origin.source_name())
        .with("known", &known)
        .with("scope", &proposal.scope)
        .with("note", &proposal.note)
        .with("single_negotiation", &proposal.single_negotiation)
        .with("profiles", &profiles.names())
        .with("fingerprint", fingerprint)
}
