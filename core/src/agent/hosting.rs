//! Calls about this host's own leaf.

use super::Agent;
use crate::audit::AuditAct;
use crate::crypto::SigningKey;
use crate::error::{ErrorCode, Result, ensure};
use crate::identity::{Chain, Succession};
use crate::time::Timestamp;

impl Agent {
    /// Switches to a newer leaf certificate and its fresh key, at the same address or another, and
    /// tells every contact. Questions go on waiting, and so do pairings unless the address is new.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, wallet, now);
    /// let (old, key): (_, SigningKey) = (alice.chain(), random());
    /// let chain = wallet.issue(now, key.public_key(), old.address(), Some(old.clone()))?;
    /// alice.renew(now, chain, key)?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn renew(&mut self, now: Timestamp, chain: Chain, key: SigningKey) -> Result<()> {
        self.call(now, |agent| {
            let engine = &mut agent.engine;
            let succession =
                engine.own.host.chain.pin().compare(&chain.pin()).map_err(|error| {
                    match error.code() {
                        ErrorCode::WRONG_ROOT => error,
                        code => code.because("issue it with this agent's chain as `previous`"),
                    }
                })?;
            ensure(chain.leaf_key() != engine.own.host.chain.leaf_key(), ErrorCode::KEY_REUSED)?;
            engine.own.host.check_leaf(now, &chain, &key)?;

            engine.log(&AuditAct::newer_leaf(&chain.pin(), succession));
            agent.pairings.on_renewed(engine, succession);
            let earlier = std::mem::replace(&mut engine.own.host.chain, chain);
            (engine.own.host.key, engine.own.warned_of_expiry) = (key, false);
            engine.save_own();
            // Nothing of theirs was cut while the earlier leaf was from the future.
            agent.pairings.rewind(engine);
            agent.bonds.iter_mut().for_each(|bond| bond.introduce_new_leaf(engine));
            if succession == Succession::Moved {
                engine.note_move(&earlier, true);
                // The relay that it leaves has seen the token.
                agent.rotate_deposit_token();
                agent.files.on_moved(&mut agent.engine);
            }
            agent.engine.watch_own_leaf();
            agent.resend();
            agent.each_profile(|it, lower| it.on_renewed(lower));
            agent.review_confirmations(true);
            agent.agreements.reassert(&mut agent.engine, &mut agent.bonds)
        })
    }
}
