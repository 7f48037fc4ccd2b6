//! Grants and tasks within the agent.
//!
//! A public call goes inside `self.call(now, |agent| ...)`. From there: `engine.save`, `delete` and
//! `blind` store; `engine.emit` reports and `engine.announce` reports at most once; `engine.log`
//! audits; `engine.ask` opens a gate item of `Topic::Delegation`; `engine.timers` takes
//! `Timer::Delegation`; `engine.consent_bar` keeps the agent out of consent; `bonds.open(peer)`
//! gives `pin`, `permissions`, `speaks` and `check_room`, and `bonds.tell` sends on
//! `Channel::Delegation`; `agreements.set` starts or revises a consent that both sides open for
//! themselves, which then has `offer`, `state`, `record`, `withdraw` and `abandon`.

use super::Agent;
use crate::engine::{Approved, Engine, Signal};
use crate::error::{ErrorCode, Result};
use crate::identity::RootId;
use crate::store::RecordKey;

pub(super) const PROFILE: &str = "task/1";

pub(super) struct Delegation;

impl Delegation {
    /// For a new agent, and before a load.
    pub fn new(_engine: &mut Engine) -> Self {
        Self
    }
}

impl Agent {
    /// Takes a record of `Kind::Delegation`, `Grant`, `Proof` or `Task`, in the order of the keys.
    pub(super) fn load_delegation(&mut self, _key: RecordKey, _plain: &[u8]) -> Result<()> {
        Err(ErrorCode::STORE_DAMAGED.into())
    }

    pub(super) fn on_delegation_loaded(&mut self) {}

    pub(super) fn on_delegation_restored(&mut self) {}

    /// This host has a new leaf.
    pub(super) fn on_delegation_renewed(&mut self) {}

    /// The timer is cleared before this runs, and must be set again to a later time if at all.
    pub(super) fn on_delegation_timer(&mut self) {}

    pub(super) fn on_delegation_signal(&mut self, _signal: &Signal) {}

    pub(super) fn on_delegation_approved(&mut self, _approved: &Approved) -> Result<()> {
        Err(ErrorCode::INTERNAL.into())
    }

    /// An error, which must come before any change, marks the content as refused.
    pub(super) fn on_delegation_content(&mut self, _peer: RootId, _body: &[u8]) -> Result<()> {
        Err(ErrorCode::MALFORMED.into())
    }
}
