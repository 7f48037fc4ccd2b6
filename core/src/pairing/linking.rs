//! Keeping the pairings that link a device apart from those that make a contact.

use super::PairingId;
use crate::approver::{ApproverKey, Decree, LINK_SCOPE};
use crate::bond::Bonds;
use crate::document::FromField;
use crate::engine::Engine;
use crate::error::{ErrorCode, Result, ensure};
use crate::handshake::Proposal;
use crate::identity::RootId;
use crate::wallet::Question;

/// Refuses to turn a contact into a link, or a link into a contact.
pub(super) fn check_kind(
    engine: &Engine,
    bonds: &Bonds,
    peer: RootId,
    proposal: &Proposal,
) -> Result<()> {
    let is_for_a_link = proposal.scope == LINK_SCOPE;
    ensure(bonds.get(peer).is_err() || engine.is_link(peer) == is_for_a_link, ErrorCode::NOT_A_LINK)
}

/// For the side that made the code or the invite: what to ask the root, if this links a device.
pub(super) fn question(
    engine: &Engine,
    bonds: &Bonds,
    pairing: PairingId,
    peer: RootId,
    proposal: &Proposal,
) -> Result<Option<Question>> {
    check_kind(engine, bonds, peer, proposal)?;
    let is_expected = engine.approvers.expected.contains(pairing.as_bytes());
    ensure(is_expected == (proposal.scope == LINK_SCOPE), ErrorCode::NOT_A_LINK)?;
    let key = is_expected.then(|| ApproverKey::from_field(&proposal.note)).transpose();
    Ok(key
        .map_err(|_| ErrorCode::NOT_A_LINK)?
        .map(|key| engine.ask_root_to(Decree::Certify { key, device: peer })))
}
