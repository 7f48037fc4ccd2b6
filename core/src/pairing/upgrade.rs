//! Pairings that were stored under wire version 1.

use super::Pairings;
use super::attempt::{Deciding, Origin, OwnAnswer, Stage};
use crate::bond::Bonds;
use crate::crypto::{Digest, Purpose};
use crate::engine::Engine;
use crate::error::Result;
use crate::event::PairingFailure;
use crate::handshake::{Claim, Verdict};
use crate::wire::{Reader, codec};

enum OriginalAnswer {
    Asked,
    Ignored,
    Approved { verdict: Vec<u8> },
}

codec!(enum OriginalAnswer { 0 => Asked, 1 => Ignored, 2 => Approved { verdict } });

/// Leaves out the packets that it kept, which no peer now reads.
pub(super) fn read_deciding(reader: &mut Reader<'_>) -> Result<Stage> {
    let (newcomer, keys) = (reader.get()?, reader.get()?);
    reader.get::<Option<Vec<u8>>>()?;
    let own = match reader.get()? {
        OriginalAnswer::Asked => OwnAnswer::Asked,
        OriginalAnswer::Ignored => OwnAnswer::Ignored,
        OriginalAnswer::Approved { .. } => OwnAnswer::Approved { round: [0; 16] },
    };
    let heard = reader.get::<Option<_>>()?.map(|mask| Verdict::Ok(Claim::new(mask)));
    let (finish, question, sent, follows_bond) = (None, Digest::of(&[]), None, false);
    let deciding = Deciding {
        newcomer,
        keys,
        finish,
        question,
        own,
        sent,
        heard,
        follows_bond,
        names_bond: false,
    };
    Ok(Stage::Deciding(Box::new(deciding)))
}

impl Pairings {
    /// Ends the handshakes that were under way, which had spent no invite. A pairing that waits for
    /// a person goes on, since an invite that it used up is erased and cannot be given back.
    pub(super) fn upgrade(&mut self, engine: &mut Engine, bonds: &Bonds) {
        for id in self.ids(&|_| true) {
            let Some(mut attempt) = self.take(engine, &|attempt| attempt.id == id) else {
                continue;
            };
            let Stage::Deciding(deciding) = &mut attempt.stage else {
                self.fail(engine, attempt, PairingFailure::Cancelled);
                continue;
            };
            let peer = deciding.newcomer.peer.pin.root;
            deciding.question = id;
            if let OwnAnswer::Approved { round } = &mut deciding.own {
                *round = engine.random.draw(Purpose::Gate);
                attempt.answer(engine, Verdict::Ok, bonds.held(peer));
            } else if let Origin::Guest { invite: Some(invite), .. } = attempt.origin {
                self.refund_invite(engine, invite);
            }
            (attempt.number, attempt.predates_leaf) = (self.next_number(), true);
            attempt.restart_clock(engine.now);
            let operation = attempt.operation();
            self.put(engine, attempt);
            self.update_question(engine, &operation);
        }
    }
}
