//! Standing permissions: the tasks that a person allows in advance, as worker or as requester.

use super::asking::{GatedChange, ask_about, stop_asking};
use super::{Delegation, MAX_TERM};
use crate::engine::Engine;
use crate::error::{ErrorCode, Result};
use crate::gate::ItemId;
use crate::identity::RootId;
use crate::locator::check_upstream;
use crate::profile::LowerLayers;
use crate::store::Kind;
use crate::task::{Side, Standing, StandingPermission, TaskTerms, questions};

impl Delegation {
    pub fn give_permission(
        &mut self,
        lower: &mut LowerLayers<'_>,
        side: Side,
        permission: &StandingPermission,
    ) -> Result<ItemId> {
        let (now, &StandingPermission { peer, until, .. }) = (lower.engine.now, permission);
        lower.bonds.open(peer)?;
        permission.scope().check_form()?;
        permission.upstreams.iter().try_for_each(|upstream| check_upstream(upstream))?;
        if until <= now || now + MAX_TERM < until {
            return Err(ErrorCode::INVALID_ARGUMENT
                .because("a standing permission must end within 90 days"));
        }
        let standing = Standing { permission: permission.clone(), side };
        let question = questions::standing_permission(&standing)?;
        ask_about(lower.engine, &GatedChange::Permission { standing }, Some(peer), question, until)
    }

    pub fn revoke_permission(
        &mut self,
        engine: &mut Engine,
        side: Side,
        peer: RootId,
    ) -> Result<()> {
        self.drop_permissions(engine, &|it| it.is_for(side, peer));
        Ok(())
    }

    pub fn permissions(&self, side: Side) -> Vec<StandingPermission> {
        self.standing.iter().filter(|it| it.side == side).map(|it| it.permission.clone()).collect()
    }

    pub(super) fn is_permitted(&self, side: Side, peer: RootId, terms: &TaskTerms) -> bool {
        self.standing.iter().any(|it| it.is_for(side, peer) && it.permission.covers(terms))
    }

    pub(super) fn set_permission(&mut self, engine: &mut Engine, standing: Standing) {
        self.drop_permissions(engine, &|it| it.is_for(standing.side, standing.permission.peer));
        engine.save(engine.blind(Kind::Delegation, &standing.name()), &standing);
        self.wake_at(engine, Some(standing.permission.until));
        self.standing.push(standing);
    }

    /// Also closes the questions about them.
    pub(super) fn drop_permissions(
        &mut self,
        engine: &mut Engine,
        applies: &dyn Fn(&Standing) -> bool,
    ) {
        stop_asking(
            engine,
            &|waiting| matches!(waiting, GatedChange::Permission { standing } if applies(&standing)),
        );
        self.forget_permissions(engine, applies);
    }

    pub(super) fn forget_permissions(
        &mut self,
        engine: &mut Engine,
        applies: &dyn Fn(&Standing) -> bool,
    ) {
        for ended in self.standing.extract_if(.., |it| applies(it)) {
            engine.delete(engine.blind(Kind::Delegation, &ended.name()));
        }
    }
}
