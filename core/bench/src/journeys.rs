//! Whole exchanges between two agents, beside the signatures that they cannot do without.

use handfast::grant::*;
use handfast::task::*;
use handfast::*;

use crate::agents::{Host, bonded, now, random};
use crate::inputs::{HOUR, content, scope};
use crate::timing::compare;

/// From opening to ratification, with one proposal each way and all four prompts.
pub fn negotiation() {
    let ((mut alice, mut bob), offers) = (bonded(false), [content(1024), content(1000)]);
    let ours = || {
        let brief = Brief {
            goal: "goal".into(),
            criteria: "criteria".into(),
            discretion: "discretion".into(),
            turns: 2,
            deadline: now() + HOUR,
            root_required: false,
            least: Some(handfast::consent::Strength::Host),
        };
        let id = alice.agent.open_negotiation(now(), bob.agent.root(), brief).unwrap();
        let state = |agent: &Agent| agent.negotiation(id).unwrap().state;
        until(&mut alice, &mut bob, |agent| state(agent) == NegotiationState::Open);
        alice.agent.make_proposal(now(), id, &offers[0].parse().unwrap()).unwrap();
        alice.settle(now(), &mut bob);
        let version = bob.agent.make_proposal(now(), id, &offers[1].parse().unwrap()).unwrap();
        bob.settle(now(), &mut alice);
        alice.agent.accept_proposal(now(), id, version).unwrap();
        until(&mut alice, &mut bob, |agent| state(agent) == NegotiationState::Agreed);
    };
    compare("negotiation", 1024, ours, "ed25519", statements(2));
}

/// From the request to the receipt, with both prompts, under a grant that is already live.
pub fn task() {
    let ((mut alice, mut bob), input) = (bonded(false), content(1024));
    let (requester, worker) = (alice.agent.root(), bob.agent.root());
    let holder = GrantHolder::Contact { peer: requester };
    let offer = GrantOffer { holder, scope: scope(), ..GrantOffer::default() };
    let grant = bob.agent.issue_grant(now(), &offer).unwrap();
    until(&mut alice, &mut bob, |agent| agent.grant(grant).is_ok());
    let (grant, mut count) = (alice.agent.grant(grant).unwrap().grant.unwrap(), 0_u128);
    let ours = || {
        count += 1;
        let (id, GrantScope { capabilities, resources, .. }) =
            (TaskId::from_bytes(count.to_be_bytes()), scope());
        let terms =
            TaskTerms { id, capabilities, resources, deadline: now() + HOUR, ..Default::default() };
        let state = |agent: &Agent| agent.task(requester, id).unwrap().state;
        alice.agent.request_task(now(), worker, &grant, &terms, &input.parse().unwrap()).unwrap();
        until(&mut alice, &mut bob, |agent| state(agent) == TaskState::Ready);
        alice.agent.confirm_task(now(), id, 1, &grant).unwrap();
        alice.settle(now(), &mut bob);
        let result = TaskResult {
            outcome: TaskOutcome::Succeeded,
            artifacts: Vec::new(),
            usage: Amounts::default(),
            isolation: Isolation::Sandbox,
        };
        bob.agent.finish_task(now(), requester, id, &result).unwrap();
        until(&mut alice, &mut bob, |agent| state(agent) == TaskState::Finished);
    };
    compare("task", 1024, ours, "ed25519", statements(4));
}

/// Carries packets both ways until `done` holds of Alice's agent.
fn until(alice: &mut Host, bob: &mut Host, done: impl Fn(&Agent) -> bool) {
    let turn = |_| {
        alice.settle(now(), bob);
        bob.settle(now(), alice);
        done(&alice.agent)
    };
    assert!((0..16).any(turn));
}

/// `count` bare Ed25519 signatures, each made and checked.
fn statements(count: usize) -> impl FnMut() {
    let key: SigningKey = random();
    let public = key.public_key();
    move || (0..count).for_each(|_| public.verify(&[0; 256], &key.sign(&[0; 256])).unwrap())
}
