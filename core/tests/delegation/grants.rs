//! Issuing, refreshing, revoking and rotating, and the agent as a verifier.

use std::time::Duration;

use handfast::ErrorCode;

use super::*;

/// Bob, and a tool's key that holds a grant from him.
fn with_tool(scope: GrantScope) -> (Person, SigningKey, GrantId) {
    let (mut bob, key): (_, SigningKey) = (Person::new("Bob"), fresh());
    let id = granted(&mut bob, GrantHolder::Key { key: key.public_key() }, scope);
    (bob, key, id)
}

fn child(key: &SigningKey, grant: &str, narrowing: Narrowing) -> (SigningKey, String) {
    let next: SigningKey = fresh();
    let grant = attenuate_grant(now(), fresh(), key, grant, next.public_key(), &narrowing).unwrap();
    (next, grant)
}

/// What a stranger makes of a grant, from the issuer's latest publication.
fn offline(issuer: &mut Person, grant: &str) -> std::result::Result<(), ErrorCode> {
    let Publication { key_set, revocations, .. } =
        issuer.does(|agent, now| agent.publish_grants(now, None));
    let mut verifier = GrantVerifier::new(now(), issuer.root(), &key_set, &revocations).unwrap();
    verifier.verify(now(), grant).map(drop).map_err(|error| error.code())
}

#[test]
fn a_grant_waits_for_the_person() {
    let mut bob = Person::new("Bob");
    let offer = GrantOffer { scope: scope(), ..GrantOffer::default() };
    let [declined, lapsed, approved] =
        [(); 3].map(|()| bob.does(|agent, now| agent.issue_grant(now, &offer)));
    assert_eq!(bob.agent.grant(approved).unwrap().grant, None);
    bob.refuses(ErrorCode::NOT_GRANTED, |agent, now| agent.refresh_grant(now, approved, ""));
    let text = &bob.prompts[2].text;
    assert!(text.starts_with("Grant this authority in your name to your own agent?"), "{text}");
    assert!(text.contains("may spend in all: 1,000 tokens; no limit on money"), "{text}");
    bob.approve_with_root();
    bob.prompts.pop();
    bob.decline();
    live(&mut [&mut bob], HOUR);
    let states = [declined, lapsed, approved].map(|id| bob.agent.grant(id).unwrap().state);
    assert_eq!(states, [GrantState::Declined, GrantState::AwaitingApproval, GrantState::Live]);
    let end = bob.agent.grant(lapsed).unwrap().ends_at;
    assert_eq!(bob.agent.pending_items()[0].expires_at, end);
    set_clock(end);
    bob.tick();
    assert_eq!(bob.agent.grant(lapsed).unwrap().state, GrantState::Declined);

    let long = GrantOffer { lifetime: HOUR + SECOND, ..offer };
    bob.refuses(ErrorCode::GRANT_LIFETIME, |agent, now| agent.issue_grant(now, &long));
}

#[test]
fn a_proof_is_admitted_once_across_restarts_replicas_and_clock_steps() {
    let (mut bob, key, id) = with_tool(scope());
    let request =
        prove_request(now() + MINUTE, fresh(), &key, Some(&text(&bob, id)), unproven()).unwrap();
    let mut replica = bob.load().unwrap();
    bob.forget_output();
    let proof = bob.does(admit(&request));
    assert!(
        matches!(&bob.take_events()[..], [Event::RequestAdmitted { caller }] if caller.proof == proof)
    );

    admit(&request)(&mut replica, now()).unwrap();
    assert_eq!(code_of(replica.commit(|batch| bob.store.write(batch))), ErrorCode::STORE_CONFLICT);
    wait(MINUTE * 2);
    bob.refuses(ErrorCode::REPLAYED, admit(&request));

    wait(MINUTE);
    bob.does(admit(&proven(&key, &text(&bob, id))));
    assert_eq!(bob.store.values.keys().filter(|key| key.starts_with("proof/")).count(), 1);
    set_clock(START);
    bob.refuses(ErrorCode::PROOF_EXPIRED, admit(&request));
}

#[test]
fn uses_are_shared_down_the_chain_and_survive_a_refresh() {
    let (mut bob, key, id) = with_tool(GrantScope { uses: Some(3), ..scope() });
    let grant = text(&bob, id);
    let (once_key, once) = child(&key, &grant, Narrowing { uses: Some(1), ..Narrowing::default() });
    let (sibling_key, sibling) = child(&key, &grant, Narrowing::default());
    bob.does(admit(&proven(&once_key, &once)));
    let error = bob.refuses(ErrorCode::GRANT_USED_UP, admit(&proven(&once_key, &once)));
    assert_eq!(error.details().position, Some(2));
    bob.does(admit(&proven(&sibling_key, &sibling)));

    bob.does(|agent, now| agent.refresh_grant(now, id, &grant));
    bob.does(admit(&proven(&key, &text(&bob, id))));
    let error = bob.refuses(ErrorCode::GRANT_USED_UP, admit(&proven(&key, &text(&bob, id))));
    assert_eq!((error.details().position, bob.agent.grant(id).unwrap().uses), (Some(1), Some(3)));
}

