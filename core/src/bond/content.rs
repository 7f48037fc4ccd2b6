//! What the stream carries, and sending and accepting the application's part of it.

use zeroize::Zeroizing;

use super::Bond;
use super::recent::Entry;
use super::secrets::SecretCause;
use crate::artifact::Manifest;
use crate::crypto::{Digest, Purpose, Secret, aead, kdf};
use crate::engine::{Engine, Signal};
use crate::error::{ErrorCode, Result, ensure, within};
use crate::event::{DeliveryFailure, Event};
use crate::message::{Artifact, MAX_MESSAGE, MessageId, SendOptions, ThreadId};
use crate::packet::DepositToken;
use crate::sorted::SortedSet;
use crate::store::Kind;
use crate::stream::Room;
use crate::text::Untrusted;
use crate::wire::{Codec, Reader, codec};

const LONGEST_HEAD: usize = 34;
/// A key, a hash and a size.
const MANIFEST: usize = 72;
/// Its sender waits for the acknowledgement before it sends more.
const LARGE_HTTP: usize = 16 << 10;
/// In place of the hash of a chosen id's content.
const FORGOTTEN: [u8; 16] = [0; 16];

/// The head of a stream message. A body follows a message, an artifact and a layer's content.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    Message { id: MessageId, thread: Option<ThreadId> },
    Artifact { id: MessageId, thread: Option<ThreadId> },
    CloseThread { thread: ThreadId },
    Forked,
    Agreement,
    Negotiation,
    Delegation,
    DepositToken { token: DepositToken },
    File { id: MessageId, thread: Option<ThreadId> },
    FileWanted,
    Confirmation,
    Secret { cause: SecretCause },
    Link,
    Approvers,
    Http,
}

codec!(enum Content {
    0 => Message { id, thread },
    1 => Artifact { id, thread },
    2 => CloseThread { thread },
    3 => Forked,
    4 => Agreement,
    5 => Negotiation,
    6 => Delegation,
    7 => DepositToken { token },
    8 => File { id, thread },
    9 => FileWanted,
    10 => Confirmation,
    11 => Secret { cause },
    12 => Link,
    13 => Approvers,
    16 => Http,
});

/// Content that a layer above the bond reads.
#[derive(Clone, Copy)]
pub(crate) enum Layer {
    Agreement,
    Negotiation,
    Delegation,
    File { id: MessageId, thread: Option<ThreadId> },
    FileWanted,
    Confirmation,
    Link,
    Approvers,
    Http,
}

impl Content {
    /// The head and the body.
    pub fn split(content: &[u8]) -> Result<(Self, &[u8])> {
        let mut reader = Reader::new(content);
        Ok((reader.get()?, reader.rest()))
    }

    pub fn is_file(content: &[u8]) -> bool {
        matches!(Self::split(content), Ok((Self::File { .. }, _)))
    }

    pub fn is_for_a_layer(content: &[u8]) -> bool {
        matches!(
            Self::split(content),
            Ok((Self::Agreement | Self::Negotiation | Self::Delegation, _))
        )
    }

    pub fn id(content: &[u8]) -> Option<MessageId> {
        match Self::split(content) {
            Ok((
                Self::Message { id, .. } | Self::Artifact { id, .. } | Self::File { id, .. },
                _,
            )) => Some(id),
            _ => None,
        }
    }

    pub fn with(self, body: &[u8]) -> Vec<u8> {
        self.written(Vec::new(), body)
    }

    fn written(self, mut content: Vec<u8>, body: &[u8]) -> Vec<u8> {
        self.put(&mut content);
        content.extend_from_slice(body);
        content
    }
}

impl Bond {
    pub fn send_message(
        &mut self,
        engine: &mut Engine,
        body: &[u8],
        options: SendOptions,
    ) -> Result<MessageId> {
        within(body.len(), MAX_MESSAGE)?;
        self.send_named(engine, body, options, |id, thread| Content::Message { id, thread })
    }

    pub fn send_artifact(
        &mut self,
        engine: &mut Engine,
        manifest: &Manifest,
        options: SendOptions,
    ) -> Result<MessageId> {
        let mut body = Zeroizing::new(Vec::with_capacity(MANIFEST));
        manifest.put(&mut body);
        self.send_named(engine, &body, options, |id, thread| Content::Artifact { id, thread })
    }

    pub fn send_file(
        &mut self,
        engine: &mut Engine,
        id: MessageId,
        thread: Option<ThreadId>,
        offer: &[u8],
    ) -> Result<()> {
        self.check_place(thread)?;
        self.check_room(offer.len())?;
        self.send_on(engine, Layer::File { id, thread }, offer);
        Ok(())
    }

