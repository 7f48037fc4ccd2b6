//! The side that sent the reply and reads the finish.

use zeroize::Zeroizing;

use super::party::Claimed;
use super::schedule::Schedule;
use super::session::Side;
use super::{Host, Peer, Profiles, Proposal, Session};
use crate::crypto::Digest;
use crate::error::{ErrorCode, Result, ensure};
use crate::packet::PacketKind;
use crate::time::Timestamp;
use crate::wire::{Reader, codec};

/// A reply that waits for its finish.
pub struct Responder {
    finish_handle: [u8; 16],
    schedule: Schedule,
    in_bond: bool,
}

codec!(Responder { finish_handle, schedule, in_bond });

impl Responder {
    pub(super) fn new(schedule: Schedule, in_bond: bool) -> Self {
        Self { finish_handle: schedule.finish_handle(), schedule, in_bond }
    }

    /// What the finish will start with.
    pub fn finish_handle(&self) -> [u8; 16] {
        self.finish_handle
    }

    /// Checks a finish. In a bond, `known` is the peer, whose root it must be under.
    pub fn finish(
        &self,
        now: Timestamp,
        host: &Host,
        known: Option<&Peer>,
        packet: &[u8],
    ) -> Result<Session> {
        let mut reader = PacketKind::Finish.read(packet)?;
        ensure(reader.get::<[u8; 16]>()? == self.finish_handle, ErrorCode::UNKNOWN_HANDSHAKE)?;
        let body = Zeroizing::new(self.schedule.open("finish", packet, reader.rest())?);

        let mut reader = Reader::new(&body);
        let claimed = Claimed::read(&mut reader, known)?;
        let profiles: Profiles = reader.get()?;
        let proposal = if self.in_bond { Proposal::default() } else { reader.get()? };
        proposal.check()?;
        let mask = self.in_bond.then(|| reader.get()).transpose()?;
        let fingerprint: Digest = reader.get()?;
        let commitment = claimed.commitment(&mut reader)?;
        let peer = claimed.prove("initiator", self.schedule.transcript(), &body, reader)?.admit(
            now,
            host,
            known.map(|known| known.pin.root),
        )?;
        let shared = host.profiles.built().shared_with(&profiles)?;
        let own = self
            .schedule
            .fingerprint([peer.pin.root, host.chain.root()], [&profiles, &host.profiles.built()]);
        ensure(fingerprint == own, ErrorCode::FINGERPRINT_MISMATCH)?;

        let (role, schedule) = (Side::Responder, self.schedule.after(&body));
        Ok(Session {
            peer,
            commitment,
            profiles: shared,
            proposal,
            fingerprint,
            mask,
            role,
            schedule,
        })
    }
}
