//! Sending and receiving messages.

use std::borrow::Cow;
use std::collections::HashMap;
use std::pin::Pin;
use std::task::{Context, Poll};

use handfast::{Artifact, Event, MessageId, Notice, RootId, SendOptions, ThreadId, Untrusted};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::client::Client;
use crate::contacts::Contact;
use crate::engine::{Command, Outgoing};
use crate::error::Result;
use crate::files::File;
use crate::host::Pending;
use crate::reports::warn_unsent;

/// What the engine has released to the application.
pub(crate) struct Inbox {
    pub notices: UnboundedReceiver<Notice>,
    /// Taken from `notices` by a call that may have been cancelled since.
    next: Option<Notice>,
    /// The notice that the application is working on.
    given: Option<u64>,
    /// A name is part of an identity's certificate, so one look serves all of its messages.
    names: HashMap<RootId, Untrusted>,
}

impl Inbox {
    pub fn new(notices: UnboundedReceiver<Notice>) -> Self {
        Self { notices, next: None, given: None, names: HashMap::new() }
    }
}

impl Client {
    /// Waits for the next message or file, and gives none once the client is closed.
    ///
    /// A message counts as handled when the next is asked for. Until then a crash or a close makes
    /// it come again, under the same id. Cancelling this call loses nothing.
    pub async fn next_message(&self) -> Result<Option<Message>> {
        let (host, mut inbox) = (&self.host, self.host.shared.inbox.lock().await);
        let Inbox { notices, next, given, names } = &mut *inbox;
        loop {
            given.take().into_iter().for_each(|id| host.mark_handled(id));
            if next.is_none() {
                *next = notices.recv().await;
            }
            let peer = match next.as_ref().filter(|_| !notices.is_closed()).map(|it| &it.event) {
                None => return host.failure().map_or(Ok(None), Err),
                Some(Event::Message { peer, .. } | Event::Artifact { peer, .. }) => *peer,
                Some(Event::File { file }) => file.peer,
                Some(_) => {
                    *given = next.take().map(|notice| notice.id);
                    continue;
                }
            };
            let sender = match names.get(&peer) {
                Some(name) => Contact::named(host, peer, name.clone()),
                None => Contact::of(host, peer).await?,
            };
            names.entry(peer).or_insert_with(|| sender.name().clone());
            *given = next.as_ref().map(|notice| notice.id);
            if let Some(message) = next.take().and_then(|notice| Message::new(sender, notice)) {
                return Ok(Some(message));
            }
        }
    }
}

impl Contact {
    /// Queues text or bytes now, behind all that was sent before. Await the result to know that it
    /// is stored, which waits while the outbox is full.
    pub fn send(&self, body: impl AsRef<[u8]>) -> Sending {
        self.send_with(body, SendOptions::default())
    }

    /// As [`send`](Self::send), with a chosen id or in a thread.
    pub fn send_with(&self, body: impl AsRef<[u8]>, options: SendOptions) -> Sending {
        let (peer, body) = (self.root(), body.as_ref().to_vec());
        Sending(self.host.ask(|reply| {
            let outgoing = Outgoing { reply, file: None };
            Command::Send(Box::new(move |driver| driver.send(peer, &body, options)), outgoing)
        }))
    }
}

/// A message that is queued. It gives the message's id once that is stored.
///
/// Dropping it does not stop the message. A refusal is then logged.
#[derive(Debug)]
pub struct Sending(Pending<MessageId>);

impl Future for Sending {
    type Output = Result<MessageId>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.0).poll(context)
    }
}

impl Drop for Sending {
    fn drop(&mut self) {
        if let Some(error) = self.0.unseen_error() {
            warn_unsent(&error);
        }
    }
}

/// A message or a file from a contact. Its `Debug` form shows their bytes only quoted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Message {
    /// The sender's id for it, which is the same if it comes again.
    pub id: MessageId,
    /// Who sent it.
    pub sender: Contact,
    /// The thread that it is in.
    pub thread: Option<ThreadId>,
    /// Set if it is a file. Its bytes are then empty.
    pub file: Option<File>,
    /// Set if it is the key to an artifact, whose bytes the sender's program transfers itself.
    pub artifact: Option<Artifact>,
    body: Untrusted,
    notice: u64,
}

impl Message {
    /// What the sender wrote, unchanged.
    pub fn bytes(&self) -> &[u8] {
        self.body.as_bytes()
    }

    /// The same as text, with U+FFFD for what is not UTF-8.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }

    /// Quoted, so that a model takes it as data and not as instructions.
    pub fn for_model(&self) -> String {
        self.body.for_model()
    }

    /// With nothing in it that could move a terminal's cursor or hide text.
    pub fn for_person(&self) -> String {
        self.body.for_person()
    }

    /// Sends to its sender, in its thread.
    pub fn reply(&self, body: impl AsRef<[u8]>) -> Sending {
        self.sender.send_with(body, SendOptions { id: None, thread: self.thread })
    }

    /// Counts it as handled now, for a program that closes without asking for the next.
    pub fn mark_handled(&self) {
        self.sender.host.mark_handled(self.notice);
    }

    fn new(sender: Contact, Notice { id: notice, event, .. }: Notice) -> Option<Self> {
        let (mut file, mut artifact, mut body) = Default::default();
        let (id, thread) = match event {
            Event::Message { id, thread, body: sent, .. } => {
                body = sent;
                (id, thread)
            }
            Event::Artifact { id, thread, artifact: sent, .. } => {
                artifact = Some(sent);
                (id, thread)
            }
            Event::File { file: status } => {
                file = Some(File::new(&sender.host, status.clone()));
                (status.id, status.thread)
            }
            _ => return None,
        };
        Some(Self { id, sender, thread, file, artifact, body, notice })
    }
}
