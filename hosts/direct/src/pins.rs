//! Whom a host talks to.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use handfast::identity::Pin;
use handfast::{Address, Chain, ErrorCode, Result, RootId};

/// The newest leaf seen of each person who was introduced. The agent stores its contacts' pins,
/// so a host that restarts fills this from there.
#[derive(Debug, Default)]
pub struct Pins(Mutex<BTreeMap<RootId, Pin>>);

impl Pins {
    /// Admits a person. Take the pin from a chain that came by a way that you trust or, for a
    /// contact, from `Agent::pin`. One that is older than what is here is refused.
    pub fn introduce(&self, pin: Pin) -> Result<()> {
        self.lock().entry(pin.root).or_insert_with(|| pin.clone());
        self.advance(pin)
    }

    /// Shuts a person out, as after revoking their bond.
    pub fn forget(&self, peer: RootId) {
        self.lock().remove(&peer);
    }

    /// Where their newest leaf says that they are.
    pub fn address(&self, peer: RootId) -> Result<Address> {
        Ok(self.lock().get(&peer).ok_or(ErrorCode::UNKNOWN_PEER)?.address.clone())
    }

    /// Refuses a stranger, and a leaf that is neither the pinned one nor newer.
    pub(crate) fn check(&self, chain: &Chain) -> Result<()> {
        let pins = self.lock();
        pins.get(&chain.root()).ok_or(ErrorCode::UNKNOWN_PEER)?.compare(&chain.pin()).map(drop)
    }

    pub(crate) fn advance(&self, presented: Pin) -> Result<()> {
        let mut pins = self.lock();
        let pin = pins.get_mut(&presented.root).ok_or(ErrorCode::UNKNOWN_PEER)?;
        pin.compare(&presented).map(|_| *pin = presented)
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<RootId, Pin>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
