//! What people get wrong, and what they are then told.

use std::fs;

use crate::programs::{Relay, User, bond, bonded, complete, has};

#[test]
fn init_checks_the_relay_first_and_can_be_tried_again_after_a_crash() {
    let (relay, user) = (Relay::start(&[]), User::nobody());
    let typo = format!("{}/typo", relay.url);
    user.fails(
        &["init", "Alice", "--dev", "--relay", &typo],
        "no identity was made; check --relay",
    );
    assert!(!user.path("home").exists());

    fs::create_dir(user.path("home")).unwrap();
    for file in ["root.key", "store.key", "agent.db"] {
        fs::write(user.path("home").join(file), "").unwrap();
    }
    let user = user.named("Alice", &relay.url);
    // As if it had been killed between opening the mailbox and storing the agent.
    let address = user.address.clone();
    fs::remove_file(user.path("home/agent.db")).unwrap();
    assert_eq!(user.named("Alice", &relay.url).address, address);
}

#[test]
fn a_full_relay_says_so_and_init_says_what_it_left() {
    let (mut full, user) = (Relay::start(&["--limit", "mailboxes=1"]), User::nobody());
    User::nobody().named("Alice", &full.url);
    user.fails(&["init", "Bob", "--dev", "--relay", &full.url], "Your root key stays in");
    full.process.expect("a request was refused because the relay is full");
    let root = fs::read(user.path("home/root.key")).unwrap();
    let user = user.named("Bob", &Relay::start(&[]).url);
    assert_eq!(fs::read(user.path("home/root.key")).unwrap(), root);
}

#[test]
fn a_second_init_with_a_root_in_use_says_what_it_would_end() {
    let (relay, alice, bob) = bonded();
    let init = ["init", "Alice", "--dev", "--relay", &relay.url, "--home", "second"];
    let init = [&init[..], &["--root-key", "home/root.key"]].concat();
    for _ in 0..2 {
        alice.fails(&init, "A new one would end it");
    }
    bob.run(&["send", "Alice", "still there?", "--wait", "0"]);
    let inbox = alice.run(&["inbox"]);
    assert!(inbox.ends_with(": still there?\n") && inbox.lines().count() == 1, "{inbox}");

    alice.run(&[&init[..], &["--replace"]].concat());
    alice.fails(&["inbox"], "leaf_superseded");
}

#[test]
fn a_wrapped_invite_is_followed_and_a_name_matches_as_typed() {
    let relay = Relay::start(&[]);
    let (alice, zoe) = (User::new("Alice", &relay), User::new("❤️ Zoë  Ångström", &relay));
    let mut inviting = alice.start(&["invite"]);
    let link = inviting.value_after("invite: ");
    let lines = Vec::from_iter(link.as_bytes().chunks(40).map(|it| str::from_utf8(it).unwrap()));
    let mut joining = zoe.start(&["join"]);
    joining.type_line(&format!("{}\nthat is all", lines[0]));
    joining.expect("link_format");
    complete(inviting, joining, &format!("> Here: <{}> See you", lines.join("\r\n> ")));
    for typed in ["❤️ Zoë  Ångström", "zoe angstrom", " ZOE\u{308} ÅNGSTRÖM "] {
        alice.run(&["send", typed, "hello", "--wait", "0"]);
    }
    assert_eq!(zoe.run(&["inbox"]).matches(": hello").count(), 3);
}

#[test]
fn the_maker_of_a_mistyped_code_hears_that_it_is_spent() {
    let relay = Relay::start(&[]);
    let (alice, bob) = (User::new("Alice", &relay), User::new("Bob", &relay));
    let mut pairing = alice.start(&["pair"]);
    let code = pairing.value_after("code: ");
    let (start, last) = code.rsplit_once('-').unwrap();
    let mut joining = bob.start(&["join"]);
    joining
        .type_line(&format!("{start}-{}", if last == "adviser" { "aftermath" } else { "adviser" }));
    let ((joined, _), (paired, output)) = (joining.finish(), pairing.finish());
    assert!(!joined && !paired);
    has(output, &["code_spent"]);
    bond(&alice, &bob);
}

#[test]
fn export_reads_mail_first_and_prints_only_the_record() {
    let (_relay, alice, bob) = bonded();
    fs::write(alice.path("plan.json"), "{}").unwrap();
    alice.approving(&["propose", "plan.json", "Bob"]);
    bob.approving(&["review"]);
    assert_eq!(alice.run(&["export", "record"]), bob.run(&["export", "record"]));
    has(alice.run(&["inbox"]), &["agreed by"]);
}

#[test]
fn a_huge_file_is_refused_by_its_size() {
    let (_relay, alice, _bob) = bonded();
    fs::File::create(alice.path("huge")).unwrap().set_len(1 << 40).unwrap();
    alice.fails(&["propose", "huge", "Bob"], "it has 1099511627776 bytes, and the most is 16 MiB");
    alice.fails(&["send-file", "Bob", "huge"], "too_large");
    assert!(!alice.run(&["status"]).contains("Agreement"));
}

#[test]
fn a_proposal_that_is_refused_says_so() {
    let (_relay, alice, bob) = bonded();
    for number in 0..17 {
        fs::write(alice.path("plan.json"), number.to_string()).unwrap();
        alice.approving(&["propose", "plan.json", "Bob"]);
    }
    bob.run(&["inbox"]);
    has(alice.run(&["inbox"]), &["did not reach Bob#", "their agent refused it"]);
}
