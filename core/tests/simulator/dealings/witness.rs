//! What each person has really approved and what has really run, against which events are checked.

use std::collections::{BTreeMap, BTreeSet};

use handfast::grant::{GrantId, GrantState};
use handfast::task::{TaskId, TaskState, TaskStatus};
use handfast::*;
use serde_json::Value;

use crate::ledger::{Check, holds};
use crate::world::{NAMES, World};

/// A requester, a worker and an id.
pub type Job = (usize, usize, TaskId);

#[derive(Default)]
pub struct Witness {
    /// Who approved which wallet request.
    approvals: Vec<(usize, Value)>,
    /// The contexts in which someone approved by code.
    by_code: BTreeSet<String>,
    /// Whether the last of them is being carried out.
    is_approving: bool,
    /// How often its prompt said that each grant may be passed on.
    grants: BTreeMap<GrantId, u64>,
    /// Who has been told that a version is agreed.
    agreed: BTreeMap<(String, u64), BTreeSet<usize>>,
    started: BTreeSet<Job>,
    /// Those of which the requester was told that they never will.
    denied: BTreeSet<Job>,
    /// Those whose start a backup has forgotten with no way to know.
    pub forgotten: BTreeSet<Job>,
    /// Those that have had a receipt.
    finished: BTreeSet<Job>,
    /// Whether a model is saying what work made.
    pub is_claiming: bool,
    /// Those for which a model did so, though they never ran or had a receipt already.
    pub made_up: BTreeSet<Job>,
}

impl Witness {
    pub fn begin_approval(&mut self, who: usize, request: Value, is_by_code: bool) {
        let context = request["terms"]["context"].as_str().filter(|_| is_by_code);
        self.by_code.extend(context.map(String::from));
        self.approvals.push((who, request));
        self.is_approving = true;
    }

    pub fn end_approval(&mut self) {
        self.is_approving = false;
    }

    pub fn was_approved_by_code(&self, context: &str) -> bool {
        self.by_code.contains(context)
    }

    pub fn check_passed_on(&self, grant: GrantId) -> Check {
        holds(self.grants[&grant] > 0, "a grant was passed on further than its prompt said")
    }

    pub fn has_deleted(&self, who: usize) -> bool {
        self.by(who).any(|it| it["action"].as_str().is_some_and(|it| it.starts_with("delete_")))
    }

    fn by(&self, who: usize) -> impl Iterator<Item = &Value> {
        self.approvals.iter().filter(move |it| it.0 == who).map(|it| &it.1)
    }

    fn has_consented(&self, who: usize, context: &str, version: u64) -> bool {
        self.by(who).any(|it| {
            it["type"] == "consent"
                && it["terms"]["context"] == context
                && it["terms"]["version"] == version
        })
    }

    fn has_permitted(&self, who: usize, action: &str, peer: RootId) -> bool {
        self.by(who).any(|it| it["action"] == action && it["details"]["peer"] == peer.to_string())
    }

    /// Whether anyone approved a withdrawal from this version, or a later one.
    fn has_undone(&self, context: &str, version: u64) -> bool {
        self.about(context).any(|it| match it["terms"]["version"].as_u64().unwrap() {
            named if it["type"] == "withdrawal" => named == version,
            named => named > version,
        })
    }

    fn about(&self, context: &str) -> impl Iterator<Item = &Value> {
        self.approvals.iter().map(|it| &it.1).filter(move |it| it["terms"]["context"] == context)
    }
}

impl World {
    pub fn observe_dealing(&mut self, who: usize, event: &Event) {
        let check = match event {
            Event::AgreementChanged { status } => self.check_approvals(status),
            Event::Agreed { context, version } => self.note_agreed(who, context, *version),
            Event::GrantChanged { status } if status.state == GrantState::Live => {
                self.note_live(self.number_of(status.principal), status.id)
            }
            Event::TaskStarted { work } => self.note_start(who, work),
            Event::TaskChanged { status } => self.note_task(who, status),
            _ => return,
        };
        if let Err(fault) = check {
            self.tell(format_args!("{} is told: {event:?}", NAMES[who]));
            self.fail(fault);
        }
    }

    /// Call it with the agent that a backup gives. It cannot answer for a task that it does not hold,
    /// nor, if it takes the backup for the latest state, for one that it holds as not started.
    pub fn note_restore(&mut self, who: usize, agent: &Agent, is_known: bool) {
        for job @ (requester, worker, id) in self.witness.started.clone() {
            let state = agent.task(self.root(requester), id).ok().map(|it| it.state);
            let is_wrong = !is_known && state != Some(TaskState::Finished);
            if worker == who && state.is_none() || [requester, worker].contains(&who) && is_wrong {
                self.witness.forgotten.insert(job);
            }
        }
        self.witness.denied.retain(|(requester, worker, _)| ![*requester, *worker].contains(&who));
    }

