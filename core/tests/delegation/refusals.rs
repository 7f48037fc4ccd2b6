//! Calls that must be refused, and endings that must reach exactly as far as they say.

use std::time::Duration;

use handfast::{AgreementState, ErrorCode, Options, Proof};

use super::*;

fn permission(peer: handfast::RootId) -> StandingPermission {
    permission_for(peer, terms())
}

fn to_key(issuer: &mut Person) -> (GrantId, SigningKey) {
    let key: SigningKey = fresh();
    (granted(issuer, GrantHolder::Key { key: key.public_key() }, scope()), key)
}

#[test]
fn the_person_is_not_asked_about_a_grant_that_could_not_be_signed() {
    let mut bob = Person::new("Bob");
    let within = |scope| GrantOffer { scope, ..GrantOffer::default() };
    for (code, offer) in [
        (ErrorCode::UNSAFE_PATH, within(GrantScope { resources: vec!["..".into()], ..scope() })),
        (ErrorCode::INVALID_ARGUMENT, within(GrantScope { budget: tokens(1 << 53), ..scope() })),
    ] {
        bob.refuses(code, |agent, now| agent.issue_grant(now, &offer));
    }
}

#[test]
fn nor_about_a_standing_permission_that_is_unsound() {
    let (alice, mut bob) = bonded();
    let sound = || permission(alice.root());
    for (code, permission) in [
        (ErrorCode::UNKNOWN_PEER, permission(Person::new("Carol").root())),
        (ErrorCode::UNSAFE_PATH, StandingPermission { resources: vec!["..".into()], ..sound() }),
        (ErrorCode::UNSAFE_URL, StandingPermission { upstreams: vec!["x".into()], ..sound() }),
        (ErrorCode::INVALID_ARGUMENT, StandingPermission { until: now(), ..sound() }),
    ] {
        bob.refuses(code, |agent, now| agent.give_standing_permission(now, &permission));
    }
}

#[test]
fn revoking_voids_the_prompt_that_would_give_it() {
    let (alice, mut bob) = bonded();
    bob.does(|agent, now| agent.give_standing_permission(now, &permission(alice.root())));
    bob.approve();
    assert_eq!(bob.agent.standing_permissions(), [permission(alice.root())]);
    bob.does(|agent, now| agent.give_standing_permission(now, &permission(alice.root())));
    let id = bob.does(|agent, now| agent.issue_grant(now, &GrantOffer::default()));

    bob.does(|agent, now| agent.revoke_standing_permission(now, alice.root()));
    bob.does(|agent, now| agent.revoke_grant(now, id));
    assert_eq!(bob.agent.pending_items(), []);
}

#[test]
fn nothing_is_delegated_on_a_bond_without_the_profile() {
    let core = Options { profiles: vec!["core/1".into()], ..Options::default() };
    let (mut alice, mut bob) = (Person::new("Alice"), Person::with("Bob", core));
    bond(&mut alice, &mut bob);
    let (id, _) = to_key(&mut bob);
    let (peer, grant) = (bob.root(), text(&bob, id));
    let offer = GrantOffer { holder: GrantHolder::Contact { peer }, ..GrantOffer::default() };

    alice.refuses(ErrorCode::NO_COMMON_PROFILE, |agent, now| agent.issue_grant(now, &offer));
    alice.refuses(ErrorCode::NO_COMMON_PROFILE, |agent, now| {
        agent.request_task(now, peer, &grant, &terms(), &input())
    });
}

#[test]
fn an_expired_leaf_signs_no_grant_and_honours_none() {
    let mut bob = Person::new("Bob");
    set_clock(bob.agent.chain().not_after());
    let (id, key) = to_key(&mut bob);
    let grant = text(&bob, id);
    bob.does(|agent, now| agent.issue_grant(now, &GrantOffer::default()));
    let prompt = bob.prompt();
    wait(SECOND);

    bob.refuses(ErrorCode::LEAF_EXPIRED, admit(&proven(&key, &grant)));
    bob.refuses(ErrorCode::LEAF_EXPIRED, |agent, now| agent.refresh_grant(now, id, &grant));
    let proof = Proof::code(prompt.code.unwrap());
    let approved = bob.call(|agent, now| agent.approve(now, prompt.item, proof));
    assert_eq!(code_of(approved), ErrorCode::LEAF_EXPIRED);
}

#[test]
fn an_agent_acts_only_under_its_own_grant_and_leaves_only_the_one_that_was_shown() {
    let mut bob = Person::new("Bob");
    let (anothers, _) = to_key(&mut bob);
    bob.refuses(ErrorCode::WRONG_HOLDER, |agent, now| agent.act_under_grant(now, anothers));

    let [first, second] = [(); 2].map(|()| granted(&mut bob, GrantHolder::ThisAgent, scope()));
    bob.does(|agent, now| agent.act_under_grant(now, first));
    bob.does(Agent::leave_grant);
    let spare = bob.prompt();
    bob.does(Agent::leave_grant);
    bob.approve();
    bob.does(|agent, now| agent.act_under_grant(now, second));
    let proof = Proof::code(spare.code.unwrap());
    let left = bob.call(|agent, now| agent.approve(now, spare.item, proof));
    assert_eq!((code_of(left), bob.agent.acting_under()), (ErrorCode::ITEM_CLOSED, Some(second)));
}

