//! Reading an envelope: its acknowledgement, then its frame.

use std::mem::take;

use zeroize::Zeroizing;

use super::transmit::Transmission;
use super::{Bond, Bonds, Content, Ending, Traffic, epochs};
use crate::crypto::wipe;
use crate::engine::{Engine, Signal};
use crate::envelope::{Envelope, Handle, Opened};
use crate::error::{Error, ErrorCode, Result};
use crate::event::{DeliveryFailure, Event};
use crate::identity::RootId;
use crate::packet::DepositToken;
use crate::store::Kind;
use crate::stream::{
    Acknowledgement, Frame, Held, Outbox, Outgoing, Payload, Placement, Position, Progress,
    StreamLink,
};

/// What the agent must still do with an envelope, before [`Bond::finish_receiving`].
pub(crate) enum Arrival {
    Nothing,
    /// A message has its turn. Its content is `plain[start..]`.
    Turn {
        link: StreamLink,
        plain: Plaintext,
        start: usize,
    },
    /// The peer is ending the bond.
    Close {
        withdrawals: Vec<String>,
    },
    /// The same, or more of it.
    Farewell(super::notices::Parting),
    /// What came with the answer to this side's farewell.
    LastWords {
        statements: Vec<String>,
    },
}

/// Wiped when dropped, since an artifact's key may be in it. A message is moved out first.
pub(crate) struct Plaintext(pub Vec<u8>);

impl Drop for Plaintext {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

impl Bonds {
    /// Opens an envelope. An error changes nothing.
    pub fn receive(&mut self, engine: &mut Engine, packet: &[u8]) -> Result<(&mut Bond, Arrival)> {
        let envelope = Envelope::read(&engine.own.host.mask, packet)?;
        let Some(&number) = self.routes.get(&epochs::route(envelope.handle())) else {
            return self.receive_notice(engine, packet);
        };
        let bond = self.numbered(number).ok_or(ErrorCode::UNKNOWN_EPOCH)?;
        let arrival = bond.receive(engine, &envelope)?;
        Ok((bond, arrival))
    }

    /// Takes what an envelope acknowledges and leaves the rest, so that it can still be received.
    pub fn take_only_acknowledgement(&mut self, engine: &mut Engine, packet: &[u8]) -> Option<()> {
        let envelope = Envelope::read(&engine.own.host.mask, packet).ok()?;
        let bond = self.routed(&epochs::route(envelope.handle()))?;
        let Traffic { epochs, outbox, .. } = &mut bond.traffic;
        let opener =
            &epochs.receiving(envelope.handle()).filter(|_| !outbox.is_empty())?.keys.opener;
        let plain = Zeroizing::new(opener.open(engine.own.host.chain.address(), &envelope).ok()?.0);
        let acknowledgement = Frame::read(&plain).ok()?.acknowledgement;
        matches!(outbox.progress(acknowledgement.received), Progress::Acknowledged(1..)).then(
            || {
                bond.take_acknowledgement(engine, &acknowledgement);
                bond.settle(engine);
            },
        )
    }
}

impl Bond {
    /// Counts the message that has its turn as received, and gives the one that waited for it.
    pub fn take_turn(&mut self, engine: &mut Engine, link: StreamLink) -> Option<Outgoing> {
        let mut next = self.traffic.inbound.advance(link);
        if let Some(Held { after, .. }) = &next {
            engine.delete(Kind::Held.numbered(self.number, after.count.into()));
        }
        // It is from another history, and so most likely are those behind it.
        if next.take_if(|held| held.after != self.traffic.inbound.received()).is_some() {
            self.drop_held(engine);
        }
        if self.traffic.inbound.is_whole() {
            self.traffic.epochs.forget_skipped();
        }
        next.map(|held| held.message)
    }

    /// Tells both sides that the message that last had its turn was not accepted.
    pub fn refuse(&mut self, engine: &mut Engine, error: &Error) {
        self.traffic.inbound.refuse_last();
        engine.report_refusal(self.root(), error);
    }

