//! Where delegation meets consent: a task's approvals, standing permissions, and acting under a grant.

use super::records::Task;
use super::{MAX_TERM, Waiting};
use crate::agent::Agent;
use crate::consent::Terms;
use crate::document::{Json, Object};
use crate::error::{ErrorCode, Result, ensure};
use crate::gate::ItemId;
use crate::grant::{GrantHolder, GrantId};
use crate::identity::RootId;
use crate::locator::check_upstream;
use crate::status::AgreementState;
use crate::store::Kind;
use crate::task::{StandingPermission, TaskState, TaskStatus, questions};
use crate::time::Timestamp;

impl Agent {
    /// Asks the person to let some of a contact's tasks start with nobody being asked. Once
    /// approved, it replaces that contact's earlier permission.
    pub fn give_standing_permission(
        &mut self,
        now: Timestamp,
        permission: &StandingPermission,
    ) -> Result<ItemId> {
        self.call(now, |agent| {
            agent.bonds.open(permission.peer)?;
            permission.scope().check_form()?;
            permission.upstreams.iter().try_for_each(|upstream| check_upstream(upstream))?;
            if permission.until <= now || now + MAX_TERM < permission.until {
                return Err(ErrorCode::INVALID_ARGUMENT
                    .because("a standing permission ends within 90 days"));
            }
            let waiting = Waiting::Standing { permission: permission.clone() };
            agent.ask_about(
                &waiting,
                Some(permission.peer),
                questions::standing_permission(permission)?,
            )
        })
    }

    /// Ends a contact's standing permission. Tasks that have not started then need consent.
    pub fn revoke_standing_permission(&mut self, now: Timestamp, peer: RootId) -> Result<()> {
        self.call(now, |agent| {
            agent.drop_standing(peer);
            Ok(())
        })
    }

    /// The standing permissions that the person gave, one for each contact at most.
    pub fn standing_permissions(&self) -> Vec<StandingPermission> {
        self.delegation.standing.clone()
    }

    /// Confines this agent to a grant that it issued to itself, until the person lifts that.
    ///
    /// It can then take part in consent only while the grant is live and allows `approve` on the
    /// resource `consent`. Revoking the grant withdraws the approvals given meanwhile.
    pub fn act_under_grant(&mut self, now: Timestamp, id: GrantId) -> Result<()> {
        self.call(now, |agent| {
            let status = agent.live_grant(id)?.status;
            ensure(status.principal == agent.root(), ErrorCode::WRONG_PRINCIPAL)?;
            ensure(status.holder == GrantHolder::ThisAgent, ErrorCode::WRONG_HOLDER)?;
            if agent.delegation.own.acting_under.is_some_and(|current| current != id) {
                return Err(ErrorCode::NOT_GRANTED
                    .because("the agent must first leave the grant that it acts under"));
            }
            agent.act_under(Some(id));
            Ok(())
        })
    }

    /// Asks the person to lift the grant that this agent acts under.
    pub fn leave_grant(&mut self, now: Timestamp) -> Result<ItemId> {
        self.call(now, |agent| {
            let id = agent.delegation.own.acting_under.ok_or(ErrorCode::UNKNOWN_GRANT)?;
            agent.ask_about(&Waiting::Leave { id }, None, questions::leave(id)?)
        })
    }

    /// The grant that this agent acts under, if any.
    pub fn acting_under(&self) -> Option<GrantId> {
        self.delegation.own.acting_under
    }

    pub(super) fn act_under(&mut self, grant: Option<GrantId>) {
        self.delegation.own.acting_under = grant;
        self.keep_own();
        self.update_consent_bar();
    }

    pub(super) fn update_consent_bar(&mut self) {
        let may_approve = |id| {
            let record = self.live_grant(id)?;
            let scope = &record.status.scope;
            scope.require("approve", "consent")?;
            ensure(
                scope.uses.is_none_or(|uses| record.ledger.whole.uses < uses),
                ErrorCode::GRANT_USED_UP,
            )
        };
        let verdict = self.delegation.own.acting_under.map_or(Ok(()), may_approve);
        self.agreements.set_bar(verdict.err().map(|error| error.code()));
    }

