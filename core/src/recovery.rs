//! An agent's calls about recovery phrases, as in `spec/recovery.md`.

use crate::agent::Agent;
use crate::bond::Ending;
use crate::engine::Dated;
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::Topic;
use crate::identity::{Commitment, RootId, Succession};
use crate::time::Timestamp;

/// What an agent knows of a person's recovery phrase, and of the roots that they have had.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecoveryStatus {
    /// When this agent first saw the phrase.
    pub since: Timestamp,
    /// When the same root showed another phrase, if it has. Pairing again settles which is theirs.
    pub contested_since: Option<Timestamp>,
    /// The roots that they had before this one. Older agreements and tasks name these.
    pub former: Vec<RootId>,
    /// The root that has taken this one's place, if one has.
    pub successor: Option<RootId>,
    /// What shows a verifier that the former roots are retired, and who may confirm for them.
    pub commitments: Vec<Commitment>,
}

impl Agent {
    /// Gives the agent its root's commitment to a recovery phrase, in place of any other. It shows
    /// that to every contact, at its next `tick` and in each later pairing.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, wallet, now);
    /// let phrase = RecoveryPhrase::new(seed());
    /// println!("Write this down: {phrase}");
    /// alice.add_commitment(now, wallet.commitment(&phrase, None)?)?;
    /// assert!(alice.recovery(alice.root()).is_some());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_commitment(&mut self, now: Timestamp, commitment: Commitment) -> Result<()> {
        self.call(now, |Self { engine, bonds, pairings, .. }| {
            ensure(commitment.root() == engine.root(), ErrorCode::WRONG_ROOT)?;
            if engine.own.host.commitment.as_ref() != Some(&commitment) {
                engine.trust_commitment(Dated { commitment, since: now });
                // No handshake that began without it may stand in for the one that shows it.
                pairings.on_renewed(engine, Succession::Renewed);
                for bond in bonds.iter_mut() {
                    bond.end_epochs(engine);
                    bond.schedule_handshake(engine);
                }
            }
            Ok(())
        })
    }

    /// What is known of the recovery phrase of a contact, or of this agent's own person. It is none
    /// if they have shown none.
    pub fn recovery(&self, root: RootId) -> Option<RecoveryStatus> {
        let all = &self.engine.commitments;
        let (pinned, former) = (all.get(root)?, all.former(root));
        let people = former.iter().chain([&root]).filter_map(|it| all.get(*it));
        let held: Vec<_> = people.flat_map(|it| it.all()).map(|it| &it.commitment).collect();
        // Backwards from the pin, so that a thief's line is left out.
        let (mut commitments, mut done) = (vec![pinned.trusted.commitment.clone()], 0);
        while let Some(later) = commitments.get(done).cloned() {
            for &it in &held {
                let is_its_origin = it.root() == later.root() && it.recovered_at().is_some();
                if (later.follows(it) || is_its_origin) && !commitments.contains(it) {
                    commitments.push(it.clone());
                }
            }
            done += 1;
        }
        Some(RecoveryStatus {
            since: pinned.trusted.since,
            contested_since: pinned.rival.as_ref().map(|rival| rival.since),
            former,
            successor: all.successor(root),
            commitments,
        })
    }

    /// Leaves whoever holds `former` with nothing, now that `peer` has its place.
    pub(crate) fn retire(&mut self, former: RootId, peer: RootId) {
        let Self { engine, bonds, pairings, .. } = self;
        if let Some(earlier) = bonds.get(former).ok().and_then(|bond| bond.last_permissions())
            && let Ok(bond) = bonds.open(peer)
            && let Ok(permissions) = bond.permissions()
        {
            bond.set_permissions(engine, permissions.narrowed(earlier));
        }
        pairings.on_succeeded(engine);
        engine.cancel_topic(Topic::Name, Some(former));
        engine.cancel_topic(Topic::Unblock, Some(former));
        if bonds.get(former).is_ok_and(|bond| bond.has_keys()) {
            // The bond ends even if a withdrawal cannot be signed.
            let _ = self.part_from(former);
        }
        if let Ok(bond) = self.bonds.get_mut(former) {
            bond.end(&mut self.engine, Ending::Silent);
        }
        self.agreements.drop_retired(&mut self.engine, &self.bonds, former);
    }
}