    /// Whatever was agreed still stands wherever its record is held, unless a person undid it.
    pub fn check_nothing_undone(&mut self) {
        for ((context, version), told) in self.witness.agreed.clone() {
            for who in self.everyone() {
                let agent = &self.hosts[who].agent;
                let Ok(status) = agent.agreement(&context) else { continue };
                if agent.agreed_version(&context).unwrap() == Some(version)
                    || agent.export_record(&context, Some(version)).is_err()
                    || self.witness.has_undone(&context, version)
                {
                    continue;
                }
                // A host may take back a code's approval of what is still open as far as it knows.
                let is_firm = !self.witness.was_approved_by_code(&context);
                let all_know =
                    status.roots.iter().map(|root| self.number_of(*root)).all(|party| {
                        told.contains(&party) && !self.ledger.restored.contains(&party)
                    });
                if is_firm || all_know {
                    self.tell(format_args!("{} holds {status:?}", NAMES[who]));
                    self.fail("an agreement was undone without a person");
                }
            }
        }
    }

    fn check_approvals(&mut self, status: &AgreementStatus) -> Check {
        if status.state == AgreementState::Contested {
            self.count("a contested agreement");
        }
        self.check_consent(&status.approved, &status.context, status.version)
    }

    fn check_consent(&self, roots: &[RootId], context: &str, version: u64) -> Check {
        let has =
            |root: &RootId| self.witness.has_consented(self.number_of(*root), context, version);
        holds(roots.iter().all(has), "an approval that the person did not give")
    }

    fn note_agreed(&mut self, who: usize, context: &str, version: u64) -> Check {
        self.witness.agreed.entry((context.into(), version)).or_default().insert(who);
        // The person may have deleted it before the event was handled.
        let Ok(status) = self.hosts[who].agent.agreement(context) else { return Ok(()) };
        self.count(match status.roots.len() {
            _ if context.starts_with("negotiation/") => "an agreed negotiation",
            2 => "an agreement of two",
            _ => "an agreement of more",
        });
        self.check_consent(&status.roots, context, version)
    }

    fn note_live(&mut self, issuer: usize, id: GrantId) -> Check {
        let witness = &mut self.witness;
        if witness.grants.contains_key(&id) {
            return Ok(());
        }
        let (_, request) = (witness.approvals.last())
            .filter(|(who, it)| witness.is_approving && *who == issuer && it["action"] == "grant")
            .ok_or("a grant that the person did not give")?;
        witness.grants.insert(id, request["details"]["passes"].as_u64().unwrap_or(0));
        self.count("a live grant");
        Ok(())
    }

    fn note_start(&mut self, worker: usize, work: &task::Work) -> Check {
        self.count("a started task");
        let (requester, terms) = (self.number_of(work.requester), &work.terms);
        let context = self.hosts[worker].agent.task(work.requester, terms.id).unwrap().context;
        for (who, other, permission) in [
            (worker, requester, "standing_permission"),
            (requester, worker, "requester_permission"),
        ] {
            let has_leave = self.witness.has_consented(who, &context, terms.revision)
                || self.witness.has_permitted(who, permission, self.root(other));
            holds(has_leave, "a task started without a person's leave")?;
        }
        let (witness, job) = (&mut self.witness, (requester, worker, terms.id));
        holds(witness.started.insert(job) || witness.forgotten.contains(&job), "a double start")?;
        holds(!witness.denied.contains(&job), "a task started after it was said that it never will")
    }

    fn note_task(&mut self, who: usize, status: &TaskStatus) -> Check {
        use TaskState::{Cancelled, Expired, Refused};
        let job = (self.number_of(status.requester), self.number_of(status.worker), status.id);
        if who == job.1 && status.state == TaskState::Finished {
            let witness = &mut self.witness;
            let is_true = witness.finished.insert(job) && witness.started.contains(&job);
            witness.made_up.extend((witness.is_claiming && !is_true).then_some(job));
        }
        if !matches!(status.state, Refused | Cancelled | Expired) {
            return Ok(());
        }
        self.count("a task that did not start");
        let witness = &mut self.witness;
        witness.denied.extend((who == job.0 && status.state != Refused).then_some(job));
        let has_run = witness.started.contains(&job) && !witness.forgotten.contains(&job);
        holds(!has_run, "a task that ran is said not to have started")
    }
}
