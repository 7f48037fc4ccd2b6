//! Sending lost messages again: within a round trip, and no more than has been paid for.

use std::time::Duration;

use super::Bond;
use super::transmit::Transmission;
use crate::engine::Engine;
use crate::policy::Budget;
use crate::stream::{Backoff, Bitmap, Frame, Payload};
use crate::wire::codec;

/// This many repairs in a row are checked at once, by a probe.
const CHECKED_REPAIRS: u8 = 3;
/// Plain loss gets this many with no longer wait. After that, something is dropping a message.
const PROMPT_REPAIRS: u8 = 8;
/// For a link that has yet to deliver anything, or has lost more than it delivered.
const WITHOUT_CREDIT: Budget = Budget { burst: 16, refill: Duration::from_secs(5) };
const MAX_CREDIT: u32 = 32 << 20;

#[derive(Default)]
pub(super) struct Repairs {
    /// Tells a report of the latest repair from one that left before it.
    pub round: u8,
    /// How many messages of the outbox were there at the latest repair.
    pub covered: u32,
    /// What deliveries have earned, so that a lying peer can at most double the traffic.
    credit: u32,
}

codec!(Repairs { round, covered, credit });

impl Repairs {
    pub fn earn(&mut self, content: &[u8]) {
        self.credit = self.credit.saturating_add(weight(content)).min(MAX_CREDIT);
    }
}

impl Bond {
    /// Whether a frame from the peer should end the back-off.
    pub(super) fn is_backing_off(&self, engine: &Engine) -> bool {
        let traffic = &self.traffic;
        traffic.probe_timer.is_some_and(|timer| timer.is_stale(engine.now))
            && (traffic.probing || traffic.resends <= PROMPT_REPAIRS)
    }

    /// Acts on what a frame shows to be lost, or else asks, if that has waited for the peer.
    pub(super) fn repair_after(
        &mut self,
        engine: &mut Engine,
        frame: &Frame<'_>,
        has_waited: bool,
    ) {
        let (traffic, held) = (&mut self.traffic, &frame.extras.held);
        let received = frame.acknowledgement.received;
        match frame.payload {
            Payload::Close { .. } => return,
            Payload::Report { sent, round }
                if traffic.probing && round == traffic.repairs.round =>
            {
                (traffic.probing, traffic.probe_timer) = (false, None);
                let lost = traffic.outbox.lost(sent, held, received.count);
                self.on_answer(engine);
                self.repair(engine, lost);
                return;
            }
            Payload::Report { .. } => {}
            _ if received == traffic.outbox.base() && self.fill_holes(engine, held) => return,
            _ => {}
        }
        if has_waited && (self.traffic.probing || !self.traffic.outbox.is_empty()) {
            self.traffic.probe_timer = None;
            self.probe_again(engine);
        }
    }

    /// Takes a token, if there is one, to go over the outbox again.
    pub(super) fn may_repair(&mut self, engine: &Engine) -> bool {
        let tokens = &mut self.traffic.repair_tokens;
        tokens.take(engine.now, WITHOUT_CREDIT).map(|left| *tokens = left).is_ok()
    }

    /// A hole counts once the peer holds a message that left after the latest repair.
    fn fill_holes(&mut self, engine: &mut Engine, held: &Bitmap) -> bool {
        let later = self.traffic.repairs.covered as usize..self.traffic.outbox.len();
        let highest = held.highest().filter(|highest| later.contains(highest));
        highest.is_some_and(|end| self.repair(engine, (0..end).filter(|index| !held.has(*index))))
    }

    fn repair(&mut self, engine: &mut Engine, lost: impl Iterator<Item = usize>) -> bool {
        let count = self.traffic.resends.saturating_add(1);
        let lost: Vec<_> = lost.take(if count > PROMPT_REPAIRS { 1 } else { usize::MAX }).collect();
        if lost.is_empty() || !self.pay_for(engine, &lost) {
            return false;
        }
        lost.into_iter().for_each(|index| self.transmit(engine, Transmission::Message(index)));
        let traffic = &mut self.traffic;
        traffic.repairs.round = traffic.repairs.round.wrapping_add(1);
        traffic.repairs.covered = traffic.outbox.len() as u32;
        (traffic.resends, traffic.probing) = (count, false);
        traffic.probe_timer =
            Some(Backoff::resume(engine.now, count.saturating_sub(PROMPT_REPAIRS)));
        if count <= CHECKED_REPAIRS {
            self.probe(engine);
        }
        true
    }

    fn pay_for(&mut self, engine: &Engine, lost: &[usize]) -> bool {
        let messages = lost.iter().filter_map(|index| self.traffic.outbox.message(*index));
        let cost = messages.map(|(_, content)| weight(content)).sum();
        let credit = &mut self.traffic.repairs.credit;
        credit.checked_sub(cost).map(|left| *credit = left).is_some() || self.may_repair(engine)
    }
}

fn weight(content: &[u8]) -> u32 {
    content.len() as u32 + 256
}
