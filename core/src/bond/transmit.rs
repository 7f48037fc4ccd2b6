//! Putting frames on the wire, and the timers that repeat them.

use std::time::Duration;

use super::{Acks, Bond, Ending};
use crate::crypto::Purpose;
use crate::engine::{Engine, Timer};
use crate::packet::Destination;
use crate::store::Kind;
use crate::stream::{Backoff, Extras, Frame, Outgoing, Payload};
use crate::time::Timestamp;

const ACK_DELAY: Duration = Duration::from_millis(200);
const ACK_MESSAGES: u32 = 32;
const ACK_BYTES: u32 = 1 << 20;
/// This many probes in a row mean that the peer may have lost the epoch.
const PROBES_BEFORE_HANDSHAKE: u8 = 3;

/// What goes in a frame.
pub(super) enum Transmission {
    /// The message at this index of the outbox.
    Message(usize),
    Control(Payload),
}

impl Bond {
    /// Serves whichever of its timers are due.
    pub fn resend(&mut self, engine: &mut Engine) {
        let now = engine.now;
        if self.relation.finishing.is_some_and(|until| until <= now) {
            return self.end(engine, Ending::Finished);
        }
        self.give_up_if_unconfirmed(engine);
        if let Some(timer) = &mut self.traffic.probe_timer
            && timer.fire(now)
        {
            let is_silent = timer.tries() >= PROBES_BEFORE_HANDSHAKE;
            self.probe_again(engine);
            if is_silent || self.traffic.epochs.is_empty() {
                self.on_silence(engine);
            }
        }
        if self.traffic.acks.due().is_some_and(|due| due <= now) {
            self.transmit(engine, Transmission::Control(Payload::Ack));
        }
        self.repeat_hello(engine);
        self.repeat_farewells(engine);
        self.report_silence(engine);
        self.settle(engine);
    }

    /// Cuts every timer to its full length, after a load or a step back of the clock.
    pub fn rewind(&mut self, engine: &mut Engine) {
        let now = engine.now;
        self.rewind_rekey(engine);
        self.rewind_last_wait(engine);
        self.rewind_farewells(engine);
        self.cut_bucket(engine);
        let traffic = &mut self.traffic;
        let is_cut = traffic.probe_timer.as_mut().is_some_and(|timer| timer.rewind(now))
            | traffic.acks.due().is_some_and(|due| due > now + ACK_DELAY)
            | traffic.watches.rewind(now)
            | (traffic.last_heard > Some(now));
        traffic.last_heard = traffic.last_heard.map(|heard| heard.min(now));
        traffic.acks.last_sent = traffic.acks.last_sent.min(now);
        traffic.epochs.rewind(now);
        if is_cut { self.settle(engine) } else { self.arm(engine) }
    }

    pub(super) fn cut_bucket(&mut self, engine: &mut Engine) {
        let budget = self.permissions().ok().and_then(|permissions| permissions.budget);
        if budget.is_some_and(|budget| self.traffic.bucket.cut(engine.now, budget)) {
            self.settle(engine);
        }
    }

    /// Every frame has this side's token, so a new one needs only a probe that is sure to arrive.
    pub fn share_deposit_token(&mut self, engine: &mut Engine) {
        if !self.traffic.epochs.is_empty() {
            self.traffic.repairs.round = self.traffic.repairs.round.wrapping_add(1);
            // An unconfirmed bond counts its probes, to be given up.
            self.traffic.probe_timer.take_if(|_| self.relation.unconfirmed.is_none());
            self.probe(engine);
            self.settle(engine);
        }
    }

    /// Adds content to the stream and sends it, if there is an epoch to send on.
    pub(super) fn queue(&mut self, engine: &mut Engine, content: Vec<u8>) {
        self.push(engine, content);
        self.offer_if_worn(engine);
        self.transmit(engine, Transmission::Message(self.traffic.outbox.len() - 1));
        if self.traffic.epochs.is_empty() {
            self.start_handshake(engine);
        }
        self.settle(engine);
    }

    pub(super) fn push(&mut self, engine: &mut Engine, content: Vec<u8>) {
        let message = Outgoing { link: engine.random.draw(Purpose::Message), content };
        let number = self.traffic.outbox.end().count;
        engine.save(Kind::Outgoing.numbered(self.number, number.into()), &message);
        self.traffic.outbox.push(message);
    }

