//! Judging what a host signed: by the root's confirmation if it has one, or else by its leaf.

use base64ct::{Base64UrlUnpadded, Encoding};

use super::retired::Retirements;
use super::tree::{Tree, climb};
use super::{Approval, Kept, host};
use crate::crypto::Digest;
use crate::document::jws::Unverified;
use crate::error::{Error, ErrorCode, Result, ensure};
use crate::identity::{Chain, Pin, RootId};
use crate::time::Timestamp;
use crate::wire::codec;

pub(super) const CONFIRMATION: &str = "handfast-confirmation+jws";
const MAX_PATH: usize = 32;

/// What a wallet shows of a document. Its entry binds this, so it cannot pass for anything else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum About {
    Approval { consent: Digest },
    Contract { worker: RootId },
    Receipt { requester: RootId },
    Checkpoint { signer: RootId },
    Withdrawal { consent: Digest },
}

codec!(enum About {
    0 => Approval { consent },
    1 => Contract { worker },
    2 => Receipt { requester },
    3 => Checkpoint { signer },
    4 => Withdrawal { consent },
});

impl About {
    /// Anyone can turn a passkey's ECDSA signature into another, so an approver's is left out.
    pub fn hash(self, document: &str) -> Digest {
        let is_statement = matches!(self, Self::Approval { .. } | Self::Withdrawal { .. });
        let unsigned =
            document.rsplit_once('.').filter(|_| is_statement && Kept(document).is_by_approver());
        Digest::of(unsigned.map_or(document, |it| it.0).as_bytes())
    }

    pub fn entry(self, hash: Digest) -> Digest {
        let (kind, about) = match &self {
            Self::Approval { consent } => (0, consent.as_bytes()),
            Self::Contract { worker } => (1, worker.as_bytes()),
            Self::Receipt { requester } => (2, requester.as_bytes()),
            Self::Checkpoint { signer } => (3, signer.as_bytes()),
            Self::Withdrawal { consent } => (4, consent.as_bytes()),
        };
        Digest::of_parts(&[&[0, kind], about, hash.as_bytes()])
    }
}

/// A signed document, and the proof that may follow it.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub document: &'a str,
    pub proof: Option<&'a str>,
}

impl<'a> Evidence<'a> {
    pub fn split(text: &'a str) -> Self {
        match text.split_once('~') {
            Some((document, proof)) => Self { document, proof: Some(proof) },
            None => Self { document: text, proof: None },
        }
    }

    /// Refuses unless the root has confirmed the document, or the leaf that signed it is current.
    /// Gives the root that confirmed it, if one did.
    pub fn check(
        self,
        now: Timestamp,
        chain: &Chain,
        about: About,
        known: &[Pin],
    ) -> Result<Option<RootId>> {
        if self.proof.is_some() {
            return self.check_proof(chain.root(), about);
        }
        host::check_current(now, chain, known).map(|()| None).map_err(|error| match error.code() {
            ErrorCode::LEAF_EXPIRED => unconfirmed(chain.root(), "has expired"),
            ErrorCode::LEAF_SUPERSEDED => unconfirmed(chain.root(), "has been replaced"),
            _ => error,
        })
    }

    /// The same for the `approval` that the document holds, which a person may have signed.
    pub fn check_approval(
        self,
        now: Timestamp,
        approval: &Approval,
        known: &[Pin],
        retirements: &Retirements,
    ) -> Result<()> {
        let about = || approval.subject.id().map(|consent| About::Approval { consent });
        let Approval { root, chain, certificate, .. } = approval;
        let confirmer = match (chain, certificate) {
            (Some(chain), _) => self.check(now, chain, about()?, known)?,
            (_, Some(_)) => self.check_proof(*root, about()?)?,
            _ if self.proof.is_none() => None,
            _ => self.check_roots_proof(*root, about()?)?,
        };
        retirements.check(*root, certificate.as_ref(), confirmer)
    }

    /// The same as `check_proof` for what a root signed itself, which only a successor confirms.
    pub fn check_roots_proof(self, root: RootId, about: About) -> Result<Option<RootId>> {
        let confirmer = self.check_proof(root, about).ok().filter(|it| *it != Some(root));
        Ok(confirmer.ok_or(ErrorCode::MALFORMED)?)
    }

    /// Checks the proof, if there is one, and gives the root that confirmed the document. That is
    /// `signer`, or one under which they have recovered.
    pub fn check_proof(self, signer: RootId, about: About) -> Result<Option<RootId>> {
        let Some(proof) = self.proof else { return Ok(None) };
        let damaged = || ErrorCode::MALFORMED.because("the proof after `~` is damaged");
        let (confirmation, path) = proof.split_once('~').ok_or_else(damaged)?;
        let mut bytes = [0; 32 * MAX_PATH];
        let bytes = Base64UrlUnpadded::decode(path, &mut bytes).map_err(|_| damaged())?;
        let (path, []) = bytes.as_chunks::<32>() else { return Err(damaged()) };
        let path: Vec<_> = path.iter().copied().map(Digest::from_bytes).collect();
        check_top(confirmation, signer, climb(about.entry(about.hash(self.document)), &path))
            .map(Some)
    }
}

/// The part of a confirmation that concerns one person, from which each of their proofs is made.
pub(crate) struct Share {
    pub confirmation: String,
    pub entries: Tree,
    /// From the top of `entries` to that of the whole tree.
    pub path: Vec<Digest>,
}

codec!(Share { confirmation, entries, path });

impl Share {
    /// Refuses unless `signer` confirmed these entries, and each has a proof that a verifier takes.
    pub fn check(&self, signer: RootId) -> Result<()> {
        let top = self.entries.top().ok_or(ErrorCode::MALFORMED)?;
        ensure(self.entries.height() + self.path.len() <= MAX_PATH, ErrorCode::MALFORMED)?;
        check_top(&self.confirmation, signer, climb(top, &self.path)).map(drop)
    }

    pub fn has(&self, entry: Digest) -> bool {
        self.entries.hashes().binary_search(&entry).is_ok()
    }

    /// The document with its proof, if `entry` is one of these.
    pub fn prove(&self, document: &str, entry: Digest) -> Option<String> {
        let path: Vec<u8> = self.path_of(entry)?.iter().flat_map(|it| *it.as_bytes()).collect();
        let path = Base64UrlUnpadded::encode_string(&path);
        Some(format!("{document}~{}~{path}", self.confirmation))
    }

    /// From `entry` to the top of the whole tree.
    pub fn path_of(&self, entry: Digest) -> Option<Vec<Digest>> {
        let mut path = self.entries.path(entry)?;
        path.extend(&self.path);
        Some(path)
    }
}

fn check_top(confirmation: &str, signer: RootId, top: Digest) -> Result<RootId> {
    let mut jws = Unverified::parse(confirmation, &[CONFIRMATION])?;
    let (root, tree): (RootId, Digest) = (jws.claims.get("iss")?, jws.claims.get("tree")?);
    jws.claims.get::<Timestamp>("at")?;
    let lineage = host::take_lineage(&mut jws.claims)?;
    jws.verify(&root.public_key())?;
    ensure(lineage.is_of(signer, root), ErrorCode::WRONG_ROOT)?;
    ensure(tree == top, ErrorCode::WRONG_CONFIRMATION).map(|()| root)
}

pub(super) fn unconfirmed(signer: RootId, ending: &str) -> Error {
    let reason = format!("a host of {signer} signed it, and that host's leaf {ending}");
    Error::from(ErrorCode::UNCONFIRMED).with(|details| details.reason = Some(reason))
}
