//! All the exchanges with one contact, and how they share its stream.

use std::time::Duration;

use super::exchange::{Exchange, Role, UNSHARED};
use crate::agent::Agent;
use crate::bond::{HttpBacklog, Layer};
use crate::bridge::{Cause, Frame, MAX_FRAMES, Part};
use crate::crypto::{Purpose, Random};
use crate::error::ErrorCode;
use crate::handshake::Profiles;
use crate::identity::RootId;
use crate::sorted::SortedMap;
use crate::time::{MINUTE, Timestamp};

/// How long an answer to an ask shows that the contact is there, and when to ask again.
const PRESENT_FOR: Duration = MINUTE.saturating_mul(2);
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(30);
/// How many contents may wait for a contact who has been silent this long, if an ask is to follow.
const ASKS_UNHEARD: (usize, Duration) = (4, Duration::from_secs(10));
/// The contents and bytes that the outbox may hold, which leaves room for messages.
const MAX_BACKLOG: (usize, usize) = (64, 8 << 20);
const CONTENT_BYTES: usize = 224 << 10;
/// A body that has no more than this to send waits for no allowance.
const SMALL: usize = 4 << 10;
const ALLOWANCE: (usize, usize) = (64 << 10, 4 << 20);
/// Frames that were on their way when an exchange ended are known by its id.
const IDS_KEPT: usize = 1024;

pub(super) struct Line {
    /// By ticket.
    pub exchanges: SortedMap<u64, Exchange>,
    /// The ticket that each id has, or had.
    pub tickets: SortedMap<u64, u64>,
    /// The contents of the turn that is not yet confirmed.
    contents: Vec<Vec<Frame>>,
    /// The contact's time in its last answer to an ask, and when that came.
    clock: Option<(Timestamp, Timestamp)>,
    /// How many bytes may be unacknowledged before bodies wait.
    allowance: usize,
    /// Where the stream ended when the allowance was last used up, and when.
    mark: Option<(u32, Timestamp)>,
    /// Whether a handshake has been started to gain the profile: in this turn, and in a stored one.
    has_called: (bool, bool),
    used_at: Timestamp,
}

impl Line {
    pub fn new(now: Timestamp) -> Self {
        let (exchanges, tickets, contents, clock, mark, has_called) = Default::default();
        let allowance = super::FIRST_CREDIT;
        Self { exchanges, tickets, contents, clock, allowance, mark, has_called, used_at: now }
    }

    pub fn fail_all(&mut self, unseen: ErrorCode, reason: &'static str) {
        self.exchanges.values_mut().for_each(|it| it.fail(Cause::GaveUp, unseen, reason));
    }

    /// Adds an ask of its own, if a request waits and the contact's last answer is old.
    pub fn ask_if_due(&mut self, now: Timestamp, last_ticket: &mut u64) {
        let live = || self.exchanges.values().filter(|it| it.is_live());
        if self.their_time(now, ASK_AGAIN_AFTER).is_none()
            && live().any(|it| it.id.is_none())
            && !live().any(|it| matches!(it.role, Role::Asking))
        {
            let mut ask = Exchange::new(now, Role::Asking, ASK_AGAIN_AFTER, Some(Part::Ask));
            ask.is_released = true;
            *last_ticket += 1;
            self.exchanges.insert(*last_ticket, ask);
        }
    }

    /// Ends what is no longer allowed, and puts what can leave in the outbox.
    pub fn send(&mut self, agent: &mut Agent, peer: RootId, window: usize, is_finishing: bool) {
        let Agent { engine, bonds, bridge, .. } = agent;
        let bond = match bonds.open(peer) {
            Ok(bond) => bond,
            Err(error) => return self.fail_all(error.code(), "the bond has ended"),
        };
        if !bond.speaks(Profiles::HTTP) {
            if !self.exchanges.values().any(Exchange::is_live) {
                self.has_called = (false, false);
            } else if !self.has_called.1 {
                bond.schedule_handshake(engine);
                self.has_called.0 = true;
            } else if !bond.awaits_handshake() {
                self.has_called = (false, false);
                self.fail_all(ErrorCode::NO_COMMON_PROFILE, "");
            }
            return;
        }
        for exchange in self.exchanges.values_mut() {
            if let Role::Serving(request, address) = &exchange.role
                && bridge.shares.admitting(peer, request).is_none_or(|it| it.address != *address)
            {
                exchange.fail(Cause::Unshared, ErrorCode::CLOSED, UNSHARED);
            }
        }
        let (now, backlog) = (engine.now, bond.http_backlog());
        self.adapt_allowance(now, &backlog);
        // After a failed write, the same contents go again.
        let is_full =
            self.contents.is_empty() && self.plan(now, &mut engine.random, &backlog, window);
        if is_finishing {
            self.fail_all(ErrorCode::CLOSED, "this side's client has closed");
            self.plan(now, &mut engine.random, &backlog, window);
        }
        self.contents.iter().for_each(|frames| bonds.tell(engine, peer, Layer::Http, frames));
        if is_full && self.mark.is_none() {
            self.mark = Some((backlog.sent.wrapping_add(self.contents.len() as u32), now));
        }
    }

    /// Says whether it may have let something leave.
    pub fn receive(&mut self, now: Timestamp, Frame { id, part }: Frame) -> bool {
        let exchange = self.tickets.get(&id).and_then(|ticket| self.exchanges.get_mut(ticket));
        let Some(exchange) = exchange.filter(|it| it.is_live()) else { return false };
        match (&part, &exchange.role) {
            (Part::Services { now: theirs, .. }, Role::Asking) => self.clock = Some((*theirs, now)),
            (Part::Reset { cause: Cause::Late }, _) => self.clock = None,
            _ => {}
        }
        let frees = matches!(part, Part::Services { .. } | Part::Credit { .. });
        exchange.receive(now, part);
        frees || exchange.failure.is_some()
    }

