//! Grants only narrow, and every verifier checks every link.

use std::time::Duration;

use handfast::crypto::Digest;
use handfast::grant::*;
use handfast::{ErrorCode, Timestamp};
use serde_json::{Value, json};
use testkit::code_of;
use testkit::grants::*;
use testkit::signers::{DAY, NOW, Signer, forge, parts, refusal};
use testkit::signers::{edited, without};

/// A second link that key 11 builds by hand, from an honest one with these claims changed.
fn hand_built(first: &str, changes: Value) -> String {
    let honest = pass_on(first, 11, &Narrowing::default()).unwrap();
    let [header, mut claims] = parts(honest.rsplit('~').next().unwrap());
    claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    format!("{first}~{}", forge(&key(11), &header, &claims))
}

fn update(
    verifier: &mut GrantVerifier,
    now: Timestamp,
    person: &Signer,
    listing: &Listing,
) -> handfast::Result<()> {
    let Publication { key_set, revocations, .. } = publish(now, person, listing);
    verifier.update(now, &key_set, &revocations)
}

#[test]
fn each_link_narrows_and_inherits_the_rest() {
    let bob = Signer::new(2);
    let text = three_links(&bob);
    let grant = verifier(&bob).verify(NOW, &format!("\u{feff} {text}\r\n")).unwrap();
    let scope = GrantScope { capabilities: names(&["read"]), budget: tokens(10), ..scope() };
    let links = text.split('~').map(|link| Digest::of(link.as_bytes())).collect();
    let holder = key(13).public_key();
    assert_eq!(grant, Grant { principal: bob.root, holder, scope, expires_at: NOW + HOUR, links });
}

#[test]
fn a_hand_built_child_gains_nothing_and_the_error_names_it() {
    let bob = Signer::new(2);
    let first = issue_grant(
        NOW,
        seed(0),
        &bob.key,
        bob.root,
        key(11).public_key(),
        &GrantScope { uses: Some(3), ..scope() },
        HOUR / 2,
    )
    .unwrap();
    let mut verifier = verifier(&bob);
    let widened = |member| (ErrorCode::GRANT_WIDENED, Some(member));
    for (changes, (code, reason)) in [
        (json!({"capabilities": ["read", "approve"]}), widened("capabilities")),
        (json!({"resources": ["docs"]}), widened("resources")),
        (json!({"resources": ["docs/plan-private"]}), widened("resources")),
        (json!({"budget": {"tokens": 1001}}), widened("tokens")),
        (json!({"uses": 4}), widened("uses")),
        (json!({"exp": NOW.as_secs() + 1801}), widened("exp")),
        (json!({"resources": ["docs/plan/../keys"]}), (ErrorCode::UNSAFE_PATH, None)),
        (json!({"capabilities": ["*"]}), (ErrorCode::INVALID_SCOPE, None)),
        (json!({"sub": Signer::new(3).root.to_string()}), (ErrorCode::WRONG_PRINCIPAL, None)),
        (json!({"parent": Digest::of(b"").to_string()}), (ErrorCode::WRONG_PARENT, None)),
        (json!({"only_on": "weekdays"}), (ErrorCode::UNKNOWN_MEMBER, None)),
        (json!({"budget": {"joules": 1}}), (ErrorCode::UNKNOWN_MEMBER, None)),
        (json!({"budget": null}), (ErrorCode::MALFORMED, None)),
        (json!({"budget": {"tokens": -1}}), (ErrorCode::MALFORMED, None)),
        (json!({"cnf": {}}), (ErrorCode::MALFORMED, None)),
        (json!({"iat": 0}), (ErrorCode::GRANT_LIFETIME, None)),
        (json!({"iat": NOW.as_secs() + 61}), (ErrorCode::GRANT_NOT_YET_VALID, None)),
    ] {
        let error = verifier.verify(NOW, &hand_built(&first, changes.clone())).unwrap_err();
        assert_eq!((error.code(), error.details().position), (code, Some(2)), "{changes}");
        assert!(reason.is_none() || error.details().reason.as_deref() == reason, "{error}");
    }
    for changes in [json!({}), json!({"budget": {}}), json!({"budget": {"cost": 5}})] {
        let scope = verifier.verify(NOW, &hand_built(&first, changes)).unwrap().scope;
        assert_eq!((scope.budget.tokens, scope.uses), (Some(1000), Some(3)));
    }
}

