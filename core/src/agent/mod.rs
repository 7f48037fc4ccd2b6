//! The agent: routes calls and packets to the layers below, and owns the timers and the commit.

mod audit;
mod commit;
mod contacts;
#[cfg(feature = "delegation")]
mod delegation;
mod gate;
mod hosting;
mod mailbox;
mod messages;
#[cfg(feature = "negotiation")]
mod negotiations;
mod pairing;
mod routing;
mod start;

use std::fmt;

pub use start::Options;

use crate::agreement::Agreements;
use crate::bond::Bonds;
#[cfg(feature = "bridge")]
use crate::bridge::Bridge;
use crate::confirmations::Confirmations;
#[cfg(feature = "delegation")]
use crate::delegation::Delegation;
use crate::engine::{Engine, Signal, Timer};
use crate::error::{ErrorCode, Result};
use crate::files::Files;
use crate::gate::Topic;
use crate::identity::{Chain, RootId};
use crate::link::Device;
#[cfg(feature = "negotiation")]
use crate::negotiation::Negotiations;
use crate::pairing::Pairings;
#[cfg(not(feature = "bridge"))]
use crate::profile::absent::NoBridge as Bridge;
#[cfg(not(feature = "delegation"))]
use crate::profile::absent::NoDelegation as Delegation;
#[cfg(not(feature = "negotiation"))]
use crate::profile::absent::NoNegotiations as Negotiations;
use crate::profile::{LowerLayers, Profile};
use crate::time::Timestamp;

/// The end of the year 9999. A later time is surely in the wrong unit.
const LATEST: Timestamp = Timestamp::from_secs(253_402_300_799);
/// Keeps one call short, however many bonds are due.
const TIMERS_PER_TICK: usize = 1024;

/// One person's agent on one host.
///
/// It does no I/O. After every call, failed ones too, [`commit`](Self::commit) (or, with no store,
/// [`flush`](Self::flush)) and carry out the [`Output`](crate::Output).
///
/// # The examples
///
/// In the methods' examples, `alice` and `bob` are agents with stores, and `wallet` is Alice's.
/// `commit` stores an agent's changes and gives its output, and `records` reads its store. `settle`
/// stands in for both hosts and both people: it carries packets and approves every prompt until all
/// is quiet, and gives the events of both agents.
pub struct Agent {
    pub(crate) engine: Engine,
    pub(crate) bonds: Bonds,
    pub(crate) pairings: Pairings,
    pub(crate) files: Files,
    pub(crate) agreements: Agreements,
    pub(crate) confirmations: Confirmations,
    pub(crate) device: Device,
    pub(crate) negotiations: Negotiations,
    pub(crate) delegation: Delegation,
    pub(crate) bridge: Bridge,
    /// The latest time seen since the clock last stepped back.
    latest: Timestamp,
    /// Until a loaded agent is started, whether its store is of this wire version.
    pub(crate) unstarted: Option<bool>,
}

impl Agent {
    /// The id of the person that this agent acts for.
    pub fn root(&self) -> RootId {
        self.engine.root()
    }

    /// Its current certificates.
    pub fn chain(&self) -> Chain {
        self.engine.own.host.chain.clone()
    }

