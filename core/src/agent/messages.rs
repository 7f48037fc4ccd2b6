//! Calls for sending.

use super::Agent;
use crate::artifact::{ArtifactReader, ArtifactWriter};
use crate::bond::open_ticket;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::message::{Artifact, MessageId, SendOptions, ThreadId};
use crate::time::Timestamp;

impl Agent {
    /// Sends up to 1 MiB. It arrives exactly once and in order, or is reported as undelivered.
    /// With 1,024 messages or 16 MiB unacknowledged, this refuses with `outbox_full`.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// alice.send(now, bob.root(), b"Lunch at noon?")?;
    /// let [Event::Message { body, .. }] = &settle(&mut alice, &mut bob)[..] else { panic!() };
    /// assert_eq!(body.for_person(), "Lunch at noon?");
    /// # Ok::<(), Error>(())
    /// ```
    pub fn send(&mut self, now: Timestamp, peer: RootId, body: &[u8]) -> Result<MessageId> {
        self.send_with(now, peer, body, SendOptions::default())
    }

    /// As [`send`](Self::send), with a chosen id or in a thread.
    pub fn send_with(
        &mut self,
        now: Timestamp,
        peer: RootId,
        body: &[u8],
        options: SendOptions,
    ) -> Result<MessageId> {
        self.call(now, |agent| {
            agent.bonds.open(peer)?.send_message(&mut agent.engine, body, options)
        })
    }

    /// Sends a contact the key to a finished artifact. Your program transfers the encrypted bytes
    /// separately, such as through the relay.
    pub fn send_artifact(
        &mut self,
        now: Timestamp,
        peer: RootId,
        writer: &ArtifactWriter,
        options: SendOptions,
    ) -> Result<MessageId> {
        self.call(now, |agent| {
            agent.bonds.open(peer)?.send_artifact(&mut agent.engine, &writer.manifest()?, options)
        })
    }

    /// A reader for the sealed bytes of an artifact that this agent was sent.
    pub fn open_artifact(&self, artifact: &Artifact) -> Result<ArtifactReader> {
        let manifest = open_ticket(&self.engine, &artifact.ticket)?;
        ensure(
            (manifest.hash(), manifest.size()) == (artifact.hash, artifact.size),
            ErrorCode::BAD_TAG,
        )?;
        Ok(ArtifactReader::new(manifest))
    }

    /// Closes a thread for both sides. Closing it again does nothing.
    pub fn close_thread(&mut self, now: Timestamp, peer: RootId, thread: ThreadId) -> Result<()> {
        self.call(now, |agent| agent.bonds.open(peer)?.close_thread(&mut agent.engine, thread))
    }
}
