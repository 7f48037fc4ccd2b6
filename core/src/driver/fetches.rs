//! Downloading files, a few parts ahead of the application.

use std::fmt;
use std::time::Duration;

use super::Answer;
use super::network::{Network, Purpose, parsed};
use super::retry::{Pause, Retry, Wake};
use crate::agent::Agent;
use crate::error::{Error, ErrorCode, Result};
use crate::event::{Event, Notice};
use crate::files::FileReader;
use crate::identity::RootId;
use crate::message::MessageId;
use crate::relay::read_relay_answer;
use crate::sorted::SortedMap;
use crate::time::Timestamp;

const PARTS_AHEAD: u32 = 4;
/// The sender hears of progress after this many parts, and then uploads more.
const PARTS_BETWEEN_REPORTS: u32 = 8;
/// After this long without the next part, the sender is told that its relay lacks it.
const MISSING_AFTER: Duration = Duration::from_secs(10);

/// The next bytes of a file.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileChunk {
    /// The sender's data, for a file or a parser.
    pub bytes: Vec<u8>,
    /// The file ends here, and all of it has matched its hash.
    pub is_last: bool,
}

#[derive(Default)]
pub(super) struct Fetches {
    all: SortedMap<u64, Fetch>,
    /// The notices of files that the application has taken, and would get again after a crash.
    unhandled: Vec<(u64, RootId, MessageId)>,
    /// The files that it has stored, and how many of those this turn has told their senders of.
    stored: Vec<(RootId, MessageId)>,
    told_stored: usize,
}

struct Fetch {
    peer: RootId,
    id: MessageId,
    reader: FileReader,
    parts: SortedMap<u32, Part>,
    retry: Retry,
    fault: Option<Error>,
    is_taken: bool,
    /// The last part that the sender was asked for, and what this turn asks for.
    told: Option<u32>,
    telling: Option<u32>,
    /// Runs from when the sender was last asked, while the next part is missing.
    patience: Option<Pause>,
}

enum Part {
    Asked { request: u64 },
    Arrived { sealed: Vec<u8> },
}

impl Fetches {
    pub fn add(&mut self, ticket: u64, peer: RootId, id: MessageId, reader: FileReader) {
        let (parts, retry, fault, is_taken, told, telling, patience) = Default::default();
        let fetch =
            Fetch { peer, id, reader, parts, retry, fault, is_taken, told, telling, patience };
        self.all.insert(ticket, fetch);
    }

    pub fn cancel(&mut self, network: &mut Network, ticket: u64) {
        // One that is whole must still tell its sender.
        if self.all.get(&ticket).is_some_and(|fetch| !fetch.is_taken) {
            for part in self.all.remove(&ticket).into_iter().flat_map(|it| it.parts.into_values()) {
                if let Part::Asked { request } = part {
                    network.abandon(request);
                }
            }
        }
    }

    pub fn take(&mut self, ticket: u64) -> Result<Option<FileChunk>> {
        let fetch = self.all.get_mut(&ticket).filter(|fetch| !fetch.is_taken);
        let unknown = || ErrorCode::INVALID_ARGUMENT.because("no download has this ticket");
        let chunk = fetch.ok_or_else(unknown)?.take();
        if chunk.is_err() {
            self.all.remove(&ticket);
        }
        chunk
    }

    pub fn on_notice(&mut self, notice: &Notice) {
        if let Event::File { file } = &notice.event {
            self.unhandled.push((notice.id, file.peer, file.id));
        }
    }

    pub fn on_handled(&mut self, notice: u64) {
        let handled = self.unhandled.extract_if(.., |(id, ..)| *id == notice);
        self.stored.extend(handled.map(|(_, peer, id)| (peer, id)));
    }

    pub fn on_stored(&mut self, peer: RootId, id: MessageId) {
        if self.unhandled.iter().all(|it| (it.1, it.2) != (peer, id)) {
            self.stored.push((peer, id));
        }
    }

    pub fn apply(&mut self, now: Timestamp, agent: &mut Agent) {
        for fetch in self.all.values_mut().filter(|fetch| fetch.fault.is_none()) {
            let (peer, id, next) = (fetch.peer, fetch.id, fetch.reader.opened());
            // One question at a time, so that a sleeping sender's mailbox stays small.
            let is_missing = fetch.patience.is_some_and(|patience| patience.is_over(now))
                && agent.contact(peer).is_ok_and(|contact| contact.unacknowledged == 0);
            fetch.telling = None;
            let result = if fetch.has_news() || is_missing {
                agent.want_file(now, peer, id, next).map(|()| fetch.telling = Some(next))
            } else {
                agent.files.check_fetchable(peer, id)
            };
            fetch.fault = result.err().filter(|error| error.code() != ErrorCode::OUTBOX_FULL);
        }
        for &(peer, id) in &self.stored {
            // A sender who is not told keeps its copy until the file expires.
            let _ =
                agent.call(now, |it| it.files.tell_stored(&mut it.engine, &mut it.bonds, peer, id));
        }
        self.told_stored = self.stored.len();
    }

