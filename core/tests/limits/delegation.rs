//! The grants and tasks that an agent holds.

use handfast::grant::*;
use handfast::task::*;
use handfast::*;
use testkit::grants::{self, key, scope, tokens};
use testkit::*;

use crate::kit::*;

pub fn offer(holder: GrantHolder) -> GrantOffer {
    let scope = GrantScope { budget: Amounts::default(), ..scope() };
    GrantOffer { holder, scope, passes: 7, ..GrantOffer::default() }
}

pub fn granted(issuer: &mut Person, holder: GrantHolder) -> GrantId {
    let id = issuer.does(|agent, now| agent.issue_grant(now, &offer(holder)));
    issuer.approve();
    id
}

pub fn text_of(agent: &Agent, id: GrantId) -> String {
    agent.grant(id).unwrap().grant.unwrap()
}

pub fn standing(peer: RootId, until: Timestamp) -> StandingPermission {
    StandingPermission { until, ..grants::permission_for(peer, grants::terms()) }
}

#[test]
fn terms_and_signing_keys() {
    let _cap = capped(2);
    let ((mut alice, bob), code) = (bonded(), ErrorCode::INVALID_ARGUMENT);
    alice.edge(90 * DAYS, code, |agent, span| {
        let offer = GrantOffer { refreshable_for: millis(span), ..offer(GrantHolder::ThisAgent) };
        agent.issue_grant(now(), &offer)
    });
    alice.edge(90 * DAYS, code, |agent, span| {
        agent.give_standing_permission(now(), &standing(bob.root(), now() + millis(span)))
    });
    alice.edge(3_600_000, code, |agent, overlap| agent.rotate_grant_key(now(), millis(overlap)));
    (2..8).for_each(|_| alice.does(|agent, now| agent.rotate_grant_key(now, HOUR)));
    let error =
        alice.refuses(ErrorCode::TABLE_FULL, |agent, now| agent.rotate_grant_key(now, HOUR));
    assert_eq!(error.details().limit, Some(8));
}

#[test]
fn grants_held_from_a_contact() {
    let _cap = capped(4);
    let (mut alice, mut bob) = steady_pair();
    for count in 1..=65 {
        granted(&mut bob, GrantHolder::Contact { peer: alice.root() });
        talk(&mut alice, &mut bob);
        assert_eq!(alice.refusals(), Vec::from_iter((count == 65).then_some("table_full")));
    }
    assert_eq!(alice.load().unwrap().grants().len(), 64);
}

#[test]
fn later_links_with_limits_of_their_own() {
    let _cap = capped(4);
    let mut bob = Person::steady("Bob");
    let id = granted(&mut bob, GrantHolder::Key { key: key(11).public_key() });
    let grant = text_of(&bob.agent, id);
    bob.fills(256, ErrorCode::TABLE_FULL, |agent, number| {
        let narrowing = Narrowing { budget: tokens(number as u64), ..Narrowing::default() };
        let link = grants::pass_on(&grant, 11, &narrowing)?;
        agent.admit_request(
            now(),
            &grants::proven(now(), number as u32, 12, &link),
            "run",
            "docs/plan",
        )
    });
}

#[test]
#[ignore = "slow: make limits"]
fn grants_issued_and_links_revoked() {
    let _cap = capped(64);
    let mut bob = Person::steady("Bob");
    let ids = [(); 2048].map(|()| granted(&mut bob, GrantHolder::ThisAgent));
    let error = bob.refuses(ErrorCode::TABLE_FULL, |agent, now| {
        agent.issue_grant(now, &offer(GrantHolder::ThisAgent))
    });
    assert_eq!(error.details().limit, Some(2048));
    bob.fills(6144, ErrorCode::RATE_LIMITED, |agent, number| {
        let id = ids[number % ids.len()];
        agent.refresh_grant(now(), id, &text_of(agent, id))
    });
    // Even with every grant revoked as well, the list can be published.
    bob.does(|agent, now| ids.iter().try_for_each(|id| agent.revoke_grant(now, *id)));
    bob.does(|agent, now| agent.publish_grants(now, None));
}

/// Someone whose tasks the worker starts with no prompt.
pub struct Requester {
    pub person: Person,
    pub grant: String,
    tasks: usize,
}

impl Requester {
    pub fn of(worker: &mut Person) -> Self {
        Self::named("Alice", worker)
    }

    pub fn named(name: &str, worker: &mut Person) -> Self {
        let mut person = Person::steady(name);
        bond(&mut person, worker);
        let (peer, until) = (person.root(), now() + DAY);
        let id = granted(worker, GrantHolder::Contact { peer });
        worker.does(|agent, now| agent.give_standing_permission(now, &standing(peer, until)));
        worker.approve();
        let own = standing(worker.root(), until);
        person.does(|agent, now| agent.give_requester_permission(now, &own));
        person.approve();
        talk(&mut person, worker);
        Self { grant: text_of(&person.agent, id), person, tasks: 0 }
    }

    pub fn request(&mut self, worker: &Person) -> Result<TaskId> {
        self.tasks += 1;
        let id = TaskId::from_bytes(numbered(self.tasks));
        let terms = TaskTerms { id, deadline: now() + HOUR, ..grants::terms() };
        let agent = &mut self.person.agent;
        agent.request_task(now(), worker.root(), &self.grant, &terms, &json("1")).map(|()| id)
    }

    /// Leaves a task that runs.
    pub fn start(&mut self, worker: &mut Person) -> TaskId {
        let id = self.request(worker).unwrap();
        self.person.commit();
        talk(&mut self.person, worker);
        self.person.does(|agent, now| agent.confirm_task(now, id, 1, &self.grant));
        talk(&mut self.person, worker);
        self.person.forget_output();
        worker.forget_output();
        id
    }
}

#[test]
#[ignore = "slow: make limits"]
fn unfinished_tasks() {
    let _cap = capped(1024);
    let mut bob = Person::steady("Bob");
    for _ in 0..16 {
        let mut alice = Requester::of(&mut bob);
        (0..4096).for_each(|_| _ = alice.start(&mut bob));
        assert_past(4096, ErrorCode::TABLE_FULL, &alice.request(&bob).unwrap_err());
        assert_eq!(alice.person.agent.prepare(), Ok(None));
    }
    let mut alice = Requester::of(&mut bob);
    let id = alice.request(&bob).unwrap();
    alice.person.commit();
    talk(&mut alice.person, &mut bob);
    let fault = alice.person.agent.task(alice.person.root(), id).unwrap().fault;
    assert_eq!((fault, bob.agent.tasks().len()), (Some(ErrorCode::TABLE_FULL), 65_536));

    // Nobody's overdue tasks count, and they go to the archive.
    wait(8 * DAY);
    Requester::of(&mut bob).start(&mut bob);
    let running = bob.agent.tasks().into_iter().filter(|it| it.state == TaskState::Running);
    assert_eq!(running.count(), 1);
}
