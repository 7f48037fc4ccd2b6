//! Among three or more, what a record needs from parties who are not this person's contacts.

use super::message::Message;
use super::{Agreement, Agreements};
use crate::archive::{Matter, context_name};
use crate::bond::Bonds;
use crate::confirmations::Confirmations;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{RootCertificate, RootId};

impl Agreements {
    pub(super) fn on_name(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        peer: RootId,
        (context, certificate): (&str, &[u8]),
        body: &[u8],
    ) -> Result<()> {
        let certificate = RootCertificate::from_der(certificate)?;
        if engine.hold_for_archive(context_name(context), peer, Matter::Agreement, body)? {
            return Ok(());
        }
        // It may be for a proposal that was refused, or for a copy that could not be taken.
        let Ok(agreement) = self.among(peer, context) else { return Ok(()) };
        ensure(agreement.draft.terms.roots.contains(&certificate.root()), ErrorCode::NOT_A_PARTY)?;
        agreement.take_name(engine, bonds, peer, &certificate);
        Ok(())
    }
}

impl Agreement {
    /// The certificate by which this party was introduced.
    pub fn name_of(&self, root: RootId) -> Option<RootCertificate> {
        let (_, certificate) = self.draft.names.iter().find(|(named, _)| *named == root)?;
        RootCertificate::from_der(certificate).ok()
    }

    /// Whether some party can hear from this person only through another.
    pub(super) fn has_stranger(&self, own: RootId, bonds: &Bonds) -> bool {
        let roots = &self.draft.terms.roots;
        roots.len() > 2 && roots.iter().any(|root| *root != own && !bonds.is_open(*root))
    }

    /// Keeps a party's name and passes it on, if it is news.
    pub(super) fn take_name(
        &mut self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        from: RootId,
        certificate: &RootCertificate,
    ) {
        let (root, names) = (certificate.root(), &mut self.draft.names);
        if let Err(place) = names.binary_search_by_key(&root, |(named, _)| *named) {
            names.insert(place, (root, certificate.der().into()));
            self.save_draft(engine);
            self.name_message(certificate.der()).send(engine, bonds, from, &self.neighbours(from));
        }
    }

    /// No digest shows names and proofs, so they go with each answer to a page. Gives their size.
    pub(super) fn repeat_for_strangers(
        &self,
        engine: &mut Engine,
        bonds: &mut Bonds,
        confirmations: &Confirmations,
        peer: RootId,
    ) -> usize {
        let mut size = 0;
        for (root, certificate) in self.draft.names.iter().filter(|(root, _)| *root != peer) {
            let proofs = self.proofs_of(*root, confirmations).map(Message::Proof);
            for message in [self.name_message(certificate)].into_iter().chain(proofs) {
                size += message.send(engine, bonds, peer, &[peer]);
            }
        }
        size
    }

    fn name_message(&self, certificate: &[u8]) -> Message {
        Message::Name { context: self.context().into(), certificate: certificate.into() }
    }
}
