//! An agent that acts under a grant takes part in consent only if the grant says so.

use handfast::{AgreementState, ErrorCode, Proof, Timestamp};

use super::*;

fn approving() -> GrantScope {
    GrantScope {
        capabilities: vec!["approve".into()],
        resources: vec!["consent".into()],
        ..GrantScope::default()
    }
}

fn confine(person: &mut Person, scope: GrantScope) -> GrantId {
    let id = granted(person, GrantHolder::ThisAgent, scope);
    person.does(|agent, now| agent.act_under_grant(now, id));
    id
}

fn propose(to: &Person) -> impl FnOnce(&mut Agent, Timestamp) -> Result<String> + use<> {
    let peer = to.root();
    move |agent, now| agent.propose(now, &[peer], &json("1"), testkit::by_code())
}

#[test]
fn without_the_capability_no_proof_makes_it_consent() {
    let (mut alice, mut bob) = bonded();
    let context = alice.does(propose(&bob));
    talk(&mut alice, &mut bob);
    let prompt = bob.prompt();
    let wider = granted(&mut bob, GrantHolder::ThisAgent, approving());
    confine(&mut bob, GrantScope { resources: vec!["consent".into()], ..scope() });

    let signature = bob.wallet.sign(now(), &prompt.request).unwrap();
    for proof in [Proof::code(prompt.code.as_ref().unwrap()), Proof::Root { signature }] {
        bob.refuses(ErrorCode::NOT_GRANTED, |agent, now| agent.approve(now, prompt.item, proof));
    }
    bob.refuses(ErrorCode::NOT_GRANTED, propose(&alice));
    bob.refuses(ErrorCode::NOT_GRANTED, |agent, now| agent.review_agreement(now, &context));
    bob.refuses(ErrorCode::NOT_GRANTED, |agent, now| agent.act_under_grant(now, wider));

    bob.does(Agent::leave_grant);
    bob.refuses(ErrorCode::NOT_GRANTED, propose(&alice));
    bob.approve();
    bob.does(|agent, now| agent.approve(now, prompt.item, Proof::code(prompt.code.unwrap())));
}

#[test]
fn without_the_capability_it_consents_to_no_task() {
    let mut pair = Pair::new();
    confine(&mut pair.bob, scope());
    pair.request(&terms());
    pair.both_see(TaskState::Refused, Some(ErrorCode::NOT_GRANTED));
    assert!(pair.bob.prompts.is_empty() && pair.alice.prompts.is_empty());
}

#[test]
fn a_token_is_no_approval() {
    let (mut alice, mut bob) = bonded();
    let id = confine(&mut bob, approving());
    alice.does(propose(&bob));
    talk(&mut alice, &mut bob);
    let (item, token) = (bob.prompt().item, Proof::code(text(&bob, id)));
    assert_eq!(
        code_of(bob.call(|agent, now| agent.approve(now, item, token))),
        ErrorCode::WRONG_PROOF
    );

    let anothers = granted(&mut alice, GrantHolder::Contact { peer: bob.root() }, approving());
    talk(&mut alice, &mut bob);
    bob.refuses(ErrorCode::WRONG_PRINCIPAL, |agent, now| agent.act_under_grant(now, anothers));
}

#[test]
fn revoking_the_grant_withdraws_the_approvals_given_under_it() {
    let (mut alice, mut bob) = bonded();
    let agree = |alice: &mut Person, bob: &mut Person| {
        let context = alice.does(propose(bob));
        alice.approve();
        talk(alice, bob);
        bob.approve();
        talk(alice, bob);
        context
    };
    let before = agree(&mut alice, &mut bob);
    let id = confine(&mut bob, GrantScope { uses: Some(2), ..approving() });
    let under = agree(&mut alice, &mut bob);
    let unfinished = bob.does(propose(&alice));
    bob.approve();
    bob.refuses(ErrorCode::GRANT_USED_UP, propose(&alice));

    bob.does(|agent, now| agent.revoke_grant(now, id));
    talk(&mut alice, &mut bob);
    let states =
        [before, under, unfinished].map(|context| alice.agent.agreement(&context).unwrap().state);
    assert_eq!(states, [AgreementState::Agreed, AgreementState::Agreed, AgreementState::Withdrawn]);
    bob.refuses(ErrorCode::GRANT_REVOKED, propose(&alice));
}