    pub fn finish_receiving(&mut self, engine: &mut Engine) {
        if self.is_finishing() && self.traffic.outbox.is_empty() {
            return self.end(engine, Ending::Finished);
        }
        self.acknowledge(engine);
        self.settle(engine);
    }

    fn receive(&mut self, engine: &mut Engine, envelope: &Envelope<'_>) -> Result<Arrival> {
        let (handle, budget) = (envelope.handle(), self.permissions()?.budget);
        let epoch = self.traffic.epochs.receiving(handle).ok_or(ErrorCode::UNKNOWN_EPOCH)?;
        let (plain, opened) = epoch.keys.opener.open(engine.own.host.chain.address(), envelope)?;
        let plain = Plaintext(plain);
        let frame = Frame::read(&plain.0)?;
        engine.admit(self.number)?;
        let mut bucket = self.traffic.bucket;
        if let (Payload::Message { after, .. }, Some(budget)) = (&frame.payload, budget)
            && self.traffic.inbound.received().distance_to(after.count).is_some()
        {
            bucket = bucket.take(engine.now, budget)?;
        }
        let next_epoch = match frame.extras.rider {
            Some(rider) => self.read_rider(engine, handle, rider)?,
            None => None,
        };

        self.traffic.bucket = bucket;
        if opened.is_newest() {
            self.take_token(engine, frame.extras.token);
        }
        self.accept_envelope(engine, handle, opened);
        let has_waited = self.is_backing_off(engine);
        self.take_acknowledgement(engine, &frame.acknowledgement);
        if let Some(next_epoch) = next_epoch {
            self.roll_over(engine, next_epoch);
        }
        self.drop_stale_rollover(engine);
        self.repair_after(engine, &frame, has_waited);

        let Frame { payload, content, .. } = frame;
        match payload {
            Payload::Ack | Payload::Report { .. } => {}
            Payload::Message { after, link } => {
                self.traffic.acks.note(content.len());
                match self.traffic.inbound.place(after, content.len()) {
                    Placement::Turn => {
                        let start = plain.0.len() - content.len();
                        return Ok(Arrival::Turn { link, plain, start });
                    }
                    Placement::Hold => {
                        let held =
                            Held { after, message: Outgoing { link, content: content.to_vec() } };
                        engine.save(Kind::Held.numbered(self.number, after.count.into()), &held);
                        self.traffic.inbound.hold(held);
                        if !self.traffic.inbound.holds_one_before(after.count) {
                            self.traffic.acks.hurry();
                        }
                    }
                    Placement::Drop => {}
                }
            }
            Payload::Probe { base, sent, round } => {
                self.skip_gap(engine, base);
                self.transmit(engine, Transmission::Control(Payload::Report { sent, round }));
            }
            Payload::Close { withdrawals } => return Ok(Arrival::Close { withdrawals }),
        }
        Ok(Arrival::Nothing)
    }

    fn accept_envelope(&mut self, engine: &mut Engine, handle: Handle, opened: Opened) {
        let Some(epoch) = self.traffic.epochs.receiving(handle) else { return };
        epoch.keys.opener.accept(opened);
        let (rank, place) = (epoch.rank, epoch.place());
        self.traffic.epochs.erase(engine, Some(place));
        self.drop_overtaken(engine, rank);
        self.confirm(engine);
        self.finish_upgrade(engine);
        self.traffic.last_heard = Some(engine.now);
    }

    fn take_token(&mut self, engine: &mut Engine, token: Option<DepositToken>) {
        if std::mem::replace(&mut self.relation.deposit_token, token) != token {
            // The old one may be why repairs got nowhere.
            self.traffic.resends = 0;
            self.save_relation(engine);
        }
    }