    /// Does whatever is due: resends packets, and expires prompts and codes. Call it at the last
    /// output's deadline, after passing any waiting packets to `receive`.
    ///
    /// ```
    /// # testkit::scene!(bonded: alice, bob, now);
    /// alice.send(now, bob.root(), b"hello")?;
    /// let lost = commit(&mut alice);
    /// alice.tick(lost.deadline.unwrap())?;
    /// assert!(!commit(&mut alice).packets.is_empty());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn tick(&mut self, now: Timestamp) -> Result<()> {
        self.call(now, |agent| {
            agent.resend();
            Ok(())
        })
    }

    /// Every call that takes the time: first records what has expired, and last lets the upper
    /// layers follow what the lower ones did.
    pub(crate) fn call<T>(
        &mut self,
        now: Timestamp,
        call: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.advance(now)?;
        self.engine.random.begin_call();
        let result = call(self);
        self.end_call();
        result
    }

    fn end_call(&mut self) {
        self.follow_signals();
        if self.engine.archive.is_due {
            self.tend_archive();
        }
        if self.engine.are_devices_behind {
            self.update_devices();
        }
        self.engine.end_call();
    }

    fn advance(&mut self, now: Timestamp) -> Result<()> {
        check_clock(now)?;
        self.engine.now = now;
        self.start();
        // Small steps back add up, so they are measured from the latest time seen.
        if now + crate::time::MINUTE < self.latest {
            self.rewind();
        }
        self.latest = self.latest.max(now);
        while let Some(timer) = self.engine.timers.take_expiry(now) {
            self.fire(timer);
            self.follow_signals();
        }
        Ok(())
    }

    fn resend(&mut self) {
        for _ in 0..TIMERS_PER_TICK {
            let Some(timer) = self.engine.timers.take_resend(self.engine.now) else { break };
            self.fire(timer);
        }
    }

    /// Prompts and pairings end each other, so each expires only what was `due`, in turn.
    fn fire(&mut self, (due, timer): (Timestamp, Timer)) {
        let engine = &mut self.engine;
        match timer {
            Timer::Gate => engine.expire_items(due),
            Timer::Pairings => self.pairings.expire(engine, &self.bonds, due),
            Timer::PairingResends => self.pairings.resend(engine),
            Timer::Epochs(number) => {
                self.bonds.numbered(number).into_iter().for_each(|bond| bond.expire_epochs(engine))
            }
            Timer::Resends(number) => {
                self.bonds.numbered(number).into_iter().for_each(|bond| bond.resend(engine))
            }
            Timer::Files => self.files.expire(engine, &self.bonds),
            Timer::OwnLeaf => engine.warn_about_leaf(),
            Timer::DepositToken => {
                engine.end_token_at(None);
                self.rotate_deposit_token();
            }
            Timer::Negotiation(_) => self.negotiating(|it, lower| it.on_timer(lower, timer)),
            Timer::Bridge => self.bridging(|it, lower| it.on_timer(lower, timer)),
            Timer::Delegation => self.delegating(|it, lower| it.on_timer(lower, timer)),
        }
    }

    /// Cuts every timer to its full length, after a load or a step back of the clock.
    fn rewind(&mut self) {
        self.latest = self.engine.now;
        self.engine.watch_own_leaf();
        self.engine.rewind_token_end();
        self.pairings.rewind(&mut self.engine);
        self.bonds.iter_mut().for_each(|bond| bond.rewind(&mut self.engine));
        self.files.rewind(&mut self.engine);
        self.each_profile(|it, lower| it.on_rewound(lower));
    }

    pub(crate) fn follow_signals(&mut self) {
        while let Some(signals) = self.engine.take_signals() {
            signals.iter().for_each(|signal| self.follow(signal));
        }
    }

    fn follow(&mut self, signal: &Signal) {
        self.bonds.on_signal(signal);
        if matches!(signal, Signal::KeysErased { peer } if !self.bonds.is_open(*peer)) {
            self.rotate_deposit_token();
        }
        if let Signal::NotApproved { operation, declined: true } = signal
            && operation.topic == Topic::Pairing
        {
            self.pairings.on_declined(&mut self.engine, operation);
        }
        if let Signal::PairingEnded { peer } = signal
            && let Ok(bond) = self.bonds.open(*peer)
        {
            bond.ask_unless_asking(&mut self.engine);
        }
        if let Signal::Succeeded { former, peer } = *signal {
            self.retire(former, peer);
        }
        self.pairings.on_signal(&mut self.engine, &self.bonds, signal);
        self.files.on_signal(&mut self.engine, signal);
        self.follow_for_approvers(signal);
        self.agreements.on_signal(&mut self.engine, &mut self.bonds, signal);
        self.confirmations.on_signal(&mut self.engine, &mut self.bonds, signal);
        self.each_profile(|it, lower| it.on_signal(lower, signal));
    }

    pub(crate) fn each_profile(&mut self, step: impl Fn(&mut dyn Profile, &mut LowerLayers<'_>)) {
        self.negotiating(|it, lower| step(it, lower));
        self.delegating(|it, lower| step(it, lower));
        self.bridging(|it, lower| step(it, lower));
    }

    pub(crate) fn bridging<T>(
        &mut self,
        step: impl FnOnce(&mut Bridge, &mut LowerLayers<'_>) -> T,
    ) -> T {
        let Self { engine, bonds, agreements, bridge, .. } = self;
        step(bridge, &mut LowerLayers { engine, bonds, agreements })
    }

    pub(crate) fn negotiating<T>(
        &mut self,
        step: impl FnOnce(&mut Negotiations, &mut LowerLayers<'_>) -> T,
    ) -> T {
        let Self { engine, bonds, agreements, negotiations, .. } = self;
        step(negotiations, &mut LowerLayers { engine, bonds, agreements })
    }

    pub(crate) fn delegating<T>(
        &mut self,
        step: impl FnOnce(&mut Delegation, &mut LowerLayers<'_>) -> T,
    ) -> T {
        let Self { engine, bonds, agreements, delegation, .. } = self;
        let lower = &mut LowerLayers { engine, bonds, agreements };
        let result = step(delegation, lower);
        delegation.follow_up(lower);
        result
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Agent({})", self.root())
    }
}

fn check_clock(now: Timestamp) -> Result<()> {
    if now <= LATEST {
        Ok(())
    } else {
        Err(ErrorCode::INVALID_ARGUMENT.because("the time must be in milliseconds since 1970"))
    }
}
