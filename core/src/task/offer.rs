//! What a worker offers, and what a requester may say when it delegates.

use std::time::Duration;

use super::{Isolation, TaskId, TaskTerms};
use crate::grant::{Amounts, GrantScope};
use crate::time::{DAY, Timestamp};
use crate::wire::codec;

/// The resource of a task that names none.
const DEFAULT_RESOURCE: &str = "task";

/// A kind of work that contacts may ask a grant for. It allows nothing by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskOffer {
    /// Its name: 1 to 64 of `a-z 0-9 . _ : -`.
    pub capability: String,
    /// The isolation that this host gives the work: unconfined by default.
    pub isolation: Isolation,
    /// What all tasks under one grant may spend together. Each must then name a budget of its own.
    pub budget: Amounts,
    /// How many tasks one grant admits: any number by default.
    pub uses: Option<u64>,
    /// How long a grant lasts once it is asked for: 30 days by default, 90 at most.
    pub refreshable_for: Duration,
}

codec!(TaskOffer { capability, isolation, budget, uses, refreshable_for });

/// How to delegate one piece of work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TaskOptions {
    /// Its name: a fresh one by default. The same call with the same id is the same task.
    pub id: Option<TaskId>,
    /// The resources that it needs: by default the one resource `task`.
    pub resources: Vec<String>,
    /// Where it may use the worker's credentials: nowhere by default.
    pub upstreams: Vec<String>,
    /// The most that it may spend: no limit by default.
    pub budget: Amounts,
    /// The least isolation that it must run under: unconfined by default.
    pub isolation: Isolation,
    /// When it must have ended: in a day by default, and in 30 days at most.
    pub deadline: Option<Timestamp>,
}

impl TaskOffer {
    /// The scope of a grant under this offer, for a task that needs `wanted`.
    pub(crate) fn scope_for(&self, wanted: GrantScope) -> GrantScope {
        GrantScope { budget: self.budget, uses: self.uses, ..wanted }
    }
}

impl TaskOptions {
    /// The terms, with `TaskTerms`' own placeholders for an id and a deadline that are left out.
    pub(crate) fn terms(&self, capability: &str) -> TaskTerms {
        let defaults = TaskTerms::default();
        TaskTerms {
            id: self.id.unwrap_or(defaults.id),
            revision: defaults.revision,
            capabilities: vec![capability.into()],
            resources: self.resources.iter().map(Into::into).collect(),
            upstreams: self.upstreams.iter().map(Into::into).collect(),
            budget: self.budget,
            isolation: self.isolation,
            deadline: self.deadline.unwrap_or(defaults.deadline),
        }
    }
}

impl Default for TaskOffer {
    fn default() -> Self {
        Self {
            capability: String::new(),
            isolation: Isolation::Unconfined,
            budget: Amounts::default(),
            uses: None,
            refreshable_for: DAY.saturating_mul(30),
        }
    }
}

impl Default for TaskOptions {
    fn default() -> Self {
        Self {
            id: None,
            resources: vec![DEFAULT_RESOURCE.into()],
            upstreams: Vec::new(),
            budget: Amounts::default(),
            isolation: Isolation::Unconfined,
            deadline: None,
        }
    }
}
