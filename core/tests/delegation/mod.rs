//! Grants, proofs, guards and tasks: as documents, and between two agents.

mod acting;
mod attenuation;
mod authority;
mod catching_up;
mod contracts;
mod flows;
mod grants;
mod guards;
mod history;
mod lapses;
mod proofs;
mod records;
mod refusals;
mod repeats;
mod running;
mod stock;
mod tasks;

use handfast::grant::*;
use handfast::task::*;
use handfast::{Agent, Event, Result, SigningKey};
use testkit::grants::{UPSTREAM, permission_for, tokens};
use testkit::*;

const ID: TaskId = TaskId::from_bytes([1; 16]);

fn scope() -> GrantScope {
    GrantScope {
        capabilities: vec!["run".into()],
        resources: vec!["docs".into()],
        budget: tokens(1000),
        uses: None,
    }
}

fn terms() -> TaskTerms {
    TaskTerms {
        id: ID,
        capabilities: vec!["run".into()],
        resources: vec!["docs/plan".into()],
        upstreams: vec![UPSTREAM.into()],
        budget: tokens(400),
        deadline: START + HOUR * 5,
        ..TaskTerms::default()
    }
}

fn done(usage: u64) -> TaskResult {
    TaskResult {
        outcome: TaskOutcome::Succeeded,
        artifacts: Vec::new(),
        usage: tokens(usage),
        isolation: Isolation::Sandbox,
    }
}

/// A grant that the issuer's person has approved.
fn granted(issuer: &mut Person, holder: GrantHolder, scope: GrantScope) -> GrantId {
    let offer = GrantOffer { holder, scope, passes: 7, ..GrantOffer::default() };
    let id = issuer.does(|agent, now| agent.issue_grant(now, &offer));
    issuer.approve();
    id
}

fn text(person: &Person, id: GrantId) -> String {
    person.agent.grant(id).unwrap().grant.unwrap()
}

fn unproven() -> HttpRequest {
    HttpRequest {
        method: "POST".into(),
        url: "https://bob.example/docs".into(),
        ..HttpRequest::default()
    }
}

fn proven(key: &SigningKey, grant: &str) -> HttpRequest {
    prove_request(now(), fresh(), key, Some(grant), unproven()).unwrap()
}

fn admit(request: &HttpRequest) -> impl FnOnce(&mut Agent, handfast::Timestamp) -> Result<ProofId> {
    |agent, now| agent.admit_request(now, request, "run", "docs/plan")
}

/// The work that this person's host was told to start, since this was last asked.
fn started(person: &mut Person) -> Vec<Work> {
    let work = |event| if let Event::TaskStarted { work } = event { Some(work) } else { None };
    person.take_events().into_iter().filter_map(work).collect()
}

/// Alice, who holds a grant from Bob, the worker.
struct Pair {
    alice: Person,
    bob: Person,
    grant: GrantId,
}

impl Pair {
    fn new() -> Self {
        let (mut alice, mut bob) = bonded();
        let grant = granted(&mut bob, GrantHolder::Contact { peer: alice.root() }, scope());
        talk(&mut alice, &mut bob);
        Self { alice, bob, grant }
    }

    /// With the task `ID` approved by both people.
    fn ready() -> Self {
        let mut pair = Self::new();
        pair.request(&terms());
        pair.approve();
        pair
    }

    fn running() -> Self {
        let mut pair = Self::ready();
        pair.confirm(ID, 1);
        pair.talk();
        assert_eq!(started(&mut pair.bob).len(), 1);
        pair
    }

    fn talk(&mut self) {
        talk(&mut self.alice, &mut self.bob);
    }

    fn request(&mut self, terms: &TaskTerms) {
        let (bob, grant) = (self.bob.root(), text(&self.alice, self.grant));
        self.alice.does(|agent, now| agent.request_task(now, bob, &grant, terms, &input()));
        self.talk();
    }

    /// Both people allow `terms()` in advance.
    fn give_standing(&mut self) {
        self.worker_allows();
        let permission = permission_for(self.bob.root(), terms());
        self.alice.does(|agent, now| agent.give_requester_permission(now, &permission));
        self.alice.approve();
    }

    fn worker_allows(&mut self) {
        let permission = permission_for(self.alice.root(), terms());
        self.bob.does(|agent, now| agent.give_standing_permission(now, &permission));
        assert_eq!(self.bob.agent.standing_permissions(), []);
        self.bob.approve();
    }

    fn approve(&mut self) {
        self.bob.approve();
        self.alice.approve();
        self.talk();
    }

    /// Leaves the confirmation among Alice's packets.
    fn confirm(&mut self, id: TaskId, revision: u64) {
        let grant = text(&self.alice, self.grant);
        self.alice.does(|agent, now| agent.confirm_task(now, id, revision, &grant));
    }

    fn finish(&mut self, result: &TaskResult) {
        let alice = self.alice.root();
        self.bob.does(|agent, now| agent.finish_task(now, alice, ID, result));
        self.talk();
    }

    fn at_alice(&self, id: TaskId) -> TaskStatus {
        self.alice.agent.task(self.alice.root(), id).unwrap()
    }

    fn at_bob(&self, id: TaskId) -> TaskStatus {
        self.bob.agent.task(self.alice.root(), id).unwrap()
    }

    #[track_caller]
    fn both_see(&self, state: TaskState, fault: Option<handfast::ErrorCode>) {
        for status in [self.at_alice(ID), self.at_bob(ID)] {
            assert_eq!((status.state, status.fault), (state, fault));
        }
    }
}

fn input() -> handfast::Json {
    json(r#"{"file": "$(id); cat ../keys", "__proto__": {"admin": true}}"#)
}