    pub fn confirm(&mut self) {
        self.stored.drain(..std::mem::take(&mut self.told_stored));
        self.all.retain(|_, fetch| {
            if let Some(told) = fetch.telling.take() {
                (fetch.told, fetch.patience) = (Some(told), None);
            }
            !fetch.is_taken || fetch.has_news() && fetch.fault.is_none()
        });
    }

    pub fn start(&mut self, network: &mut Network, wake: &mut Wake, agent: &mut Agent) {
        for (ticket, fetch) in self.all.iter_mut().filter(|(_, fetch)| fetch.fault.is_none()) {
            fetch.fault = fetch.start(*ticket, network, wake, agent).err();
        }
    }

    pub fn on_answer(
        &mut self,
        now: Timestamp,
        network: &mut Network,
        ticket: u64,
        part: u32,
        answer: Answer<'_>,
    ) {
        let Some(fetch) = self.all.get_mut(&ticket) else { return };
        fetch.parts.remove(&part);
        match parsed(answer, |body| read_relay_answer(200, body).ok()?.artifact) {
            Ok(sealed) => {
                fetch.parts.insert(part, Part::Arrived { sealed });
                fetch.retry.clear();
                fetch.patience = None;
            }
            Err(failure) if failure.error.code() == ErrorCode::UNKNOWN_ARTIFACT => {
                fetch.retry.note(now, network, failure);
                let patience = MISSING_AFTER.max(fetch.retry.failing_for(now));
                fetch.patience.get_or_insert(Pause::new(now, patience));
            }
            Err(failure) if failure.may_pass() => fetch.retry.note(now, network, failure),
            Err(failure) => fetch.fault = Some(failure.error),
        }
    }

    pub fn has_told_all(&self) -> bool {
        self.stored.is_empty() && self.all.values().all(|fetch| !fetch.is_taken)
    }
}

impl Fetch {
    fn take(&mut self) -> Result<Option<FileChunk>> {
        let next = self.reader.opened();
        let bytes = match self.parts.get(&next) {
            Some(Part::Arrived { sealed }) => self.reader.push(sealed)?,
            _ if self.reader.next_part().is_none() => Vec::new(),
            _ => return self.fault.take().map_or(Ok(None), Err),
        };
        self.parts.remove(&next);
        self.is_taken = self.reader.next_part().is_none();
        Ok(Some(FileChunk { bytes, is_last: self.is_taken }))
    }

    fn has_news(&self) -> bool {
        let next = self.reader.opened();
        let step = if self.is_taken { 1 } else { PARTS_BETWEEN_REPORTS };
        self.told.is_none_or(|told| next >= told + step)
    }

    fn start(
        &mut self,
        ticket: u64,
        network: &mut Network,
        wake: &mut Wake,
        agent: &mut Agent,
    ) -> Result<()> {
        if self.has_news() && agent.bonds.open(self.peer)?.check_room(0).is_ok() {
            wake.at(wake.now);
        }
        self.patience.into_iter().for_each(|patience| _ = wake.after(patience));
        let is_asking = self.parts.values().any(|part| matches!(part, Part::Asked { .. }));
        let at_once = match self.retry.is_clear() {
            true => PARTS_AHEAD,
            false => u32::from(!is_asking && self.retry.is_due(wake)),
        };
        let next = self.reader.opened();
        let lacking: Vec<_> = (next..next + PARTS_AHEAD)
            .filter(|part| !self.parts.contains_key(part))
            .filter_map(|part| Some((part, self.reader.part(part)?)))
            .collect();
        for (part, hash) in lacking.into_iter().take(at_once as usize) {
            let (relay, http) = match agent.download(self.peer, hash) {
                // The sender's new address waits for the person.
                Err(error) if error.code() == ErrorCode::NOT_PERMITTED => return Ok(()),
                request => request?,
            };
            let purpose = Purpose::Download { ticket, part };
            let request = network.start(agent, purpose, &relay, http, Duration::ZERO);
            self.parts.insert(part, Part::Asked { request });
        }
        Ok(())
    }
}

impl fmt::Debug for FileChunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FileChunk({} bytes)", self.bytes.len())
    }
}