#[test]
fn a_refresh_is_silent_and_serialised_and_kills_what_it_replaces() {
    let (mut bob, key, id) = with_tool(scope());
    let old = text(&bob, id);
    let (child_key, child) = child(&key, &old, Narrowing::default());
    bob.does(admit(&proven(&child_key, &child)));
    bob.does(|agent, now| agent.refresh_grant(now, id, &old));
    bob.refuses(ErrorCode::GRANT_REPLACED, |agent, now| agent.refresh_grant(now, id, &old));
    assert!(bob.prompts.is_empty());

    bob.refuses(ErrorCode::GRANT_REVOKED, admit(&proven(&key, &old)));
    bob.refuses(ErrorCode::GRANT_REVOKED, admit(&proven(&child_key, &child)));
    let new = text(&bob, id);
    assert_eq!(
        [offline(&mut bob, &child), offline(&mut bob, &new)],
        [Err(ErrorCode::GRANT_REVOKED), Ok(())]
    );
}

#[test]
fn a_holder_refreshes_over_the_bond_and_two_tries_make_one_text() {
    let Pair { mut alice, mut bob, grant: id } = Pair::new();
    wait(HOUR * 2);
    let old = text(&alice, id);
    let request = |alice: &mut Person, grant: &str| {
        alice.does(|agent, now| agent.prove_request(now, Some(grant), unproven()))
    };
    bob.refuses(ErrorCode::GRANT_EXPIRED, admit(&request(&mut alice, &old)));
    bob.forget_output();
    for _ in 0..2 {
        alice.does(|agent, now| agent.refresh_grant(now, id, &old));
    }
    talk(&mut alice, &mut bob);
    assert_eq!(
        bob.events.iter().filter(|event| matches!(event, Event::GrantChanged { .. })).count(),
        1
    );
    let new = text(&alice, id);
    bob.does(admit(&request(&mut alice, &new)));

    live(&mut [&mut alice, &mut bob], DAY);
    assert_eq!([&alice, &bob].map(|it| it.agent.grant(id).unwrap().state), [GrantState::Ended; 2]);
    alice.refuses(ErrorCode::GRANT_EXPIRED, |agent, now| agent.refresh_grant(now, id, &new));
}

#[test]
fn refreshing_cannot_flood_the_revocation_list() {
    let (mut bob, _, id) = with_tool(scope());
    let refresh =
        |grant: String| move |agent: &mut Agent, now| agent.refresh_grant(now, id, &grant);
    for _ in 0..16 {
        bob.does(refresh(text(&bob, id)));
    }
    let error = bob.refuses(ErrorCode::RATE_LIMITED, refresh(text(&bob, id)));
    wait(Duration::from_millis(error.details().retry_after_ms.unwrap()));
    bob.does(refresh(text(&bob, id)));
}

#[test]
fn an_expiry_that_was_seen_survives_a_clock_that_steps_back() {
    let (mut bob, key, id) = with_tool(scope());
    let grant = text(&bob, id);
    let (child_key, brief) =
        child(&key, &grant, Narrowing { lifetime: Some(MINUTE), ..Narrowing::default() });
    wait(MINUTE);
    assert_eq!(code_of(bob.call(admit(&proven(&child_key, &brief)))), ErrorCode::GRANT_EXPIRED);
    set_clock(START);
    bob.refuses(ErrorCode::GRANT_EXPIRED, admit(&proven(&child_key, &brief)));
    bob.does(admit(&proven(&key, &grant)));

    live(&mut [&mut bob], HOUR);
    set_clock(START);
    bob.refuses(ErrorCode::GRANT_EXPIRED, admit(&proven(&key, &grant)));
}

#[test]
fn either_side_revokes_the_whole_subtree_at_once() {
    for way in 0..3 {
        let Pair { mut alice, mut bob, grant: id } = Pair::new();
        let (tool, grant, peer): (SigningKey, _, _) = (fresh(), text(&alice, id), alice.root());
        let child = alice.does(|agent, now| {
            agent.attenuate_grant(now, &grant, tool.public_key(), &Narrowing::default())
        });
        bob.does(admit(&proven(&tool, &child)));
        match way {
            0 => bob.does(|agent, now| agent.revoke_grant(now, id)),
            1 => alice.does(|agent, now| agent.revoke_grant(now, id)),
            _ => bob.does(|agent, now| agent.revoke(now, peer)),
        }
        talk(&mut alice, &mut bob);
        bob.refuses(ErrorCode::GRANT_REVOKED, admit(&proven(&tool, &child)));
        assert_eq!(offline(&mut bob, &child), Err(ErrorCode::GRANT_REVOKED));
        alice.refuses(ErrorCode::GRANT_REVOKED, |agent, now| agent.refresh_grant(now, id, &grant));
    }
}