    pub fn close_thread(&mut self, engine: &mut Engine, thread: ThreadId) -> Result<()> {
        if self.check_thread(Some(thread)).is_ok() {
            self.check_room(0)?;
            self.mark_closed(engine, thread);
            self.queue(engine, Content::CloseThread { thread }.with(&[]));
        }
        Ok(())
    }

    /// The chosen ids whose messages have arrived, oldest first, each with its content's hash.
    pub(super) fn delivered_ids(&self) -> impl Iterator<Item = Entry> {
        let waiting = self.unacknowledged().filter_map(Content::id).map(|id| *id.as_bytes());
        let waiting: SortedSet<_> = waiting.collect();
        self.chosen_ids.iter().filter(move |(id, hash)| *hash != FORGOTTEN && !waiting.contains(id))
    }

    /// Lets a retry of this message be sent.
    pub(super) fn forget_chosen_id(&mut self, engine: &mut Engine, id: MessageId) {
        self.chosen_ids.replace(engine, Kind::ChosenId, self.number, (*id.as_bytes(), FORGOTTEN));
    }

    /// Refuses unless a call may add `size` bytes. Check this before changing anything.
    pub fn check_room(&self, size: usize) -> Result<()> {
        self.keys()?;
        self.check_is_contact()?;
        self.traffic.outbox.check_room(Room::Ordinary, size)
    }

    pub fn check_is_contact(&self) -> Result<()> {
        ensure(!self.is_link, ErrorCode::UNKNOWN_PEER)
    }

    /// Sends content of a layer above, from the outbox's reserve if need be.
    pub(super) fn send_on(&mut self, engine: &mut Engine, layer: Layer, body: &[u8]) {
        let head = match layer {
            Layer::Agreement => Content::Agreement,
            Layer::Negotiation => Content::Negotiation,
            Layer::Delegation => Content::Delegation,
            Layer::File { id, thread } => Content::File { id, thread },
            Layer::FileWanted => Content::FileWanted,
            Layer::Confirmation => Content::Confirmation,
            Layer::Link => Content::Link,
            Layer::Approvers => Content::Approvers,
            Layer::Http => Content::Http,
        };
        if self.traffic.outbox.check_room(Room::Reserve, body.len()).is_ok() {
            self.queue(engine, head.with(body));
        } else {
            let (peer, content) = (self.root(), head.with(body));
            // Agreements say which one it was.
            if !matches!(layer, Layer::Agreement) {
                engine.emit(Event::OutboxOverflowed { peer });
            }
            engine.signal(Signal::Refused { peer, content, reason: DeliveryFailure::OutboxFull });
        }
    }

