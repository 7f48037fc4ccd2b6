//! A wallet, against a host that would have it sign blind.

use handfast::*;
use testkit::*;

/// Both certificates through the stateless calls, with the key somewhere else.
fn issue_externally(root: &SigningKey, leaf: &SigningKey) -> (String, Chain) {
    let id = root.public_key().into();
    let sign = |request: &str| root.sign(&wallet::review(now(), id, request).unwrap().to_sign);
    let request = wallet::root_request(now(), id, "Alice").unwrap();
    let certificate = wallet::root_certificate(&request, &sign(&request)).unwrap();
    let address = "https://relay.example/alice".parse().unwrap();
    let request =
        wallet::leaf_request(now(), &certificate, leaf.public_key(), &address, None).unwrap();
    let chain = wallet::chain(&request, &sign(&request)).unwrap();
    (request, chain)
}

#[test]
fn an_external_key_issues_the_same_chain_as_a_wallet() {
    let (root, leaf): (SigningKey, SigningKey) = (fresh(), fresh());
    let (request, chain) = issue_externally(&root, &leaf);
    let wallet = Wallet::new(now(), root, "Alice").unwrap();
    assert_eq!(wallet.issue(now(), leaf.public_key(), chain.address(), None).unwrap(), chain);

    let text = wallet::review(now(), wallet.root(), &request).unwrap().text;
    assert!(text.contains("address: https://relay.example/alice\n"), "{text}");
    assert!(text.contains("from: 15 January 2027, 07:00 UTC\n"), "{text}");
    assert_eq!(code_of(wallet::chain(&request, &leaf.sign(b"other"))), ErrorCode::BAD_SIGNATURE);
}

#[test]
fn a_saved_request_means_the_same() {
    let root: SigningKey = fresh();
    let (request, chain) = issue_externally(&root, &fresh());
    let saved = format!("\u{feff}{}\r\n", request.replace("\",\"", "\",\r\n  \""));
    assert_eq!(
        wallet::review(now(), chain.root(), &saved),
        wallet::review(now(), chain.root(), &request)
    );
}

#[test]
fn a_wallet_signs_nothing_that_it_cannot_show() {
    let (mut alice, mut bob) = (Person::new("Alice"), Person::new("Bob"));
    meet(&mut alice, &mut bob, Proposal::default());
    let request = alice.prompt().request;
    let refusal =
        |from: &str, to: &str| code_of(alice.wallet.sign(now(), &request.replacen(from, to, 1)));
    assert_eq!(refusal(r#""action":"pair""#, r#""action":"sell""#), ErrorCode::MALFORMED);
    assert_eq!(refusal(r#""type":"action""#, r#""type":"bytes""#), ErrorCode::MALFORMED);
    assert_eq!(refusal(r#""name":"Bob""#, r#""name":7"#), ErrorCode::MALFORMED);
    assert_eq!(refusal(r#""by":"#, r#""hidden":1,"by":"#), ErrorCode::UNKNOWN_MEMBER);
    assert_eq!(refusal(r#""type":"#, r#""hidden":1,"type":"#), ErrorCode::UNKNOWN_MEMBER);
    assert_eq!(code_of(bob.wallet.sign(now(), &request)), ErrorCode::WRONG_ROOT);
}

#[test]
fn a_wallet_refuses_a_leaf_that_nothing_could_supersede() {
    let root: SigningKey = fresh();
    wait(30 * DAY);
    let (request, _) = issue_externally(&root, &fresh());
    assert_eq!(code_of(wallet::sign(START, &root, &request)), ErrorCode::LEAF_NOT_YET_VALID);
}

#[test]
fn a_wallet_issues_no_leaf_that_starts_over_a_day_ahead() {
    let wallet = Wallet::new(now(), fresh(), "Alice").unwrap();
    let address = "https://relay.example/alice".parse().unwrap();
    let issue =
        |now, previous| wallet.issue(now, fresh::<SigningKey>().public_key(), &address, previous);
    let ahead = issue(now() + DAY + HOUR, None).unwrap();

    assert_eq!(issue(now(), Some(ahead.clone())).unwrap().not_before() + HOUR, now());

    let (root, key) = (ahead.root_certificate().to_string(), fresh::<SigningKey>().public_key());
    let request = wallet::leaf_request(now() + DAY + HOUR + SECOND, &root, key, &address, None);
    let request = request.unwrap();
    assert_eq!(code_of(wallet.sign(now(), &request)), ErrorCode::LEAF_NOT_YET_VALID);
    wallet.sign(now() + SECOND, &request).unwrap();
}
