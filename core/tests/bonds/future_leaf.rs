//! A leaf that was issued under a wrong clock, and what replaces it.

use handfast::identity::Succession;
use handfast::*;
use testkit::*;

#[test]
fn a_leaf_from_the_future_is_reported_once_and_replaced() {
    let (mut alice, mut bob) = bonded();
    let real = now();
    wait(380 * DAY);
    alice.renew();
    let at = alice.agent.chain().not_before();
    set_clock(real + MINUTE);
    alice.forget_output();
    alice.tick();
    alice.stay_alone(HOUR);
    assert_eq!(alice.take_events(), [Event::LeafNotStarted { at }]);

    let key: SigningKey = fresh();
    let address = alice.agent.chain().address().clone();
    let unranked = alice.wallet.issue(now(), key.public_key(), &address, None).unwrap();
    alice.refuses(ErrorCode::LEAF_SUPERSEDED, |agent, now| agent.renew(now, unranked, key));
    alice.renew();
    settle(&mut alice, &mut bob);
    assert_working(&mut alice, &mut bob);
    alice.stay_alone(370 * DAY);
    let at = alice.agent.chain().not_after();
    assert!(alice.events.contains(&Event::LeafExpiring { at }));
}

#[test]
fn a_contact_that_shared_the_wrong_clock_follows_and_shuts_the_future_leaf_out() {
    let (mut alice, mut bob) = bonded();
    let real = now();
    wait(300 * DAY);
    alice.renew();
    settle(&mut alice, &mut bob);
    let future = bob.agent.pin(alice.root()).unwrap();
    set_clock(real + MINUTE);
    for _ in 0..2 {
        alice.renew();
        settle(&mut alice, &mut bob);
        assert_working(&mut alice, &mut bob);
        let pin = bob.agent.pin(alice.root()).unwrap();
        assert_eq!(
            (&pin, future.compare(&pin)),
            (&alice.agent.chain().pin(), Ok(Succession::Renewed))
        );
        assert_eq!(code_of(pin.compare(&future)), ErrorCode::LEAF_SUPERSEDED);
    }
}

#[test]
fn a_wallet_takes_a_rank_only_from_a_leaf_of_its_own_root() {
    let (real, mut people) = (now(), ["Alice", "Bob"].map(Person::new));
    wait(300 * DAY);
    people.iter_mut().for_each(Person::renew);
    set_clock(real);
    let [own, other] = [0, 1].map(|index| people[index].agent.chain());
    let (root, key) = (own.root_certificate().to_string(), fresh::<SigningKey>().public_key());
    let request = wallet::leaf_request(real, &root, key, own.address(), Some(own.clone())).unwrap();
    let review = wallet::review(real, own.root(), &request).unwrap();
    assert!(review.text.contains("replaces one that is dated"), "{}", review.text);
    let chain = wallet::chain(&request, &people[0].wallet.sign(real, &request).unwrap()).unwrap();
    assert_eq!(
        (chain.check_time(real), chain.pin().rank),
        (Ok(()), Some(own.not_before() + SECOND))
    );

    let [own_text, other_text] = [&own, &other].map(|it| it.to_string().replace('\n', "\\n"));
    let forged = request.replace(&own_text, &other_text);
    assert_eq!(code_of(wallet::review(real, own.root(), &forged)), ErrorCode::WRONG_ROOT);
}

#[test]
fn a_draft_outranks_no_leaf_that_it_follows_anyway() {
    let (earlier, key) = (Person::new("Alice").agent.chain(), fresh::<SigningKey>().public_key());
    let (root, address) = (earlier.root_certificate(), earlier.address().clone());
    let draft = identity::LeafDraft::new(now() + DAY, root, key, address, Some(&earlier)).unwrap();
    let needless = identity::LeafDraft { outranks: Some(earlier), ..draft };
    assert_eq!(code_of(needless.to_sign()), ErrorCode::INVALID_ARGUMENT);
}
