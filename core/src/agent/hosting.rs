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
            let succession = engine.own.host.chain.pin().compare(&chain.pin())?;
            ensure(chain.leaf_key() != engine.own.host.chain.leaf_key(), ErrorCode::KEY_REUSED)?;
            check_leaf(now, &engine.own.host, &chain, &key)?;

            engine.log(&AuditAct::newer_leaf(&chain.pin(), succession));
            agent.pairings.on_renewed(engine, succession);
            (engine.own.host.chain, engine.own.host.key, engine.own.warned_of_expiry) =
                (chain, key, false);
            engine.save_own();
            agent.bonds.iter_mut().for_each(|bond| bond.introduce_new_leaf(engine));
            agent.watch_own_leaf();
            agent.resend();
            if succession == Succession::Moved {
                // The relay that it leaves has seen the token.
                agent.rotate_deposit_token();
                agent.files.on_moved(&mut agent.engine);
            }
            agent.each_profile(|it, lower| it.on_renewed(lower));
            agent.agreements.reassert(&mut agent.engine, &mut agent.bonds)
        })
    }

    /// Exports the contacts as a contact book, to pass to `from_book` on a new host. The book holds
    /// no key that signs or reads a message, but it names every contact, so keep it private.
    pub fn export_book(&self) -> Vec<u8> {
        self.bonds.export(&self.engine)
    }

    pub(super) fn watch_own_leaf(&mut self) {
        let own = &self.engine.own;
        let due = own.host.chain.not_after().as_millis().saturating_sub(NOTICE.as_millis() as u64);
        self.engine
            .timers
            .set(Timer::OwnLeaf, (!own.warned_of_expiry).then_some(Timestamp::from_millis(due)));
    }

    pub(super) fn warn_of_expiry(&mut self) {
        self.engine.own.warned_of_expiry = true;
        self.engine.save_own();
        self.engine.emit(Event::LeafExpiring { at: self.engine.own.host.chain.not_after() });
    }

    /// A warning that a wrong clock caused must not use up the real one.
    pub(super) fn rewind_own_leaf(&mut self) {
        let own = &mut self.engine.own;
        if own.warned_of_expiry && self.engine.now + NOTICE < own.host.chain.not_after() {
            own.warned_of_expiry = false;
            self.engine.save_own();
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
    if key.public_key() != chain.leaf_key() {
        return Err(ErrorCode::INVALID_ARGUMENT
            .because("give the private key that the chain's leaf was issued for"));
    }
    chain.check_time(now)?;
    host.reach.check(chain.address(), chain.address())
}