    /// An envelope shows that the peer has the bond, and knows this leaf.
    fn confirm(&mut self, engine: &mut Engine) {
        let peer = self.root();
        if self.relation.unconfirmed.take().is_some() {
            engine.emit(Event::BondConfirmed { peer });
            engine.signal(Signal::BondConfirmed { peer });
            self.set_farewells(engine, Vec::new());
        } else if self.relation.reached {
            return;
        } else {
            engine.emit(Event::Reached { peer });
        }
        self.relation.reached = true;
        self.save_relation(engine);
    }

    fn take_acknowledgement(&mut self, engine: &mut Engine, acknowledgement: &Acknowledgement) {
        let count = match self.traffic.outbox.progress(acknowledgement.received) {
            Progress::Fork if self.may_repair(engine) => {
                return self.heal_fork(engine, acknowledgement.received);
            }
            Progress::Fork | Progress::Acknowledged(0) => return,
            Progress::Acknowledged(count) => count,
        };
        (self.traffic.probe_timer, self.traffic.resends) = (None, 0);
        self.traffic.watches.delivery = None;
        let (peer, mut delivered, mut refused) =
            (self.root(), Vec::with_capacity(count), Vec::new());
        for back in (0..count).rev() {
            let content = &mut self.pop(engine).unwrap_or_default().content;
            self.traffic.repairs.earn(content);
            match (Content::id(content), acknowledgement.refused.has(back)) {
                (id, false) => {
                    delivered.extend(id);
                    if let Some(id) = id.filter(|_| Content::is_file(content)) {
                        engine.signal(Signal::FileOffered { peer, id });
                    }
                    engine.buffers.keep(content);
                }
                (Some(id), true) => refused.push(id),
                (None, true) => engine.signal(Signal::Refused {
                    peer,
                    content: take(content),
                    reason: DeliveryFailure::Refused,
                }),
            }
        }
        if !delivered.is_empty() {
            engine.emit(Event::Delivered { peer, ids: delivered });
        }
        refused.iter().for_each(|id| self.forget_chosen_id(engine, *id));
        report_undelivered(engine, peer, refused, DeliveryFailure::Refused);
    }

    /// This side's store forgot what it sent, so the outbox moves to follow what the peer has.
    fn heal_fork(&mut self, engine: &mut Engine, received: Position) {
        let messages = std::iter::from_fn(|| self.pop(engine));
        let mut contents: Vec<_> = messages.map(|mut message| take(&mut message.content)).collect();
        let notice = Content::Forked.with(&[]);
        if contents.first() != Some(&notice) {
            contents.insert(0, notice);
            engine.emit(Event::Forked { peer: self.root(), here: true });
            engine.signal(Signal::OutOfStep { peer: self.root(), is_found_here: true });
        }
        self.traffic.outbox = Outbox::at(received);
        contents.into_iter().for_each(|content| self.push(engine, content));
        self.start_handshake(engine);
    }

    /// The peer will not send again what this side once acknowledged.
    fn skip_gap(&mut self, engine: &mut Engine, base: Position) {
        if let Some(count @ 1..) = self.traffic.inbound.received().distance_to(base.count) {
            self.restart_inbound(engine, Acknowledgement { received: base, ..Default::default() });
            engine.emit(Event::Gap { peer: self.root(), count: count as u32 });
            engine.signal(Signal::OutOfStep { peer: self.root(), is_found_here: true });
            self.start_handshake(engine);
        }
    }

    pub(super) fn drop_held(&mut self, engine: &mut Engine) {
        self.restart_inbound(engine, self.traffic.inbound.acknowledgement().clone());
    }

    fn restart_inbound(&mut self, engine: &mut Engine, from: Acknowledgement) {
        for number in self.traffic.inbound.restart(from) {
            engine.delete(Kind::Held.numbered(self.number, number.into()));
        }
    }
}

pub(super) fn report_undelivered(
    engine: &mut Engine,
    peer: RootId,
    ids: Vec<crate::message::MessageId>,
    reason: DeliveryFailure,
) {
    if !ids.is_empty() {
        engine.signal(Signal::Undelivered { peer, ids: ids.clone() });
        engine.emit(Event::Undelivered { peer, ids, reason });
    }
}
