//! Calls about this host's own leaf.

use std::time::Duration;

use super::Agent;
use crate::audit::AuditAct;
use crate::crypto::SigningKey;
use crate::engine::Timer;
use crate::error::{ErrorCode, Result, ensure};
use crate::event::Event;
use crate::handshake::Host;
use crate::identity::{Chain, Succession};
use crate::time::{DAY, Timestamp};

const NOTICE: Duration = DAY.saturating_mul(30);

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
            check_leaf(now, &engine.own.host, &chain, &key)?;

            engine.log(&AuditAct::newer_leaf(&chain.pin(), succession));
            agent.pairings.on_renewed(engine, succession);
            let earlier = std::mem::replace(&mut engine.own.host.chain, chain);
            (engine.own.host.key, engine.own.warned_of_expiry) = (key, false);
            engine.save_own();
            agent.bonds.iter_mut().for_each(|bond| bond.introduce_new_leaf(engine));
            if succession == Succession::Moved {
                engine.note_move(&earlier, true);
                // The relay that it leaves has seen the token.
                agent.rotate_deposit_token();
                agent.files.on_moved(&mut agent.engine);
            }
            agent.watch_own_leaf();
            agent.resend();
            agent.each_profile(|it, lower| it.on_renewed(lower));
            agent.agreements.reassert(&mut agent.engine, &mut agent.bonds)
        })
    }

    /// Sets the timer for the leaf's next warning. One that a wrong clock caused must not use up
    /// the real one.
    pub(super) fn watch_own_leaf(&mut self) {
        let engine = &mut self.engine;
        let (now, chain) = (engine.now, &engine.own.host.chain);
        let (start, end) = (chain.not_before(), chain.not_after().as_millis());
        let notice = Timestamp::from_millis(end.saturating_sub(NOTICE.as_millis() as u64));
        if engine.own.warned_of_expiry && (start..notice).contains(&now) {
            engine.own.warned_of_expiry = false;
            engine.save_own();
        }
        let due = match (engine.own.warned_of_expiry, now < start) {
            (false, is_early) => Some(if is_early { now } else { notice }),
            (true, is_early) => is_early.then_some(start),
        };
        engine.timers.set(Timer::OwnLeaf, due);
    }

    pub(super) fn warn_about_leaf(&mut self) {
        let (chain, engine) = (self.chain(), &mut self.engine);
        let warning = if engine.now < chain.not_before() {
            (!engine.own.warned_of_expiry).then(|| Event::LeafNotStarted { at: chain.not_before() })
        } else {
            let is_ending = engine.now + NOTICE >= chain.not_after();
            is_ending.then(|| Event::LeafExpiring { at: chain.not_after() })
        };
        if let Some(warning) = warning {
            engine.own.warned_of_expiry = true;
            engine.save_own();
            engine.emit(warning);
        }
        self.watch_own_leaf();
    }
}

pub(super) fn check_leaf(
    now: Timestamp,
    host: &Host,
    chain: &Chain,
    key: &SigningKey,
) -> Result<()> {
    check_key(chain, key)?;
    chain.check_time(now)?;
    host.reach.check(chain.address(), chain.address())
}

pub(crate) fn check_key(chain: &Chain, key: &SigningKey) -> Result<()> {
    if key.public_key() == chain.leaf_key() {
        return Ok(());
    }
    Err(ErrorCode::INVALID_ARGUMENT
        .because("give the private key that the chain's leaf was issued for"))
}