#[test]
fn a_later_link_cannot_win_back_what_an_earlier_one_gave_up() {
    let bob = Signer::new(2);
    let honest = three_links(&bob);
    let (two, third) = honest.rsplit_once('~').unwrap();
    let [header, mut claims] = parts(third);
    claims["capabilities"] = json!(["read", "run"]);
    let forged = format!("{two}~{}", forge(&key(12), &header, &claims));
    assert_eq!(refusal(verifier(&bob).verify(NOW, &forged)), (ErrorCode::GRANT_WIDENED, Some(3)));
}

#[test]
fn links_cannot_be_dropped_reordered_or_moved_to_another_grant() {
    let bob = Signer::new(2);
    let text = three_links(&bob);
    let links: Vec<&str> = text.split('~').collect();
    let other = issue(&bob, &GrantScope { budget: Amounts::default(), ..scope() });
    for (links, expected) in [
        (vec![links[0], links[2]], (ErrorCode::BAD_SIGNATURE, Some(2))),
        (vec![links[1], links[2]], (ErrorCode::WRONG_DOCUMENT_TYPE, Some(1))),
        (vec![links[0], links[0]], (ErrorCode::WRONG_DOCUMENT_TYPE, Some(2))),
        (vec![&other, links[1]], (ErrorCode::WRONG_PARENT, Some(2))),
        (vec![links[0], ""], (ErrorCode::MALFORMED, Some(2))),
    ] {
        assert_eq!(refusal(verifier(&bob).verify(NOW, &links.join("~"))), expected);
    }
}

#[test]
fn only_the_principals_keys_issue_in_their_name() {
    let (bob, eve) = (Signer::new(2), Signer::new(5));
    let issued = |key, root| {
        issue_grant(NOW, seed(0), key, root, eve.key.public_key(), &scope(), HOUR).unwrap()
    };
    let mut verifier = verifier(&bob);
    assert_eq!(
        refusal(verifier.verify(NOW, &issued(&eve.key, bob.root))),
        (ErrorCode::UNKNOWN_KEY, Some(1))
    );
    assert_eq!(
        refusal(verifier.verify(NOW, &issued(&bob.key, eve.root))),
        (ErrorCode::WRONG_PRINCIPAL, Some(1))
    );

    let [bobs, eves] = [&bob, &eve].map(|person| publish(NOW, person, &listing(person)));
    assert_eq!(
        refusal(verifier.update(NOW, &eves.key_set, &eves.revocations)).0,
        ErrorCode::WRONG_PRINCIPAL
    );
    assert_eq!(
        refusal(verifier.update(NOW, &bobs.key_set, &eves.revocations)).0,
        ErrorCode::BAD_SIGNATURE
    );
}

#[test]
fn signers_refuse_what_a_verifier_would() {
    let bob = Signer::new(2);
    let first = issue(&bob, &scope());
    for lifetime in [Duration::from_millis(999), Duration::from_secs(3601)] {
        let issued =
            issue_grant(NOW, seed(0), &bob.key, bob.root, key(11).public_key(), &scope(), lifetime);
        assert_eq!(refusal(issued), (ErrorCode::GRANT_LIFETIME, Some(1)));
    }
    let richer = Narrowing { budget: tokens(1001), ..Narrowing::default() };
    assert_eq!(refusal(pass_on(&first, 11, &richer)), (ErrorCode::GRANT_WIDENED, Some(2)));
    assert_eq!(refusal(pass_on(&first, 12, &Narrowing::default())).0, ErrorCode::WRONG_HOLDER);
    let late = attenuate_grant(
        NOW + HOUR,
        seed(0),
        &key(11),
        &first,
        key(12).public_key(),
        &Narrowing::default(),
    );
    assert_eq!(refusal(late), (ErrorCode::GRANT_EXPIRED, Some(1)));
}

