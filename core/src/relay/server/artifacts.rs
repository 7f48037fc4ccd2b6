//! Sealed artifacts, kept by hash in their sender's mailbox.

use std::net::IpAddr;

use super::Transaction;
use super::sources::AnonymousUse;
use super::tables::{Cleanup, Kept, Key, Mailbox};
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
        self.keep_artifact(name, hash, sealed.len());
        Ok(())
    }

    /// Schedules its end, where a deletion can find that again.
    pub fn keep_artifact(&mut self, name: MailboxName, hash: Digest, size: usize) {
        self.schedule(self.limits.retention, Cleanup::DropArtifact { name, hash });
        let kept = Kept { until: self.now + self.limits.retention, size: size as u32 };
        self.tables.put(Key::ArtifactKept { name, hash }, &kept);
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
        let kept = self.kept(name, hash)?;
        self.owned(name)?;
        ensure(request.body.is_empty(), ErrorCode::MALFORMED)?;
        self.drop_artifact(name, hash, kept)
    }

    /// Read it before the mailbox. A store that fetches in rounds then has it by the time that it
    /// has the mailbox, and is never asked for the artifact itself.
    pub fn kept(&self, name: MailboxName, hash: Digest) -> Result<Option<Kept>> {
        self.tables.get(Key::ArtifactKept { name, hash })
    }

    /// None if there is no such artifact.
    pub fn artifact_size(
        &self,
        name: MailboxName,
        hash: Digest,
        kept: Option<Kept>,
    ) -> Result<Option<usize>> {
        if let Some(kept) = kept {
            return Ok(Some(kept.size as usize));
        }
        let sealed = self.tables.get::<Untrusted>(Key::Artifact { name, hash })?;
        Ok(sealed.map(|sealed| sealed.as_bytes().len()))
    }

    pub fn drop_artifact(
        &mut self,
        name: MailboxName,
        hash: Digest,
        kept: Option<Kept>,
    ) -> Result<()> {
        let Some(mut mailbox) = self.tables.get::<Mailbox>(Key::Mailbox { name })? else {
            return ensure(kept.is_none(), ErrorCode::STORE_DAMAGED);
        };
        let Some(size) = self.artifact_size(name, hash, kept)? else { return Ok(()) };
        mailbox.used.artifacts.remove(size);
        self.tables.put(Key::Mailbox { name }, &mailbox);
        self.tables.delete(Key::Artifact { name, hash });
        if let Some(Kept { until: at, .. }) = kept {
            self.tables.delete(Key::Due { at, cleanup: Cleanup::DropArtifact { name, hash } });
            self.tables.delete(Key::ArtifactKept { name, hash });
        }
        self.free_space(size)
    }
}
