//! What an agent keeps from its earlier hosts and addresses, and the records that pass between them.

use super::{Engine, Timer};
use crate::crypto::Secret;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::identity::{Address, Chain};
use crate::sorted::SortedMap;
use crate::store::{COUNT_LIMIT, Kind, OpenedRecord, Record, RecordKey};
use crate::time::{DAY, Timestamp};
use crate::wire::{Codec, codec};

#[derive(Default)]
pub(crate) struct Past {
    /// The earlier hosts' local keys, oldest first. The first still names records, and each opens
    /// the tickets that it sealed.
    pub local_keys: Vec<Secret>,
    /// The rank of the leaf that this host started with. What earlier leaves signed is hearsay.
    pub first_rank: Timestamp,
    /// The last address that the agent left, and when.
    pub left: Option<(Address, Timestamp)>,
    /// When the deposit token will be replaced.
    pub token_ends_at: Option<Timestamp>,
    /// Whether hellos carry it until then.
    pub shares_token: bool,
    /// Whether a client has given this state to another host, so that no driver may run here.
    pub is_handed_over: bool,
}

codec!(Past { local_keys, first_rank, left, token_ends_at, shares_token, is_handed_over });

impl Engine {
    /// Notes that contacts last knew this agent by `earlier`, and hold no token that is still good.
    pub fn note_move(&mut self, earlier: &Chain, shares_token: bool) {
        if earlier.address() != self.own.host.chain.address() {
            self.past.left = Some((earlier.address().clone(), self.now));
        }
        self.past.shares_token = shares_token;
        self.end_token_at(shares_token.then(|| self.now + DAY));
    }

    /// Has the token replaced within a day, so that no contact can make that happen more often.
    pub fn retire_deposit_token(&mut self) {
        self.end_token_at(self.past.token_ends_at.or(Some(self.now + DAY)));
    }

    pub fn end_token_at(&mut self, end: Option<Timestamp>) {
        self.past.token_ends_at = end;
        self.past.shares_token &= end.is_some();
        self.timers.set(Timer::DepositToken, end);
        if let Some(journal) = &mut self.journal {
            journal.put(&mut self.random, Kind::Past.only(), &|out| self.past.put(out));
        }
    }

    /// After a load or a step back of the clock, no more than the day is left.
    pub fn rewind_token_end(&mut self) {
        match self.past.token_ends_at {
            Some(end) if end > self.now + DAY => self.end_token_at(Some(self.now + DAY)),
            end => self.timers.set(Timer::DepositToken, end),
        }
    }

    /// The records that move, in order, and the next event's id. `stored` is what this engine was
    /// loaded from, and it is of no further use.
    pub fn pack(&mut self, stored: Vec<Record>) -> Result<(Vec<OpenedRecord>, u64)> {
        self.past.local_keys.push(self.own.local_key.clone());
        self.past.is_handed_over = false;
        self.end_token_at(None);
        let journal = self.journal.as_mut().ok_or(ErrorCode::NO_STORE)?;
        let stored = stored.into_iter().map(|record| (record.key, Some(record.value)));
        let changes =
            journal.batch(&mut self.random, 0).changes.into_iter().map(|it| (it.key, it.value));
        let mut latest = SortedMap::new();
        for (name, value) in stored.chain(changes) {
            // The load has passed, so only the head has no kind.
            if let Some(key) = RecordKey::parse(&name).ok().filter(|key| key.moves()) {
                latest.insert(key, value.map(|value| Record { key: name, value }));
            }
        }
        let mut records = Vec::with_capacity(latest.len());
        for (key, record) in latest.into_iter().filter_map(|(key, it)| Some((key, it?))) {
            let plain = journal.open(&record)?;
            if key.kind != Kind::Event || !is_about_this_host(&plain) {
                records.push((key, plain));
            }
        }
        Ok((records, self.inbox.next))
    }

    /// Has a new agent's first batch replace a store that is at `revision` and holds these keys.
    pub fn replace_store(&mut self, revision: u64, stale: Vec<RecordKey>) {
        if let Some(journal) = &mut self.journal {
            journal.replace(revision, stale);
        }
    }

    /// Stores another host's records as this one's. Loading them is the caller's part.
    pub fn unpack(&mut self, records: &[OpenedRecord], next_event: u64) -> Result<()> {
        let fits = |(key, _): &OpenedRecord| {
            key.moves()
                && key.is_well_numbered()
                && (key.kind != Kind::Event || key.number() < next_event)
        };
        let is_sorted = records.is_sorted_by(|a, b| a.0 < b.0);
        let is_sound = next_event < COUNT_LIMIT / 2 && is_sorted && records.iter().all(fits);
        ensure(is_sound, ErrorCode::MALFORMED)?;
        self.inbox.next = next_event;
        if let Some(journal) = &mut self.journal {
            for (key, plain) in records {
                journal.put(&mut self.random, *key, &|out| out.extend_from_slice(plain));
            }
        }
        Ok(())
    }
}

fn is_about_this_host(stored_event: &[u8]) -> bool {
    use Event::{ApprovalNeeded, LeafExpiring, LeafNotStarted, MailboxChanged, Replaced};
    <(u32, Event)>::from_wire(stored_event).is_ok_and(|(_, event)| {
        matches!(
            event,
            ApprovalNeeded { .. }
                | MailboxChanged { .. }
                | LeafExpiring { .. }
                | LeafNotStarted { .. }
                | Replaced { .. }
        )
    })
}