#[test]
fn depth_size_and_time_have_limits() {
    let bob = Signer::new(2);
    let mut verifier = verifier(&bob);
    let deepest = (11..18).fold(issue(&bob, &scope()), |grant, holder| {
        pass_on(&grant, holder, &Narrowing::default()).unwrap()
    });
    assert_eq!(verifier.verify(NOW, &deepest).unwrap().links.len(), 8);
    assert_eq!(refusal(pass_on(&deepest, 18, &Narrowing::default())).0, ErrorCode::GRANT_TOO_DEEP);
    assert_eq!(refusal(verifier.verify(NOW, &"a".repeat(16_385))).0, ErrorCode::TOO_LARGE);

    let brief = Narrowing { lifetime: Some(Duration::from_secs(10)), ..Narrowing::default() };
    let brief = pass_on(&issue(&bob, &scope()), 11, &brief).unwrap();
    verifier.verify(Timestamp::from_millis(after(10).as_millis() - 1), &brief).unwrap();
    assert_eq!(refusal(verifier.verify(after(10), &brief)), (ErrorCode::GRANT_EXPIRED, Some(2)));
}

#[test]
fn any_changed_byte_is_refused() {
    let bob = Signer::new(2);
    let (grant, mut verifier) = (three_links(&bob), verifier(&bob));
    verifier.verify(NOW, &grant).unwrap();
    assert!(each_byte_changed(&grant).all(|changed| verifier.verify(NOW, &changed).is_err()));

    let Publication { key_set, revocations, .. } = publish(NOW, &bob, &listing(&bob));
    let refused =
        |key_set: &str, list: &str| GrantVerifier::new(NOW, bob.root, key_set, list).is_err();
    assert!(each_byte_changed(&key_set).step_by(7).all(|changed| refused(&changed, &revocations)));
    assert!(each_byte_changed(&revocations).step_by(3).all(|changed| refused(&key_set, &changed)));
}

#[test]
fn revoking_a_link_kills_its_subtree_though_it_was_cached() {
    let bob = Signer::new(2);
    let (grant, mut verifier) = (three_links(&bob), verifier(&bob));
    let second = verifier.verify(NOW, &grant).unwrap().links[1];
    update(
        &mut verifier,
        NOW,
        &bob,
        &Listing { revoked: vec![second], sequence: 1, ..listing(&bob) },
    )
    .unwrap();
    assert_eq!(refusal(verifier.verify(NOW, &grant)), (ErrorCode::GRANT_REVOKED, Some(2)));
    verifier.verify(NOW, &issue(&bob, &scope())).unwrap();

    for sequence in [0, 1] {
        let forgetful = Listing { sequence, ..listing(&bob) };
        assert_eq!(
            refusal(update(&mut verifier, NOW, &bob, &forgetful)).0,
            ErrorCode::REVOCATIONS_STALE
        );
    }
    assert_eq!(refusal(verifier.verify(NOW, &grant)), (ErrorCode::GRANT_REVOKED, Some(2)));
}

#[test]
fn a_verifier_with_a_stale_list_refuses() {
    let bob = Signer::new(2);
    let (grant, mut verifier) = (three_links(&bob), verifier(&bob));
    let brief = Listing { keys: listing(&bob).keys, sequence: 1, ..Listing::default() };
    update(&mut verifier, NOW, &bob, &brief).unwrap();
    verifier.verify(after(299), &grant).unwrap();
    assert_eq!(refusal(verifier.verify(after(300), &grant)).0, ErrorCode::REVOCATIONS_STALE);

    let old = publish(NOW, &bob, &brief);
    let fresh = publish(after(300), &bob, &Listing { sequence: 2, ..brief });
    assert_eq!(
        refusal(verifier.update(after(300), &old.key_set, &fresh.revocations)).0,
        ErrorCode::WRONG_KEY_SET
    );
    verifier.update(after(300), &fresh.key_set, &fresh.revocations).unwrap();
    verifier.verify(after(300), &grant).unwrap();
}

