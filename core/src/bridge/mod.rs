//! The profile `http/1`, as far as it is stored: the shares, and the admission of what contacts
//! send. The exchanges themselves are the driver's. See `spec/http.md`.

mod arrivals;
mod frame;
pub(crate) mod request;
mod shares;

use std::time::Duration;

use arrivals::Arrivals;
pub(crate) use frame::{Cause, Frame, MAX_FRAMES, Part};
pub use frame::{ServiceResponse, SharedService};
use request::Request;
pub use shares::{Share, ShareOptions};
pub(crate) use shares::{Shares, service_name};

use crate::bond::Layer;
use crate::engine::{Approved, Engine, Signal, Timer};
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Profiles;
use crate::identity::RootId;
use crate::profile::{LowerLayers, Profile};
use crate::store::{Kind, RecordKey};
use crate::time::{MINUTE, Timestamp};
use crate::wire::Codec;

/// Long enough for a program that is starting to begin to serve.
const REQUESTS_WAIT_MS: u64 = 5000;
/// Above what the driver sends, so that only a contact who acknowledges nothing goes unanswered.
const MAX_BACKLOG: (usize, usize) = (128, 12 << 20);

#[derive(Default)]
pub(crate) struct Bridge {
    pub shares: Shares,
    pub arrivals: Arrivals,
}

impl Bridge {
    pub fn new(_: &mut Engine) -> Self {
        Self::default()
    }

    /// Gives the end of the request's wait.
    fn admit(
        &self,
        now: Timestamp,
        peer: RootId,
        request: &Request,
    ) -> std::result::Result<Timestamp, Cause> {
        request.check().map_err(|_| Cause::Malformed)?;
        self.shares.admitting(peer, request).ok_or(Cause::NotShared)?;
        match request.until.as_millis().saturating_sub(now.as_millis()) {
            0 => Err(Cause::Late),
            left => Ok(now + Duration::from_millis(REQUESTS_WAIT_MS.min(left / 2))),
        }
    }
}

impl Profile for Bridge {
    fn load(&mut self, engine: &mut Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        match key.kind {
            Kind::Share => self.shares.load(engine, key, plain),
            _ => self.arrivals.load(engine, key, plain),
        }
    }

    fn on_rewound(&mut self, lower: &mut LowerLayers<'_>) {
        self.arrivals.rewind(lower.engine);
    }

    fn on_restored(&mut self, lower: &mut LowerLayers<'_>) {
        self.shares.end_all(lower.engine);
        self.arrivals.take(lower.engine, &mut |_, _, _, _| true);
    }

    fn on_timer(&mut self, lower: &mut LowerLayers<'_>, _: Timer) {
        for (peer, resets) in self.arrivals.expire(lower.engine) {
            answer(lower, peer, resets);
        }
    }

    fn on_signal(&mut self, lower: &mut LowerLayers<'_>, signal: &Signal) {
        if let Signal::BondEnded { peer } = *signal {
            self.shares.withdraw(lower.engine, peer, None);
            self.arrivals.take(lower.engine, &mut |_, from, _, _| from == peer);
        }
    }

    fn on_approved(&mut self, lower: &mut LowerLayers<'_>, approved: &Approved) -> Result<()> {
        approved.operation.data().map(|share| self.shares.adopt(lower.engine, share))
    }

    fn on_content(&mut self, lower: &mut LowerLayers<'_>, peer: RootId, body: &[u8]) -> Result<()> {
        ensure(lower.bonds.get(peer)?.speaks(Profiles::HTTP), ErrorCode::NO_COMMON_PROFILE)?;
        let count = body.first_chunk().map_or(0, |count| u32::from_be_bytes(*count) as usize);
        ensure((1..=MAX_FRAMES).contains(&count), ErrorCode::MALFORMED)?;
        let frames = Vec::<Frame>::from_wire(body)?;
        let asks = frames.iter().filter(|frame| matches!(frame.part, Part::Ask));
        ensure(asks.count() <= 1, ErrorCode::MALFORMED)?;

        let (now, mut answers, mut refused) = (lower.engine.now, Vec::new(), Vec::new());
        for frame in frames {
            let id = frame.id;
            let mut waits = |bridge: &mut Self, frame, end| {
                bridge.arrivals.add(lower.engine, peer, frame, end).then_some(()).ok_or(Cause::Down)
            };
            match &frame.part {
                _ if refused.contains(&id) => {}
                Part::Ask => {
                    let services = self.shares.listing(peer);
                    answers.push(Frame { id, part: Part::Services { now, services } });
                }
                Part::Request(request) => {
                    let end = self.admit(now, peer, request);
                    if let Err(cause) = end.and_then(|end| waits(self, frame, end)) {
                        answers.push(Frame::reset(id, cause));
                        refused.push(id);
                    }
                }
                // The exchange finds that one is missing, and breaks off.
                _ => _ = waits(self, frame, now + MINUTE),
            }
        }
        answer(lower, peer, answers);
        Ok(())
    }
}

fn answer(
    LowerLayers { engine, bonds, .. }: &mut LowerLayers<'_>,
    peer: RootId,
    frames: Vec<Frame>,
) {
    let backlog = bonds.get(peer).ok().filter(|_| !frames.is_empty()).map(|it| it.http_backlog());
    if backlog.is_some_and(|it| it.contents < MAX_BACKLOG.0 && it.bytes < MAX_BACKLOG.1) {
        bonds.tell(engine, peer, Layer::Http, &frames);
    }
}