#[test]
fn a_holder_revokes_its_own_children_and_nobody_elses() {
    let Pair { mut alice, mut bob, grant: id } = Pair::new();
    let (tool, grant): (SigningKey, _) = (fresh(), text(&alice, id));
    let [cut, kept] = [(); 2].map(|()| {
        alice.does(|agent, now| {
            agent.attenuate_grant(now, &grant, tool.public_key(), &Narrowing::default())
        })
    });
    let others = granted(&mut bob, GrantHolder::Key { key: tool.public_key() }, scope());
    let others = text(&bob, others);
    for grant in [&cut, &others] {
        alice.does(|agent, now| agent.revoke_attenuated(now, grant));
    }
    talk(&mut alice, &mut bob);
    assert_eq!(
        bob.refuses(ErrorCode::GRANT_REVOKED, admit(&proven(&tool, &cut))).details().position,
        Some(2)
    );
    assert_eq!(
        [&cut, &kept, &others].map(|grant| offline(&mut bob, grant)),
        [Err(ErrorCode::GRANT_REVOKED), Ok(()), Ok(())]
    );
}

#[test]
fn a_grant_is_useless_at_another_agent() {
    let (bob, key, id) = with_tool(scope());
    let (mut carol, ..) = with_tool(scope());
    carol.refuses(ErrorCode::UNKNOWN_KEY, admit(&proven(&key, &text(&bob, id))));
}

#[test]
fn both_keys_verify_in_the_overlap_and_only_the_new_one_after() {
    let (mut bob, key, id) = with_tool(scope());
    let old = text(&bob, id);
    bob.does(|agent, now| agent.rotate_grant_key(now, MINUTE * 10));
    let new = granted(&mut bob, GrantHolder::Key { key: key.public_key() }, scope());
    let new = text(&bob, new);
    bob.reloads = false;
    for grant in [&old, &new] {
        bob.does(admit(&proven(&key, grant)));
        assert_eq!(offline(&mut bob, grant), Ok(()));
    }
    wait(MINUTE * 10);
    bob.refuses(ErrorCode::UNKNOWN_KEY, admit(&proven(&key, &old)));
    assert_eq!(
        [offline(&mut bob, &old), offline(&mut bob, &new)],
        [Err(ErrorCode::UNKNOWN_KEY), Ok(())]
    );
}

#[test]
fn a_new_leaf_on_either_side_replaces_the_text() {
    let mut pair = Pair::new();
    let first = text(&pair.alice, pair.grant);
    let by_former_host =
        pair.alice.does(|agent, now| agent.prove_request(now, Some(&first), unproven()));
    pair.alice.renew();
    pair.talk();
    pair.bob.refuses(ErrorCode::GRANT_REVOKED, admit(&by_former_host));

    let second = text(&pair.alice, pair.grant);
    pair.bob.renew();
    pair.talk();
    assert_eq!(offline(&mut pair.bob, &second), Err(ErrorCode::UNKNOWN_KEY));
    pair.request(&terms());
    pair.both_see(TaskState::AwaitingConsent, None);
}

#[test]
fn a_restored_store_revives_no_grant() {
    let (mut bob, key, id) = with_tool(scope());
    let (mut backup, revoked) = (bob.copy(), text(&bob, id));
    bob.does(|agent, now| agent.revoke_grant(now, id));
    let forgotten = granted(&mut bob, GrantHolder::Key { key: key.public_key() }, scope());

    backup.agent =
        Agent::restore(now(), fresh(), backup.store_key.clone(), backup.store.records()).unwrap();
    backup.commit();
    backup.refuses(ErrorCode::UNKNOWN_KEY, admit(&proven(&key, &revoked)));
    backup.refuses(ErrorCode::GRANT_REVOKED, |agent, now| agent.refresh_grant(now, id, &revoked));
    assert_eq!(offline(&mut backup, &text(&bob, forgotten)), Err(ErrorCode::UNKNOWN_KEY));
}

#[test]
fn a_fast_clock_leaves_neither_a_floor_nor_a_text_from_the_future() {
    for is_used in [false, true] {
        let mut bob = Person::new("Bob");
        let key: SigningKey = fresh();
        let holder = GrantHolder::Key { key: key.public_key() };
        let offer =
            GrantOffer { holder, scope: scope(), refreshable_for: 30 * DAY, ..Default::default() };
        let id = bob.does(|agent, now| agent.issue_grant(now, &offer));
        bob.approve();
        let earlier = proven(&key, &text(&bob, id));
        bob.does(admit(&earlier));
        wait(DAY);
        let current = text(&bob, id);
        bob.does(|agent, now| agent.refresh_grant(now, id, &current));
        for _ in 0..2 * usize::from(is_used) {
            bob.does(admit(&proven(&key, &text(&bob, id))));
            wait(2 * MINUTE);
        }
        set_clock(START + 2 * SECOND);
        bob.refuses(ErrorCode::GRANT_REVOKED, admit(&earlier));
        wait(MINUTE);
        bob.does(admit(&proven(&key, &text(&bob, id))));
    }
}