#[test]
fn both_keys_verify_in_the_overlap_and_only_the_new_one_after() {
    let bob = Signer::new(2);
    let (old, mut verifier) = (issue(&bob, &scope()), verifier(&bob));
    verifier.verify(NOW, &old).unwrap();
    let new = issue_grant(NOW, seed(0), &key(20), bob.root, key(11).public_key(), &scope(), HOUR)
        .unwrap();
    let mut keys = vec![
        PublishedKey { key: key(20).public_key(), retires_at: None },
        PublishedKey { key: bob.key.public_key(), retires_at: Some(after(600)) },
    ];
    update(&mut verifier, NOW, &bob, &Listing { keys: keys.clone(), sequence: 1, ..listing(&bob) })
        .unwrap();
    verifier.verify(after(599), &old).and(verifier.verify(after(599), &new)).unwrap();
    assert_eq!(refusal(verifier.verify(after(600), &old)), (ErrorCode::KEY_RETIRED, Some(1)));

    keys.pop();
    update(&mut verifier, after(600), &bob, &Listing { keys, sequence: 2, ..listing(&bob) })
        .unwrap();
    assert_eq!(refusal(verifier.verify(after(1), &old)).0, ErrorCode::REVOCATIONS_STALE);
    assert_eq!(refusal(verifier.verify(after(600), &old)), (ErrorCode::UNKNOWN_KEY, Some(1)));
    verifier.verify(after(600), &new).unwrap();
}

#[test]
fn a_key_set_dies_with_its_leaf() {
    let (former, current) = (Signer::new(2), Signer::with_leaf(2, after(5)));
    let (grant, mut verifier) = (issue(&former, &scope()), verifier(&former));
    verifier.verify(NOW, &grant).unwrap();
    update(&mut verifier, after(5), &current, &listing(&current)).unwrap();
    assert_eq!(refusal(verifier.verify(after(5), &grant)), (ErrorCode::UNKNOWN_KEY, Some(1)));
    let comeback = Listing { sequence: 99, ..listing(&former) };
    assert_eq!(
        refusal(update(&mut verifier, after(6), &former, &comeback)).0,
        ErrorCode::LEAF_SUPERSEDED
    );
    assert_eq!(refusal(verifier.verify(NOW + DAY * 398, &grant)).0, ErrorCode::LEAF_EXPIRED);
}

#[test]
fn a_verifier_does_not_start_from_a_stale_list() {
    let alice = Signer::new(1);
    let Publication { key_set, revocations, .. } = publish(NOW, &alice, &listing(&alice));
    let verifier = GrantVerifier::new(NOW + HOUR, alice.root, &key_set, &revocations);
    assert_eq!(code_of(verifier), ErrorCode::REVOCATIONS_STALE);
}

#[test]
fn a_key_cannot_be_listed_both_as_retired_and_as_current() {
    let alice = Signer::new(1);
    let mut listing = listing(&alice);
    listing.keys.push(PublishedKey { retires_at: Some(NOW), ..listing.keys[0] });
    let publication = sign_publication(NOW, &alice.chain, &alice.key, &listing);
    assert_eq!(code_of(publication), ErrorCode::MALFORMED);
}

#[test]
fn a_holder_passes_on_no_grant_with_an_unknown_condition_or_without_an_id() {
    let alice = Signer::new(1);
    let grant = issue(&alice, &scope());
    let conditional = edited(&grant, &alice.key, |claims| claims["only_on"] = "Monday".into());
    let nameless = edited(&grant, &alice.key, without("jti"));
    let codes = [conditional, nameless].map(|it| code_of(pass_on(&it, 11, &Narrowing::default())));
    assert_eq!(codes, [ErrorCode::UNKNOWN_MEMBER, ErrorCode::MALFORMED]);
}
