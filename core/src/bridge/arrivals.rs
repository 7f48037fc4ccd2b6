//! The frames that wait for the process which owns their exchange.

use super::frame::{Cause, Frame, Part};
use crate::engine::{Engine, Timer};
use crate::error::Result;
use crate::identity::RootId;
use crate::sorted::SortedMap;
use crate::store::{Kind, RecordKey};
use crate::time::{MINUTE, Timestamp};
use crate::wire::{Codec, codec};

/// What one contact's frames may weigh.
const MAX_WEIGHT: usize = 32 << 20;

#[derive(Default)]
pub(crate) struct Arrivals {
    /// A driver is about to take its own, so only the rest need be stored.
    is_attended: bool,
    queues: SortedMap<RootId, Queue>,
    next_number: u64,
    /// Those from this number on are not in the store.
    first_unstored: u64,
    first_end: Option<Timestamp>,
}

#[derive(Default)]
struct Queue {
    arrivals: Vec<Arrival>,
    weight: usize,
}

struct Arrival {
    number: u64,
    peer: RootId,
    end: Timestamp,
    frame: Frame,
}

codec!(Arrival { number, peer, end, frame });

/// Says whether a frame, which waits until this time, is to leave.
type Choice<'a> = &'a mut dyn FnMut(&mut Engine, RootId, &Frame, Timestamp) -> bool;

impl Arrivals {
    /// Leaves what comes out of the store, until `begin_taking`.
    pub fn expect_taking(&mut self) {
        self.is_attended = true;
    }

    /// Says whether there is anything, in which case `take` must follow.
    pub fn begin_taking(&mut self) -> bool {
        self.is_attended = false;
        !self.queues.is_empty()
    }

    /// Says whether there was room.
    pub fn add(&mut self, engine: &mut Engine, peer: RootId, frame: Frame, end: Timestamp) -> bool {
        if self.queues.get(&peer).map_or(0, |it| it.weight) + weight(&frame) > MAX_WEIGHT {
            return false;
        }
        let arrival = Arrival { number: self.next_number, peer, end, frame };
        if !self.is_attended {
            engine.save(arrival.key(), &arrival);
        }
        self.push(engine, arrival);
        true
    }

    pub fn load(&mut self, engine: &mut Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        self.push(engine, Arrival { number: key.number(), ..Codec::from_wire(plain)? });
        Ok(())
    }

    /// Removes the chosen frames, and gives them in their order. The others are then all stored.
    pub fn take(&mut self, engine: &mut Engine, is_chosen: Choice<'_>) -> Vec<(RootId, Frame)> {
        let (mut taken, mut first_end) = (Vec::new(), None);
        self.queues.retain(|_, queue| {
            for arrival in std::mem::take(&mut queue.arrivals) {
                let is_stored = arrival.number < self.first_unstored;
                if is_chosen(engine, arrival.peer, &arrival.frame, arrival.end) {
                    if is_stored {
                        engine.delete(arrival.key());
                    }
                    queue.weight -= weight(&arrival.frame);
                    taken.push((arrival.peer, arrival.frame));
                } else {
                    if !is_stored {
                        engine.save(arrival.key(), &arrival);
                    }
                    first_end = Some(arrival.end.min(first_end.unwrap_or(arrival.end)));
                    queue.arrivals.push(arrival);
                }
            }
            !queue.arrivals.is_empty()
        });
        (self.first_unstored, self.first_end) = (self.next_number, first_end);
        engine.timers.set(Timer::Bridge, first_end);
        taken
    }

    /// Drops what has waited its time, or dates from before a step back of the clock. It gives each
    /// contact's resets for the requests among those.
    pub fn expire(&mut self, engine: &mut Engine) -> Vec<(RootId, Vec<Frame>)> {
        let mut resets: Vec<(RootId, Vec<Frame>)> = Vec::new();
        let now = engine.now;
        for (peer, frame) in self.take(engine, &mut |_, _, _, end| end <= now || end > now + MINUTE)
        {
            let Part::Request(_) = frame.part else { continue };
            let reset = Frame::reset(frame.id, Cause::Down);
            match resets.last_mut() {
                Some((last, frames)) if *last == peer && frames.len() < super::MAX_FRAMES => {
                    frames.push(reset);
                }
                _ => resets.push((peer, vec![reset])),
            }
        }
        resets
    }

    /// Has the next call drop what dates from before a step back of the clock.
    pub fn rewind(&mut self, engine: &mut Engine) {
        let mut all = self.queues.values().flat_map(|queue| &queue.arrivals);
        if all.any(|arrival| arrival.end > engine.now + MINUTE) {
            engine.timers.set(Timer::Bridge, Some(engine.now));
        }
    }

    fn push(&mut self, engine: &mut Engine, arrival: Arrival) {
        self.next_number = arrival.number.saturating_add(1);
        if !self.is_attended {
            self.first_unstored = self.next_number;
        }
        self.first_end = Some(arrival.end.min(self.first_end.unwrap_or(arrival.end)));
        engine.timers.set(Timer::Bridge, self.first_end);
        let queue = self.queues.entry(arrival.peer).or_default();
        queue.weight += weight(&arrival.frame);
        queue.arrivals.push(arrival);
    }
}

impl Arrival {
    fn key(&self) -> RecordKey {
        Kind::Arrival.numbered(0, self.number)
    }
}

fn weight(frame: &Frame) -> usize {
    frame.size() + 512
}
