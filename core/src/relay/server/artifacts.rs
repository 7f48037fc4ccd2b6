//! Sealed artifacts, kept by hash in their sender's mailbox.

use std::net::IpAddr;

use super::Transaction;
use super::sources::AnonymousUse;
use super::tables::{Cleanup, Key, Mailbox};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::grant::HttpRequest;
use crate::relay::{MailboxName, RelayAnswer};
use crate::text::Untrusted;

impl Transaction<'_> {
    pub fn upload(&mut self, name: MailboxName, hash: Digest, request: &HttpRequest) -> Result<()> {
        let (mut mailbox, sealed) = (self.owned(name)?, &request.body);
        ensure(Digest::of(sealed) == hash, ErrorCode::ARTIFACT_HASH)?;
        if self.tables.has(Key::Artifact { name, hash })? {
            return Ok(());
        }
        mailbox.used.artifacts.add(
            sealed.len(),
            self.limits.artifacts,
            ErrorCode::ARTIFACTS_FULL,
        )?;
        self.take_space(sealed.len(), false)?;
        self.tables.put(Key::Mailbox { name }, &mailbox);
        self.tables.put(Key::Artifact { name, hash }, &Untrusted::new(sealed.clone()));
        self.keep_artifact(name, hash);
        Ok(())
    }

    /// Schedules its end, where a deletion can find that again.
    pub fn keep_artifact(&mut self, name: MailboxName, hash: Digest) {
        self.schedule(self.limits.retention, Cleanup::DropArtifact { name, hash });
        self.tables.put(Key::ArtifactEnd { name, hash }, &(self.now + self.limits.retention));
    }

    pub fn download(
        &mut self,
        source: IpAddr,
        name: MailboxName,
        hash: Digest,
        token: Option<Digest>,
    ) -> Result<RelayAnswer> {
        let mailbox = self.tables.get::<Mailbox>(Key::Mailbox { name })?;
        if mailbox.is_none_or(|mailbox| Some(mailbox.token_hash) != token) {
            self.charge(source, AnonymousUse::Visit)?;
        }
        let sealed = self.tables.get::<Untrusted>(Key::Artifact { name, hash })?;
        let artifact = Some(sealed.ok_or(ErrorCode::UNKNOWN_ARTIFACT)?.into_bytes());
        Ok(RelayAnswer { artifact, ..RelayAnswer::default() })
    }

    pub fn delete_artifact(
        &mut self,
        name: MailboxName,
        hash: Digest,
        request: &HttpRequest,
    ) -> Result<()> {
        self.owned(name)?;
        ensure(request.body.is_empty(), ErrorCode::MALFORMED)?;
        self.drop_artifact(name, hash)
    }

    pub fn drop_artifact(&mut self, name: MailboxName, hash: Digest) -> Result<()> {
        let Some(sealed) = self.tables.get::<Untrusted>(Key::Artifact { name, hash })? else {
            return Ok(());
        };
        let mailbox = self.tables.get::<Mailbox>(Key::Mailbox { name })?;
        let mut mailbox = mailbox.ok_or(ErrorCode::STORE_DAMAGED)?;
        mailbox.used.artifacts.remove(sealed.as_bytes().len());
        self.tables.put(Key::Mailbox { name }, &mailbox);
        self.tables.delete(Key::Artifact { name, hash });
        if let Some(at) = self.tables.get(Key::ArtifactEnd { name, hash })? {
            self.tables.delete(Key::Due { at, cleanup: Cleanup::DropArtifact { name, hash } });
            self.tables.delete(Key::ArtifactEnd { name, hash });
        }
        self.free_space(sealed.as_bytes().len())
    }
}
