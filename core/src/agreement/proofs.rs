//! Carrying the proof of a confirmed approval to parties who are not its signer's contacts.

use super::message::Message;
use super::{Agreement, Agreements};
use crate::archive::{Matter, context_name};
use crate::bond::Bonds;
use crate::confirmations::Confirmations;
use crate::consent::Terms;
use crate::consent::confirmation::ListedApproval;
use crate::consent::confirmed::{About, Share};
use crate::consent::tree::Tree;
use crate::crypto::Digest;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::RootId;
use crate::wire::codec;

pub(super) struct Proof {
    context: String,
    version: u64,
    signer: RootId,
    hash: Digest,
    confirmation: String,
    path: Vec<Digest>,
}

codec!(Proof { context, version, signer, hash, confirmation, path });

impl Proof {
    fn new(
        terms: &Terms,
        signer: RootId,
        hash: Digest,
        share: &Share,
        entry: Digest,
    ) -> Option<Self> {
        let (context, version) = (terms.context.clone(), terms.version);
        let (confirmation, path) = (share.confirmation.clone(), share.path_of(entry)?);
        Some(Self { context, version, signer, hash, confirmation, path })
    }
}

impl Agreement {
    /// Those that are held for `signer`'s approvals in the records.
    pub(super) fn proofs_of(
        &self,
        signer: RootId,
        confirmations: &Confirmations,
    ) -> impl Iterator<Item = Proof> {
        self.signed_for(signer).filter_map(move |(file, statements)| {
            let consent = file.terms.subject(&file.content).ok()?.id().ok()?;
            let about = About::Approval { consent };
            let hash = about.hash(statements.first()?);
            let share = confirmations.share_with(signer, about, about.entry(hash))?;
            Proof::new(&file.terms, signer, hash, share, about.entry(hash))
        })
    }
}

impl Agreements {
    /// Sends the proof of this person's approval, if some party cannot be sent its share.
    pub fn send_proof(
        &self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        &ListedApproval { ref terms, ref content, hash }: &ListedApproval,
        shares: &[(RootId, Share)],
    ) -> Option<()> {
        let signer = engine.root();
        let agreement =
            self.get(&terms.context).ok().filter(|it| it.has_stranger(signer, bonds))?;
        let entry =
            About::Approval { consent: terms.subject(content).ok()?.id().ok()? }.entry(hash);
        let (_, share) = shares.iter().find(|(_, share)| share.has(entry))?;
        let proof = Proof::new(terms, signer, hash, share, entry)?;
        Message::Proof(proof).send(engine, bonds, signer, &agreement.neighbours(signer));
        Some(())
    }

    pub(super) fn on_proof(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        confirmations: &mut Confirmations,
        peer: RootId,
        proof: Proof,
        body: &[u8],
    ) -> Result<()> {
        if engine.hold_for_archive(context_name(&proof.context), peer, Matter::Agreement, body)? {
            return Ok(());
        }
        let (agreement, signer) = (self.among(peer, &proof.context)?, proof.signer);
        ensure(agreement.draft.terms.roots.contains(&signer), ErrorCode::NOT_A_PARTY)?;
        let (terms, content) = agreement.matter(proof.version)?;
        let entry = About::Approval { consent: terms.subject(&content)?.id()? }.entry(proof.hash);
        let (confirmation, path) = (proof.confirmation.clone(), proof.path.clone());
        let share = Share { confirmation, entries: Tree::new(vec![entry]), path };
        if confirmations.take(engine, (signer, signer), share)? {
            Message::Proof(proof).send(engine, bonds, peer, &agreement.neighbours(peer));
        }
        Ok(())
    }
}