    pub(super) fn note_approval(&mut self, context: &str, version: u64) {
        if let Some(mut record) = self.acting_under().and_then(|id| self.delegation.grant(id).ok())
        {
            record.ledger.whole.uses += 1;
            record.approvals.push((context.into(), version));
            self.keep_grant(record);
        }
    }

    pub(super) fn withdraw_approvals(&mut self, approvals: &[(String, u64)]) {
        for (context, version) in approvals {
            // A later version has withdrawn this one already.
            if let Some(agreement) =
                self.agreements.get_mut(context).ok().filter(|it| it.version() == *version)
            {
                // Signing a withdrawal fails only for a context that no agreement can have.
                let _ = agreement.withdraw(&mut self.engine, &mut self.bonds);
            }
        }
    }

    pub(super) fn set_standing(&mut self, permission: StandingPermission) {
        self.drop_standing(permission.peer);
        self.engine
            .save(self.engine.blind(Kind::Delegation, permission.peer.as_bytes()), &permission);
        self.wake_at(Some(permission.until));
        self.delegation.standing.push(permission);
    }

    pub(super) fn drop_standing(&mut self, peer: RootId) {
        self.stop_asking(&|waiting| matches!(waiting, Waiting::Standing { permission } if permission.peer == peer));
        self.forget_standing(&|permission| permission.peer == peer);
    }

    pub(super) fn forget_standing(&mut self, applies: &dyn Fn(&StandingPermission) -> bool) {
        while let Some(index) = self.delegation.standing.iter().position(applies) {
            let peer = self.delegation.standing.remove(index).peer;
            self.engine.delete(self.engine.blind(Kind::Delegation, peer.as_bytes()));
        }
    }

    pub(super) fn is_consented(&self, task: &Task) -> bool {
        let agreement = self.agreements.get(&task.status.context).ok().filter(|_| task.asked);
        match agreement.filter(|it| it.version() == task.terms.revision).map(|it| it.state()) {
            Some(AgreementState::Agreed) => true,
            Some(AgreementState::Withdrawn) => false,
            _ => self
                .delegation
                .standing
                .iter()
                .any(|it| it.covers(task.status.requester, &task.terms)),
        }
    }

    /// Puts this revision to the person, once. What they see is built here from the contract.
    pub(super) fn ask_consent(&mut self, task: &mut Task) -> Result<()> {
        let TaskStatus { requester, worker, revision, context, .. } = &task.status;
        if !task.asked {
            self.agreements.check_may_consent()?;
            self.engine.check_gate_room()?;
            let content = Object::new()
                .with("input", task.input.as_ref().ok_or(ErrorCode::TASK_SETTLED)?)
                .with("requester", requester)
                .with("terms", &task.terms)
                .with("worker", worker);
            let content: Json = content.finish()?.parse()?;
            let (context, roots) = (context.clone(), vec![*requester, *worker]);
            let terms = Terms {
                context,
                kind: "task".into(),
                version: *revision,
                roots,
                root_required: false,
            };
            let Self { engine, bonds, agreements, .. } = self;
            agreements.set(engine, bonds, *requester, &terms, &content)?;
            agreements.offer(engine, &terms.context)?;
            task.asked = true;
        }
        ensure(
            self.agreements.get(context)?.state() != AgreementState::Withdrawn,
            ErrorCode::WITHDRAWN,
        )
    }

    /// Takes the prompt away once it cannot matter, and withdraws from a revision that will not run.
    pub(super) fn close_consent(&mut self, earlier: &TaskStatus, now: &TaskStatus) {
        let Self { engine, bonds, agreements, .. } = self;
        let is_over = matches!(now.state, TaskState::Cancelled | TaskState::Expired);
        if let Some(agreement) =
            agreements.get_mut(&earlier.context).ok().filter(|it| it.version() == earlier.revision)
        {
            if is_over || now.revision != earlier.revision {
                // As above, the withdrawal can always be signed.
                let _ = agreement.abandon(engine, bonds);
            } else if now.state.has_started() {
                agreement.stop_asking(engine);
            }
        }
        if is_over {
            agreements.forget_unsigned(engine, &earlier.context);
        }
    }
}