    /// Ends a turn, and says whether a silence has ended an exchange.
    pub fn confirm(&mut self, now: Timestamp) -> bool {
        self.contents.clear();
        self.has_called.1 = self.has_called.0;
        let mut was_silent = false;
        self.exchanges.retain(|_, exchange| {
            if exchange.is_live() && exchange.is_silent(now) {
                let reason = "the contact's agent stopped answering";
                exchange.fail(Cause::GaveUp, ErrorCode::PEER_ABSENT, reason);
                (self.clock, was_silent) = (None, true);
            }
            self.used_at = now;
            exchange.is_needed(now)
        });
        if self.tickets.len() > self.exchanges.len() + 2 * IDS_KEPT {
            let newest = self.tickets.values().copied().max().unwrap_or_default();
            self.tickets.retain(|_, ticket| {
                newest - *ticket < IDS_KEPT as u64 || self.exchanges.contains_key(ticket)
            });
        }
        was_silent
    }

    pub fn is_busy(&self) -> bool {
        !self.exchanges.is_empty()
    }

    pub fn is_needed(&self, now: Timestamp) -> bool {
        self.is_busy() || (self.used_at..self.used_at + PRESENT_FOR).contains(&now)
    }

    /// Fills `contents`, and says whether the allowance held anything back.
    fn plan(
        &mut self,
        now: Timestamp,
        random: &mut Random,
        backlog: &HttpBacklog,
        window: usize,
    ) -> bool {
        let their_time = self.their_time(now, PRESENT_FOR);
        let is_heard = backlog.last_heard.is_some_and(|at| now < at + ASKS_UNHEARD.1);
        let mut may_ask = is_heard || backlog.contents < ASKS_UNHEARD.0;
        let mut packer = Packer { contents: &mut self.contents, filled: 0, bytes: backlog.bytes };
        let has_room = |packer: &Packer<'_>| {
            backlog.contents + packer.contents.len() < MAX_BACKLOG.0 && packer.bytes < MAX_BACKLOG.1
        };
        for (ticket, exchange) in self.exchanges.iter_mut() {
            let may_leave = match exchange.role {
                Role::Asking => may_ask,
                Role::Calling { .. } => their_time.is_some(),
                Role::Serving(..) => true,
            };
            let head = (may_leave && has_room(&packer)).then(|| exchange.take_head(now));
            let Some(mut head) = head.flatten() else { continue };
            match &mut head {
                Part::Ask => may_ask = false,
                Part::Request(it) => it.until = their_time.unwrap_or_default() + it.timeout,
                _ => {}
            }
            let id = exchange
                .id
                .get_or_insert_with(|| u64::from_be_bytes(random.draw(Purpose::Message)));
            self.tickets.insert(*id, *ticket);
            packer.add(Frame { id: *id, part: head });
        }
        // A sliver is not worth a content, and the next acknowledgement frees more.
        let free = self.allowance.saturating_sub(backlog.bytes);
        let mut free = if free < self.allowance / 4 { 0 } else { free };
        let mut large = self.exchanges.values().filter(|it| it.sendable() > SMALL).count();
        let mut is_full = false;
        for exchange in self.exchanges.values_mut() {
            let Some(id) = exchange.id.filter(|_| has_room(&packer)) else { continue };
            let mut size = exchange.sendable();
            if size > SMALL {
                is_full |= size > free / large;
                size = size.min(free / large);
                (free, large) = (free - size, large - 1);
            }
            exchange.send(now, size, window, &mut |part| packer.add(Frame { id, part }));
        }
        is_full
    }

    /// Keeps what a message may wait behind to about a second's worth.
    fn adapt_allowance(&mut self, now: Timestamp, backlog: &HttpBacklog) {
        let is_passed = |(end, _): &mut (u32, _)| backlog.acknowledged.wrapping_sub(*end) < 1 << 31;
        let Some((_, since)) = self.mark.take_if(is_passed) else { return };
        self.allowance = match now.since(since).as_millis() {
            ..500 => self.allowance * 2,
            1001.. => self.allowance / 2,
            _ => self.allowance,
        }
        .clamp(ALLOWANCE.0, ALLOWANCE.1);
    }

    /// No later than the contact's clock, if its last answer is younger than `age`.
    fn their_time(&self, now: Timestamp, age: Duration) -> Option<Timestamp> {
        let (theirs, at) = self.clock.filter(|(_, at)| (*at..*at + age).contains(&now))?;
        Some(theirs + now.since(at))
    }
}

/// Puts frames into contents, each of which the relay takes in one request.
struct Packer<'a> {
    contents: &'a mut Vec<Vec<Frame>>,
    /// The bytes in the last content, and in the outbox with all of them.
    filled: usize,
    bytes: usize,
}

impl Packer<'_> {
    fn add(&mut self, frame: Frame) {
        let size = frame.size();
        match self.contents.last_mut() {
            Some(last) if (1..CONTENT_BYTES).contains(&self.filled) && last.len() < MAX_FRAMES => {
                last.push(frame);
            }
            _ => {
                self.contents.push(vec![frame]);
                self.filled = 0;
            }
        }
        (self.filled, self.bytes) = (self.filled + size, self.bytes + size);
    }
}