    /// Takes `plain[start..]`, which is content in its turn. That of a layer above is handed back.
    pub fn accept<'a>(
        &mut self,
        engine: &mut Engine,
        plain: &'a mut Vec<u8>,
        start: usize,
    ) -> Result<Option<(Layer, &'a [u8])>> {
        let (peer, permissions) = (self.root(), self.permissions()?);
        let (head, body) = Content::split(plain.get(start..).unwrap_or_default())?;
        let start = plain.len() - body.len();
        if !matches!(head, Content::Forked | Content::Secret { .. }) {
            ensure(self.is_link == matches!(head, Content::Link), ErrorCode::NOT_PERMITTED)?;
        }
        let layer = |layer, plain: &'a Vec<u8>| Ok(plain.get(start..).map(|body| (layer, body)));
        let event = match head {
            Content::Message { id, thread } => {
                within(body.len(), MAX_MESSAGE)?;
                ensure(permissions.messages, ErrorCode::NOT_PERMITTED)?;
                self.check_place(thread)?;
                let body = Untrusted::tail(std::mem::take(plain), start);
                Event::Message { peer, id, thread, body }
            }
            Content::Artifact { id, thread } => {
                let manifest = Manifest::from_wire(body)?;
                ensure(permissions.artifacts, ErrorCode::NOT_PERMITTED)?;
                self.check_place(thread)?;
                let (hash, size, ticket) =
                    (manifest.hash(), manifest.size(), seal_ticket(engine, body));
                Event::Artifact { peer, id, thread, artifact: Artifact { hash, size, ticket } }
            }
            Content::CloseThread { thread } => {
                Reader::new(body).finish()?;
                if self.check_thread(Some(thread)).is_err() {
                    return Ok(None);
                }
                self.mark_closed(engine, thread);
                Event::ThreadClosed { peer, thread }
            }
            Content::Forked => {
                Reader::new(body).finish().map(|()| Event::Forked { peer, here: false })?
            }
            // Only wire version 1 queued this, and the frame that brought it had a newer token.
            Content::DepositToken { .. } => return Reader::new(body).finish().map(|()| None),
            Content::Secret { cause } => return self.on_secret(engine, cause, body).map(|()| None),
            Content::File { id, thread } => {
                ensure(permissions.artifacts, ErrorCode::NOT_PERMITTED)?;
                self.check_place(thread)?;
                return layer(Layer::File { id, thread }, plain);
            }
            Content::FileWanted => return layer(Layer::FileWanted, plain),
            Content::Confirmation => return layer(Layer::Confirmation, plain),
            Content::Link => return layer(Layer::Link, plain),
            Content::Approvers => return layer(Layer::Approvers, plain),
            Content::Http => {
                if 1 + body.len() >= LARGE_HTTP {
                    self.traffic.acks.hurry();
                }
                return layer(Layer::Http, plain);
            }
            Content::Agreement => return layer(Layer::Agreement, plain),
            Content::Negotiation => return layer(Layer::Negotiation, plain),
            Content::Delegation => return layer(Layer::Delegation, plain),
        };
        engine.emit(event);
        Ok(None)
    }

    fn send_named(
        &mut self,
        engine: &mut Engine,
        body: &[u8],
        SendOptions { id: chosen, thread }: SendOptions,
        head: fn(MessageId, Option<ThreadId>) -> Content,
    ) -> Result<MessageId> {
        let chosen =
            chosen.map(|id| (id, Digest::of_parts(&[&head(id, thread).to_wire(), body]).half()));
        if let Some((id, hash)) = chosen
            && let Some(earlier) = self.chosen_ids.get(id.as_bytes()).filter(|it| *it != FORGOTTEN)
        {
            return ensure(earlier == hash, ErrorCode::ID_REUSED).map(|()| id);
        }
        self.check_place(thread)?;
        self.traffic.outbox.check_room(Room::Ordinary, body.len())?;
        let id = match chosen {
            Some((id, hash)) => {
                self.chosen_ids.add(engine, Kind::ChosenId, self.number, (*id.as_bytes(), hash));
                id
            }
            None => MessageId::from_bytes(engine.random.draw(Purpose::Message)),
        };
        let buffer = engine.buffers.take(LONGEST_HEAD + body.len());
        self.queue(engine, head(id, thread).written(buffer, body));
        Ok(id)
    }

    /// Whether a message or artifact can go in this bond and thread.
    fn check_place(&self, thread: Option<ThreadId>) -> Result<()> {
        self.check_is_contact()?;
        ensure(!self.is_finishing(), ErrorCode::BOND_ENDED)?;
        self.check_thread(thread)
    }

    fn check_thread(&self, thread: Option<ThreadId>) -> Result<()> {
        let is_open =
            thread.is_none_or(|thread| self.closed_threads.get(thread.as_bytes()).is_none());
        ensure(is_open, ErrorCode::THREAD_CLOSED)
    }

    fn mark_closed(&mut self, engine: &mut Engine, thread: ThreadId) {
        self.closed_threads.add(
            engine,
            Kind::ClosedThread,
            self.number,
            (*thread.as_bytes(), [0; 16]),
        );
    }
}

/// Keeps an artifact's key out of the event that announces it.
fn seal_ticket(engine: &mut Engine, manifest: &[u8]) -> Vec<u8> {
    let nonce: aead::Nonce = engine.random.draw(Purpose::Store);
    let mut ticket = Vec::with_capacity(nonce.len() + manifest.len() + aead::TAG);
    ticket.extend(nonce.iter().chain(manifest));
    let key = kdf(&nonce, engine.own.local_key.bytes(), "ticket");
    aead::seal(key.bytes(), &nonce, &[], &mut ticket, nonce.len());
    ticket
}

pub(crate) fn open_ticket(engine: &Engine, ticket: &[u8]) -> Result<Manifest> {
    let mut reader = Reader::new(ticket);
    let nonce: aead::Nonce = reader.get()?;
    let sealed = reader.rest();
    let open =
        |key: &Secret| aead::open(kdf(&nonce, key.bytes(), "ticket").bytes(), &nonce, &[], sealed);
    let mut opened = open(&engine.own.local_key);
    for key in &engine.past.local_keys {
        opened = opened.or_else(|_| open(key));
    }
    Manifest::from_wire(&Zeroizing::new(opened?))
}
