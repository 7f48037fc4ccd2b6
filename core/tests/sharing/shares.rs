use super::*;

fn at(address: &str) -> ShareOptions {
    ShareOptions { address: Some(address.into()), ..Default::default() }
}

fn limits(person: &Person) -> Vec<(Vec<String>, Vec<String>)> {
    person.agent.shares().into_iter().map(|share| (share.methods, share.paths)).collect()
}

#[test]
fn a_share_waits_for_the_person_and_is_asked_about_once() {
    let (mut alice, bob) = bonded();
    let typed = ShareOptions {
        address: Some(" HTTP://LocalHost:9999 ".into()),
        ..limited(&["post", " get", "GET"], &["/b/", "/a"])
    };
    let item = ask(&mut alice, bob.root(), " Calendar\n", typed.clone());
    assert_eq!(ask(&mut alice, bob.root(), "calendar", typed.clone()), item);
    assert_eq!((alice.agent.shares(), alice.prompts.len()), (vec![], 1));
    let text = &alice.prompts[0].text;
    assert!(text.starts_with("Let ") && text.contains("use this service of yours"), "{text}");
    let lines = "\n  service: \"calendar\"\n  runs at: \"http://localhost:9999/\"\n  \
        methods: \"GET\", \"POST\"\n  paths, with all under them: \"/a\", \"/b\"\n";
    assert!(text.contains(lines), "{text}");

    alice.approve();
    assert_eq!(
        alice.load().unwrap().shares()[0].address.as_deref(),
        Some("http://localhost:9999/")
    );
    assert_eq!(ask(&mut alice, bob.root(), "calendar", typed), None);
    assert_eq!((logged(&alice, "share"), alice.prompts.len()), (1, 0));
}

#[test]
fn narrowing_is_at_once_and_anything_else_waits() {
    let (mut alice, bob) = bonded();
    share(&mut alice, bob.root(), "a", limited(&[], &["/x"]));
    assert_eq!(ask(&mut alice, bob.root(), "a", limited(&["GET"], &["/x/y"])), None);
    let narrow = limits(&alice);
    assert_eq!(narrow, [(vec!["GET".into()], vec!["/x/y".into()])]);

    for wider in [limited(&[], &["/x/y"]), limited(&["GET"], &["/x"]), limited(&["GET"], &["/"])] {
        assert!(ask(&mut alice, bob.root(), "a", wider).is_some());
        assert_eq!((limits(&alice), alice.agent.pending_items().len()), (narrow.clone(), 1));
    }
    alice.decline();
    assert_eq!(limits(&alice), narrow);

    assert!(ask(&mut alice, bob.root(), "a", limited(&["GET"], &["/x/yz"])).is_some());
    assert_eq!(limits(&alice), narrow);
    alice.approve();
    assert_eq!(limits(&alice), [(vec!["GET".into()], vec!["/x/yz".into()])]);
}

#[test]
fn a_no_to_another_address_leaves_the_share_as_it_was() {
    let (mut alice, bob) = bonded();
    share(&mut alice, bob.root(), "a", at("http://127.0.0.1:1"));
    let before = alice.agent.shares();
    assert!(ask(&mut alice, bob.root(), "a", at("http://127.0.0.1:2")).is_some());
    alice.decline();
    assert_eq!((alice.agent.shares(), logged(&alice, "unshare")), (before, 0));
}

#[test]
fn a_shared_path_is_escaped_as_clients_send_it() {
    let (mut alice, bob) = bonded();
    share(&mut alice, bob.root(), "a", limited(&[], &["/café menu"]));
    assert_eq!(alice.agent.shares()[0].paths, ["/caf%C3%A9%20menu"]);
}

#[test]
fn unsharing_needs_nobody_and_closes_the_question() {
    let (mut alice, bob) = bonded();
    share(&mut alice, bob.root(), "a", limited(&["GET"], &[]));
    ask(&mut alice, bob.root(), "a", ShareOptions::default());
    for _ in 0..2 {
        alice.does(|agent, now| agent.unshare(now, bob.root(), "A"));
        assert_eq!((alice.load().unwrap().shares(), alice.agent.pending_items()), (vec![], vec![]));
        assert_eq!(logged(&alice, "unshare"), 1);
    }
}

#[test]
fn shares_end_with_the_bond() {
    let endings: [fn(&mut Person, &mut Person); 3] = [
        |alice, bob| alice.does(|agent, now| agent.revoke(now, bob.root())),
        |alice, bob| alice.does(|agent, now| agent.block(now, bob.root())),
        |alice, bob| bob.does(|agent, now| agent.revoke(now, alice.root())),
    ];
    for end in endings {
        let (mut alice, mut bob) = bonded();
        share(&mut alice, bob.root(), "a", ShareOptions::default());
        ask(&mut alice, bob.root(), "b", ShareOptions::default());
        end(&mut alice, &mut bob);
        relay(&mut [&mut alice, &mut bob]);
        assert_eq!((alice.load().unwrap().shares(), alice.agent.pending_items()), (vec![], vec![]));
        alice.refuses(ErrorCode::BOND_ENDED, |it, now| {
            it.share(now, bob.root(), "a", at("http://a"))
        });
    }
}

#[test]
fn shares_outlast_a_renewal_but_no_restore_or_move() {
    let (mut alice, mut bob) = bonded();
    share(&mut alice, bob.root(), "a", ShareOptions::default());
    alice.renew();
    bob.renew();
    relay(&mut [&mut alice, &mut bob]);
    assert_eq!(alice.agent.shares().len(), 1);
    let restored = Agent::restore(now(), fresh(), alice.store_key.clone(), alice.store.records());
    assert_eq!(restored.unwrap().shares(), []);
    for next in [alice.handed_over("https://relay.example/new").0, alice.recovered()] {
        assert_eq!((next.load().unwrap().shares(), logged(&next, "unshare")), (vec![], 1));
    }
}

#[test]
fn what_cannot_be_shared_is_refused() {
    let (mut alice, bob) = bonded();
    let (longest_name, longest_path) = ("n".repeat(64), format!("/{}", "p".repeat(254)));
    let mut faults = vec![
        at("127.0.0.1:9999"),
        at("http://user@host/"),
        at("http://host/?query"),
        at("http://host/a/../b"),
        limited(&["CONNECT"], &[]),
        limited(&["GET /"], &[]),
        limited(&["GET"; 17], &[]),
        limited(&[], &["/"; 17]),
    ];
    let too_long = format!("{longest_path}p");
    faults.extend(["", "a", "//a", "/a?b", "/a/%2e%2e", &too_long].map(|it| limited(&[], &[it])));
    let names = ["", "two words", "é", &format!("{longest_name}n")].map(String::from);
    let names = names.into_iter().map(|name| (name, ShareOptions::default()));
    for (name, options) in faults.into_iter().map(|it| ("a".into(), it)).chain(names) {
        alice.refuses(ErrorCode::INVALID_ARGUMENT, |it, now| {
            it.share(now, bob.root(), &name, options)
        });
    }
    share(&mut alice, bob.root(), &longest_name, limited(&["GET"; 16], &[&*longest_path; 16]));
    for number in 1..64 {
        ask(&mut alice, bob.root(), &number.to_string(), ShareOptions::default());
    }
    alice.refuses(ErrorCode::TABLE_FULL, |it, now| it.share(now, bob.root(), "a", at("http://a")));
}