#[test]
fn each_revoked_link_dies_and_one_too_many_kills_the_whole_grant() {
    let mut bob = Person::new("Bob");
    let (id, key) = to_key(&mut bob);
    let grant = text(&bob, id);
    for _ in 0..17 {
        assert_eq!(bob.agent.grants()[0].state, GrantState::Live);
        let same = Narrowing::default();
        let link = attenuate_grant(now(), fresh(), &key, &grant, key.public_key(), &same).unwrap();
        bob.does(|agent, now| agent.revoke_attenuated(now, &link));
        bob.does(|agent, now| agent.revoke_attenuated(now, &link));
        bob.refuses(ErrorCode::GRANT_REVOKED, admit(&proven(&key, &link)));
    }
    bob.refuses(ErrorCode::GRANT_REVOKED, admit(&proven(&key, &grant)));

    let revision = bob.store.revision;
    bob.does(|agent, now| agent.revoke_grant(now, id));
    assert_eq!(bob.store.revision, revision);
}

#[test]
fn a_refresh_that_crosses_the_holders_revocation_revives_nothing() {
    let Pair { mut alice, mut bob, grant: id } = Pair::new();
    let current = text(&bob, id);
    alice.does(|agent, now| agent.revoke_grant(now, id));
    bob.does(|agent, now| agent.refresh_grant(now, id, &current));
    talk(&mut bob, &mut alice);
    assert_eq!(alice.agent.grant(id).unwrap().state, GrantState::Revoked);
}

#[test]
fn of_two_lists_from_one_millisecond_the_earlier_cannot_replace_the_later() {
    let mut bob = Person::new("Bob");
    let (id, _) = to_key(&mut bob);
    let earlier = bob.does(|agent, now| agent.publish_grants(now, None));
    bob.does(|agent, now| agent.revoke_grant(now, id));
    let later = bob.does(|agent, now| agent.publish_grants(now, None));

    let verifier = GrantVerifier::new(now(), bob.root(), &earlier.key_set, &earlier.revocations);
    let mut verifier = verifier.unwrap();
    verifier.update(now(), &later.key_set, &later.revocations).unwrap();
    let back = verifier.update(now(), &earlier.key_set, &earlier.revocations);
    assert_eq!(code_of(back), ErrorCode::REVOCATIONS_STALE);
}

#[test]
fn ending_another_bond_and_its_grant_leaves_this_task_running() {
    let (mut pair, mut carol) = (Pair::running(), Person::new("Carol"));
    bond(&mut pair.bob, &mut carol);
    granted(&mut pair.bob, GrantHolder::Contact { peer: carol.root() }, scope());
    pair.bob.does(|agent, now| agent.revoke(now, carol.root()));

    assert_eq!(pair.bob.agent.tasks(), [pair.at_bob(ID)]);
    pair.both_see(TaskState::Running, None);
    assert_eq!(pair.bob.agent.grant(pair.grant).unwrap().state, GrantState::Live);
}

#[test]
fn an_id_names_one_worker_and_never_an_earlier_revision() {
    let mut pair = Pair::new();
    pair.request(&TaskTerms { revision: 2, ..terms() });
    let grant = text(&pair.alice, pair.grant);
    let (bob, carol) = (pair.bob.root(), Person::new("Carol").root());
    for (code, worker, revision) in
        [(ErrorCode::ID_REUSED, carol, 3), (ErrorCode::STALE_REVISION, bob, 1)]
    {
        let terms = TaskTerms { revision, ..terms() };
        pair.alice
            .refuses(code, |agent, now| agent.request_task(now, worker, &grant, &terms, &input()));
    }
    let same = TaskTerms { revision: 2, ..terms() };
    pair.alice.does(|agent, now| agent.request_task(now, bob, &grant, &same, &input()));
    assert_eq!(pair.alice.packets, []);
}

#[test]
fn cancelling_a_task_withdraws_the_approval_and_voids_the_prompt() {
    let mut pair = Pair::new();
    pair.request(&terms());
    pair.alice.approve();
    let TaskStatus { requester, context, .. } = pair.at_alice(ID);
    pair.alice.does(|agent, now| agent.cancel_task(now, requester, ID));
    pair.talk();

    assert_eq!(pair.alice.agent.agreement(&context).unwrap().state, AgreementState::Withdrawn);
    assert_eq!(pair.bob.agent.pending_items(), []);
}

#[test]
fn a_withdrawal_refuses_a_ready_task_at_once_and_only_the_worker_stops_a_running_one() {
    for (mut pair, state) in
        [(Pair::ready(), TaskState::Refused), (Pair::running(), TaskState::Running)]
    {
        let context = pair.at_alice(ID).context;
        pair.alice.does(|agent, now| agent.withdraw(now, &context));
        assert_eq!(pair.at_alice(ID).state, state);
    }
}

#[test]
fn a_task_expires_on_a_host_that_is_never_reloaded() {
    let mut pair = Pair::new();
    pair.bob.reloads = false;
    pair.request(&TaskTerms { deadline: now() + Duration::from_secs(5), ..terms() });
    wait(5 * SECOND);
    pair.bob.tick();
    assert_eq!(pair.at_bob(ID).state, TaskState::Expired);
}

#[test]
fn a_requester_that_has_renewed_still_takes_the_receipt() {
    let mut pair = Pair::running();
    pair.alice.renew();
    live(&mut [&mut pair.alice, &mut pair.bob], MINUTE);
    pair.finish(&done(1));
    pair.both_see(TaskState::Finished, None);
}