    pub(super) fn pop(&mut self, engine: &mut Engine) -> Option<Outgoing> {
        let (number, message) = self.traffic.outbox.pop()?;
        self.traffic.repairs.covered = self.traffic.repairs.covered.saturating_sub(1);
        engine.delete(Kind::Outgoing.numbered(self.number, number.into()));
        Some(message)
    }

    pub(super) fn probe(&mut self, engine: &mut Engine) {
        self.traffic.probing = true;
        let probe = self.traffic.outbox.probe(self.traffic.repairs.round);
        self.transmit(engine, Transmission::Control(probe));
    }

    /// Probes, after whatever the peer may still lack to read that.
    pub(super) fn probe_again(&mut self, engine: &mut Engine) {
        let unconfirmed = self.relation.unconfirmed.iter().chain(self.rekey.unconfirmed_finish());
        unconfirmed.for_each(|packet| self.mail(engine, packet.clone()));
        self.probe(engine);
    }

    /// Acknowledges at once, if enough has come or the last frame was long enough ago.
    pub(super) fn acknowledge(&mut self, engine: &mut Engine) {
        let acks = &self.traffic.acks;
        let is_due = acks.due().is_some_and(|due| due <= engine.now);
        if is_due || acks.messages >= ACK_MESSAGES || acks.bytes >= ACK_BYTES {
            self.transmit(engine, Transmission::Control(Payload::Ack));
        }
    }

    pub(super) fn transmit(&mut self, engine: &mut Engine, transmission: Transmission) {
        let traffic = &mut self.traffic;
        // With no epoch there is nothing to acknowledge on; the next one starts with a probe.
        traffic.acks = Acks { last_sent: engine.now, messages: 0, bytes: 0 };
        let frame = match transmission {
            Transmission::Message(index) => traffic.outbox.message(index),
            Transmission::Control(payload) => Some((payload, [].as_slice())),
        };
        let (Some((payload, content)), Some(epoch), Some(keys)) =
            (frame, traffic.epochs.sending(), &self.relation.keys)
        else {
            return;
        };
        let probed = if let Payload::Report { sent, .. } = payload { Some(sent) } else { None };
        let wanted = keys.permissions.budget.map_or(u32::MAX, |budget| budget.burst);
        let extras = Extras {
            held: traffic.inbound.held(probed, wanted),
            token: engine.own.deposit_token,
            rider: self.rollover.as_ref().map(|rollover| rollover.rider()),
        };
        let head = &mut engine.buffers.frame_head;
        head.clear();
        Frame::write_head(traffic.inbound.acknowledgement(), &extras, &payload, head);
        let address = &self.relation.peer.pin.address;
        let parts = [&engine.buffers.frame_head, content];
        if let Some(packet) = epoch.sealer.seal(&mut engine.random, &keys.mask, address, &parts) {
            self.mail(engine, packet);
        }
    }

    pub(super) fn mail(&self, engine: &mut Engine, packet: Vec<u8>) {
        let (address, token) = (self.pin().address.clone(), self.relation.deposit_token);
        engine.send(Destination::Mailbox { address, token }, packet);
    }

    /// Ends every change to the traffic: sets its timer, and puts it in the batch.
    pub(super) fn settle(&mut self, engine: &mut Engine) {
        self.watch(engine.now);
        let (can_call, traffic) = (self.can_call(), &mut self.traffic);
        let is_waiting = traffic.probing || !traffic.outbox.is_empty() || !self.relation.reached;
        traffic.probe_timer = (is_waiting && can_call)
            .then(|| traffic.probe_timer.unwrap_or_else(|| Backoff::start(engine.now)));
        engine.save(Kind::Traffic.numbered(self.number, 0), traffic);
        self.arm(engine);
    }

    pub(super) fn arm(&self, engine: &mut Engine) {
        let due = [
            self.traffic.probe_timer.map(|timer| timer.due()),
            self.rekey.timer.map(|timer| timer.due()),
            self.traffic.acks.due(),
            self.traffic.watches.due(),
            self.farewells.iter().filter_map(|farewell| farewell.due()).min(),
        ];
        engine.timers.set(Timer::Resends(self.number), due.iter().flatten().copied().min());
    }
}

impl Acks {
    pub(super) fn note(&mut self, size: usize) {
        self.messages = self.messages.saturating_add(1);
        self.bytes = self.bytes.saturating_add(size as u32);
    }

    /// Has an ack end this call, unless another frame goes first.
    pub(super) fn hurry(&mut self) {
        self.messages = ACK_MESSAGES;
    }

    fn due(&self) -> Option<Timestamp> {
        (self.messages > 0).then(|| self.last_sent + ACK_DELAY)
    }
}
