//! Credential handles: what the work holds in place of a secret.

use std::time::Duration;

use crate::crypto::{Digest, Purpose, Random, Seed};
use crate::error::{ErrorCode, Result, ensure};
use crate::id::secret_hex;
use crate::locator::{OutboundUrl, check_outbound_url, covers};
use crate::task::TaskTerms;
use crate::text::UntrustedText;
use crate::time::{MINUTE, Timestamp};
use crate::wire::codec;

const MAX_LIFETIME: Duration = MINUTE.saturating_mul(15);
const MAX_HANDLES: usize = 64;

/// One task's credential handles, for a host with no agent. The host's proxy keeps the secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CredentialTable {
    upstreams: Vec<UntrustedText>,
    deadline: Timestamp,
    ended: bool,
    handles: Vec<IssuedCredential>,
}

codec!(CredentialTable { upstreams, deadline, ended, handles });

/// Permission to attach one upstream service's secret to one request. Do not follow a redirect with
/// it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment {
    /// Whose secret to attach.
    pub upstream: String,
    /// Where to send the request.
    pub target: OutboundUrl,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct IssuedCredential {
    /// Only the hash is kept, so comparing it leaks nothing of the handle.
    hash: Digest,
    upstream: String,
    /// Zero once it was seen to have passed, so that a clock that steps back revives nothing.
    expires_at: Timestamp,
}

codec!(IssuedCredential { hash, upstream, expires_at });

impl CredentialTable {
    /// An empty table for the task with these terms.
    pub fn new(terms: &TaskTerms) -> Self {
        let (upstreams, deadline) = (terms.upstreams.clone(), terms.deadline);
        Self { upstreams, deadline, ended: false, handles: Vec::new() }
    }

    /// A handle for one of the terms' upstreams, to give to the work. It lasts 15 minutes at most.
    pub fn issue(
        &mut self,
        now: Timestamp,
        seed: Seed,
        upstream: &str,
        lifetime: Duration,
    ) -> Result<String> {
        self.add(now, Random::new(seed, &[]).draw(Purpose::Document), upstream, lifetime)
    }

    /// Says which secret, if any, to attach to the work's request for `url`.
    ///
    /// Choose the table by the connection on which the request came. Never trust the request to
    /// name its task.
    pub fn check(&mut self, now: Timestamp, handle: &str, url: &str) -> Result<Attachment> {
        ensure(!self.ended, ErrorCode::TASK_NOT_RUNNING)?;
        let hash = Digest::of(handle.as_bytes());
        let issued = self.handles.iter_mut().find(|issued| issued.hash == hash);
        let IssuedCredential { upstream, expires_at, .. } =
            issued.ok_or(ErrorCode::UNKNOWN_HANDLE)?;
        if *expires_at <= now {
            *expires_at = Timestamp::default();
            return Err(ErrorCode::HANDLE_EXPIRED.into());
        }
        let target = check_outbound_url(url)?;
        let path = target.url.split('?').next().unwrap_or_default();
        let under = covers(upstream.strip_suffix('/').unwrap_or(upstream), path);
        ensure(under, ErrorCode::WRONG_UPSTREAM)?;
        Ok(Attachment { upstream: upstream.clone(), target })
    }

    /// Makes every handle stop working, permanently. Call it when the task ends.
    pub fn end(&mut self) {
        self.ended = true;
        self.handles.clear();
    }

    pub(crate) fn add(
        &mut self,
        now: Timestamp,
        random: [u8; 32],
        upstream: &str,
        lifetime: Duration,
    ) -> Result<String> {
        ensure(!self.ended, ErrorCode::TASK_NOT_RUNNING)?;
        ensure(now < self.deadline, ErrorCode::TASK_EXPIRED)?;
        ensure(self.upstreams.iter().any(|allowed| allowed == upstream), ErrorCode::NOT_GRANTED)?;
        if !(Duration::from_millis(1)..=MAX_LIFETIME).contains(&lifetime) {
            return Err(ErrorCode::INVALID_ARGUMENT
                .because("a credential handle must last from 1 ms to 15 minutes"));
        }
        self.handles.retain(|issued| now < issued.expires_at);
        if self.handles.len() >= MAX_HANDLES {
            return Err(ErrorCode::TABLE_FULL.over(MAX_HANDLES));
        }
        let handle = secret_hex("hfh_", &random);
        let (hash, expires_at) = (Digest::of(handle.as_bytes()), self.deadline.min(now + lifetime));
        self.handles.push(IssuedCredential { hash, upstream: upstream.into(), expires_at });
        Ok(handle)
    }
}
