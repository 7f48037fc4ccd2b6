//! What stands in for a profile whose Cargo feature is off. It refuses a store that needs the
//! profile, and whatever a peer sends for it.

use std::time::Duration;

use super::{LowerLayers, Profile};
use crate::engine::{Approved, Engine};
use crate::error::{Error, ErrorCode, Result};
use crate::gate::Topic;
use crate::grant::Issuer;
use crate::identity::RootId;
use crate::store::{Kind, RecordKey};
use crate::wire::Codec;

pub(crate) struct NoNegotiations;

impl NoNegotiations {
    pub fn new(_: &mut Engine) -> Self {
        Self
    }

    fn needed() -> Error {
        ErrorCode::STORE_TOO_NEW.because("build handfast with the Cargo feature `negotiation`")
    }
}

impl Profile for NoNegotiations {
    fn load(&mut self, _: &mut Engine, _: RecordKey, _: &[u8]) -> Result<()> {
        Err(Self::needed())
    }

    fn on_approved(&mut self, _: &mut LowerLayers<'_>, _: &Approved) -> Result<()> {
        Err(Self::needed())
    }

    fn on_content(&mut self, _: &mut LowerLayers<'_>, _: RootId, _: &[u8]) -> Result<()> {
        Err(ErrorCode::NO_COMMON_PROFILE.into())
    }
}

/// Every restore and renewal changes the key for grants, even of an agent that never issued one.
/// This does the same, so that a build with the feature finds no key that should be dead.
pub(crate) struct NoDelegation(Issuer);

impl NoDelegation {
    pub fn new(_: &mut Engine) -> Self {
        Self(Issuer::default())
    }

    fn needed() -> Error {
        ErrorCode::STORE_TOO_NEW.because("build handfast with the Cargo feature `delegation`")
    }
}

impl Profile for NoDelegation {
    fn load(&mut self, _: &mut Engine, key: RecordKey, plain: &[u8]) -> Result<()> {
        if key != Kind::Delegation.only() {
            return Err(Self::needed());
        }
        self.0 = Codec::from_wire(plain)?;
        if self.0.is_unused() { Ok(()) } else { Err(Self::needed()) }
    }

    fn on_loaded(&mut self, lower: &mut LowerLayers<'_>) -> Result<()> {
        if is_asking(lower, Topic::Delegation) { Err(Self::needed()) } else { Ok(()) }
    }

    fn on_arrived(&mut self, lower: &mut LowerLayers<'_>) {
        self.0.may_have_forgotten = true;
        lower.engine.save(Kind::Delegation.only(), &self.0);
    }

    fn on_restored(&mut self, LowerLayers { engine, .. }: &mut LowerLayers<'_>) {
        self.0.rotate(engine.now, &mut engine.random, &engine.own.host.key, Duration::ZERO);
        self.0.may_have_forgotten = true;
        engine.save(Kind::Delegation.only(), &self.0);
    }

    fn on_leaving(&mut self, lower: &mut LowerLayers<'_>) {
        self.on_renewed(lower);
    }

    fn on_renewed(&mut self, lower: &mut LowerLayers<'_>) {
        self.0.drop_keys();
        lower.engine.save(Kind::Delegation.only(), &self.0);
    }

    fn on_approved(&mut self, _: &mut LowerLayers<'_>, _: &Approved) -> Result<()> {
        Err(Self::needed())
    }

    fn on_content(&mut self, _: &mut LowerLayers<'_>, _: RootId, _: &[u8]) -> Result<()> {
        Err(ErrorCode::NO_COMMON_PROFILE.into())
    }
}

pub(crate) struct NoBridge;

impl NoBridge {
    pub fn new(_: &mut Engine) -> Self {
        Self
    }

    fn needed() -> Error {
        ErrorCode::STORE_TOO_NEW.because("build handfast with the Cargo feature `bridge`")
    }
}

impl Profile for NoBridge {
    fn load(&mut self, _: &mut Engine, _: RecordKey, _: &[u8]) -> Result<()> {
        Err(Self::needed())
    }

    fn on_loaded(&mut self, lower: &mut LowerLayers<'_>) -> Result<()> {
        if is_asking(lower, Topic::Share) { Err(Self::needed()) } else { Ok(()) }
    }

    fn on_approved(&mut self, _: &mut LowerLayers<'_>, _: &Approved) -> Result<()> {
        Err(Self::needed())
    }

    fn on_content(&mut self, _: &mut LowerLayers<'_>, _: RootId, _: &[u8]) -> Result<()> {
        Err(ErrorCode::NO_COMMON_PROFILE.into())
    }
}

/// A standing permission or a share has no record while it waits for the person.
fn is_asking(lower: &LowerLayers<'_>, topic: Topic) -> bool {
    lower.engine.waiting().any(|item| item.operation.topic == topic)
}
