//! What the application asks of the driver. Each call that starts something needs a turn after it,
//! and gives a ticket by which to ask, after any later turn, how it went.

use super::chores::Chore;
use super::sends::Content;
use super::{Driver, FileChunk, OfferedCode};
use crate::agent::Agent;
use crate::approving::ApproverStatus;
use crate::error::{ErrorCode, Result, ensure, within};
use crate::event::Notice;
use crate::files::{FileOptions, FileWriter, SealedFile};
use crate::gate::{ItemId, Prompt, Topic};
use crate::identity::RootId;
use crate::message::{MAX_MESSAGE, MessageId, SendOptions};
use crate::pairing::{PairingId, PairingStatus};
use crate::task::Work;
use crate::time::Timestamp;

impl Driver {
    /// Queues a message behind the earlier ones to `peer`. It waits there while the outbox is full.
    pub fn send(&mut self, peer: RootId, body: &[u8], options: SendOptions) -> Result<u64> {
        within(body.len(), MAX_MESSAGE)?;
        let ticket = self.next_ticket();
        self.sends.add(ticket, peer, Content::Message { body: body.to_vec(), options });
        Ok(ticket)
    }

    /// As [`send`](Self::send), for a finished file whose parts the host has stored. If it is
    /// refused, delete them.
    pub fn send_file(
        &mut self,
        peer: RootId,
        writer: &FileWriter,
        name: &str,
        options: FileOptions,
    ) -> Result<u64> {
        let (file, ticket) = (SealedFile::new(writer, name, options)?, self.next_ticket());
        self.sends.add(ticket, peer, Content::File(file));
        Ok(ticket)
    }

    /// The id of a message or file that is stored, or why it was refused. Ask once for each ticket
    /// in the agenda's `sent`.
    pub fn take_sent(&mut self, ticket: u64) -> Result<MessageId> {
        self.sends.take(ticket)
    }

    /// The next message or file, in order. After a crash it comes again unless it was marked.
    pub fn next_notice(&mut self) -> Option<Notice> {
        self.inbox.next_notice().inspect(|notice| self.fetches.on_notice(notice))
    }

    /// Lets the next turn drop a notice from the store. If it is of a file that has been fetched,
    /// the file counts as stored.
    pub fn mark_handled(&mut self, id: u64) {
        self.fetches.on_handled(id);
        self.chores.add(Chore::MarkHandled { id });
    }

    /// The next question for the person. Each comes once, also if it waited before this process
    /// began. Answer with the agent's `approve` or `decline`, or leave it for later.
    pub fn next_prompt(&mut self) -> Option<Prompt> {
        self.inbox.next_prompt()
    }

    /// Lets a question that was left for later come again.
    pub fn ask_again(&mut self, item: ItemId) {
        self.inbox.ask_again(item);
    }

    /// Lets all come again that the person could still answer: what they left for later, a contact's
    /// new address or a list of approvers that they declined, and a proposal for which there was no room at the gate.
    pub fn review(&mut self, now: Timestamp, agent: &mut Agent) -> Result<()> {
        agent.call(now, |agent| {
            let contexts = agent.agreements().into_iter().map(|status| status.context);
            #[cfg(feature = "negotiation")]
            let contexts = contexts.chain(agent.negotiations().into_iter().filter_map(|id| {
                let status = agent.negotiation(id).ok()?;
                (status.state == crate::status::NegotiationState::Ratifying)
                    .then_some(status.context)
            }));
            let mut unasked: Vec<_> = contexts.collect();
            if agent.engine.waiting().all(|item| item.operation.topic != Topic::Approvers) {
                agent.ask_for_list()?;
            }
            let Agent { engine, bonds, agreements, .. } = agent;
            for item in engine.waiting() {
                self.inbox.ask_again(item.id);
                if item.operation.topic == Topic::Consent {
                    let asked = agreements.about(&item.operation)?.status().context;
                    unasked.retain(|context| *context != asked);
                }
            }
            // Asking is refused for one that needs nothing more from this person.
            unasked.iter().for_each(|context| _ = agreements.ask(engine, context));
            bonds.iter_mut().for_each(|bond| bond.ask_unless_asking(engine));
            Ok(())
        })
    }

    /// The next task to start that needs this capability. Each comes once, in one process.
    pub fn next_work(&mut self, capability: &str) -> Option<Work> {
        self.inbox.next_work(capability)
    }

