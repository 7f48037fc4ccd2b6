//! Calls for delegating work.

mod consent;
mod flows;
mod grants;
mod tasks;

use super::Agent;
use crate::delegation::Delegation;
use crate::error::Result;
use crate::profile::LowerLayers;
use crate::time::Timestamp;

impl Agent {
    fn call_delegation<T>(
        &mut self,
        now: Timestamp,
        step: impl FnOnce(&mut Delegation, &mut LowerLayers<'_>) -> Result<T>,
    ) -> Result<T> {
        self.call(now, |agent| agent.delegating(step))
    }
}

#[cfg(test)]
impl Agent {
    pub(crate) fn delegation(&self) -> &Delegation {
        &self.delegation
    }

    pub(crate) fn host(&self) -> &crate::handshake::Host {
        &self.engine.own.host
    }
}