    /// Takes a channel at the relay, and makes a pairing code on it.
    pub fn ask_for_code(&mut self) -> u64 {
        let ticket = self.next_ticket();
        self.codes.add(ticket);
        ticket
    }

    /// The code, once it is stored. It refuses if the relay has been out of reach for five seconds.
    pub fn take_code(&mut self, now: Timestamp, ticket: u64) -> Result<Option<OfferedCode>> {
        self.codes.take(now, ticket, self.mailbox.check(now))
    }

    /// As the agent's `pairing_outcome`. It also refuses with `code_spent` once a code was used by
    /// someone who then fell silent, as happens when they mistype it.
    pub fn pairing_outcome(
        &mut self,
        now: Timestamp,
        agent: &Agent,
        pairing: PairingId,
    ) -> Result<Option<RootId>> {
        self.codes.check_not_spent(now, pairing)?;
        agent.pairing_outcome(pairing)
    }

    /// The approver that one of these pairings has linked, or none while a device may still come. If
    /// one has failed or all have run out, and no device is on its way, it refuses with the reason.
    pub fn approver_outcome(
        &mut self,
        now: Timestamp,
        agent: &Agent,
        pairings: &[PairingId],
    ) -> Result<Option<ApproverStatus>> {
        let (mut outcome, mut is_open) = (Ok(()), false);
        for &pairing in pairings {
            match self.pairing_outcome(now, agent, pairing) {
                Ok(Some(device)) => {
                    return Ok(agent
                        .approvers()
                        .into_iter()
                        .rfind(|it| it.certificate.device == device));
                }
                Ok(None) => is_open = true,
                Err(error) if error.code() == ErrorCode::PAIRING_EXPIRED => {}
                Err(error) => outcome = Err(error),
            }
        }
        let is_coming = |it: &PairingStatus| it.peer.is_some() && pairings.contains(&it.id);
        match agent.pairings().iter().any(is_coming) {
            true => Ok(None),
            false => outcome.and(ensure(is_open, ErrorCode::PAIRING_EXPIRED).map(|()| None)),
        }
    }

    /// Starts to download a file that `peer` sent. It waits for a sender who is away.
    pub fn fetch_file(&mut self, agent: &Agent, peer: RootId, id: MessageId) -> Result<u64> {
        let (reader, ticket) = (agent.open_file(peer, id)?, self.next_ticket());
        self.fetches.add(ticket, peer, id, reader);
        Ok(ticket)
    }

    /// The file's next bytes, if they have come. Take a turn after each, to fetch more. Discard
    /// them all if a later call refuses.
    pub fn take_chunk(&mut self, ticket: u64) -> Result<Option<FileChunk>> {
        self.fetches.take(ticket)
    }

    /// Says that a fetched file is safely stored, so that its sender can drop its copy. If the file's
    /// notice is not yet handled, that waits for `mark_handled`.
    pub fn mark_stored(&mut self, peer: RootId, id: MessageId) {
        self.fetches.on_stored(peer, id);
    }

    /// Stops a download, the asking for a code, or the serving of a share. For an exchange with a
    /// service it hangs up, unless the response is whole. A ticket that has ended is ignored.
    pub fn cancel(&mut self, ticket: u64) {
        #[cfg(feature = "bridge")]
        self.bridging.cancel(ticket);
        self.codes.cancel(ticket);
        self.fetches.cancel(&mut self.network, ticket);
    }

    /// Reads the mailbox to its end now, as the first turns do by themselves.
    pub fn catch_up(&mut self) {
        self.mailbox.catch_up(&mut self.network);
    }

    /// Whether the mailbox has been read to its end since the start or `catch_up`. It refuses if the
    /// relay has been out of reach for five seconds, or will not open the mailbox.
    pub fn has_caught_up(&self, now: Timestamp) -> Result<bool> {
        self.mailbox.check(now).map(|()| self.mailbox.has_caught_up())
    }

    /// For an agent that is never stored: polls only until the relay has opened the mailbox, so that
    /// no mail is deleted. Ask after each turn. It refuses as `has_caught_up` does.
    pub fn try_mailbox(&mut self, now: Timestamp) -> Result<bool> {
        self.finish();
        self.mailbox.check(now).map(|()| self.mailbox.is_open())
    }
}
