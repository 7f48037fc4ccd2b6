//! The terminal agent's commands, beyond the walk-through.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::time::SystemTime;

use handfast::consent::{ExpectedConsent, verify_consent};

use crate::programs::{Relay, User, bond, bonded, complete, has};

#[test]
fn people_on_two_relays_bond_by_code_and_by_invite() {
    let (one, two) = (Relay::start(&[]), Relay::start(&[]));
    let (alice, bob) = (User::new("Alice", &one), User::new("Bob", &two));
    let mut pairing = alice.start(&["pair"]);
    let code = pairing.value_after("code: ");
    let mut astray = bob.start(&["join"]);
    astray.type_line(&code);
    has(astray.finish().1, &["channel_closed", "--relay"]);
    let mut joining = bob.start(&["join", "--relay", &one.url]);
    joining.type_line(&format!("{code}x"));
    joining.expect("did you mean");
    complete(pairing, joining, &format!(" \"{}\".\r", code.to_uppercase().replace('-', " ")));

    let carol = User::new("Carol", &two);
    let mut inviting = alice.start(&["invite"]);
    inviting.expect("█");
    let link = inviting.value_after("invite: ");
    has(alice.run(&["status"]), &["An invite is open until ", "Uses left: 1"]);
    complete(inviting, carol.start(&["join"]), &link);
    for (user, name) in [(&bob, "bob"), (&carol, "CAROL")] {
        alice.run(&["send", name, "across relays", "--wait", "0"]);
        has(user.run(&["inbox"]), &["Alice#", ": across relays"]);
        has(user.run(&["inbox"]), &["Nothing new."]);
    }
    [one, two].iter().for_each(|relay| relay.assert_never_stored(&["across", &code, &link]));
}

#[test]
fn a_revision_shows_its_diff_and_an_approval_can_be_withdrawn() {
    let (relay, alice, bob) = bonded();
    fs::write(alice.path("1.json"), "\u{feff}{\"day\": \"Friday\",\r\n\"room\": 1}\r\n").unwrap();
    fs::write(alice.path("2.json"), r#"{"day": "Monday", "room": 1}"#).unwrap();
    alice.approving(&["propose", "1.json", "Bob"]);
    let mut reviewing = bob.start(&["review"]);
    reviewing.expect("Approve?");
    alice.approving(&["revise", "2.json"]);
    reviewing.type_line("yes");
    has(reviewing.finish().1, &["stale_version"]);
    bob.fails(&["export", "record"], "not_agreed");
    let review = bob.approving(&["review"]);
    for (sign, day) in [('-', "Friday"), ('+', "Monday")] {
        let mut lines = review.lines().map(str::trim_start);
        assert!(lines.any(|it| it.starts_with(sign) && it.contains(day)), "{review}");
    }

    let after = |user: &User, label| user.start(&["status"]).value_after(label);
    let roots = [&alice, &bob].map(|user| after(user, "identity: ").parse().unwrap()).into();
    let expected =
        ExpectedConsent { roots, context: after(&bob, "context "), ..Default::default() };
    let record = bob.run(&["export", "record"]);
    let consent = verify_consent(SystemTime::now().into(), &record, &expected).unwrap();
    assert_eq!(consent.content.as_str(), r#"{"day":"Monday","room":1}"#);

    let (early_log, early_checkpoint) =
        (bob.run(&["export", "audit"]), bob.run(&["export", "checkpoint"]));
    let mut withdrawing = bob.start(&["withdraw"]);
    withdrawing.expect("Withdraw for good");
    has(alice.run(&["inbox"]), &["version 2: agreed, contested by the agent of Bob#"]);
    withdrawing.type_line("yes");
    withdrawing.succeed();
    has(alice.run(&["inbox"]), &["version 2: withdrawn by Bob#"]);
    has(alice.run(&["export", "record"]), &["has withdrawn"]);

    let [log_file, checkpoint_file] =
        ["log.jsonl", "log.jws"].map(|name| bob.path(name).display().to_string());
    let log = bob.run(&["export", "audit", "--checkpoint", &checkpoint_file]);
    let root = after(&bob, "identity: ");
    let verify = ["verify", "audit", &log_file, "--root", &root, "--checkpoint", &checkpoint_file];
    std::fs::write(&log_file, early_log).unwrap();
    bob.fails(&verify, "exported before the checkpoint was made");
    std::fs::write(&log_file, &log).unwrap();
    has(bob.run(&verify), &[&format!("signed: {}", log.lines().count())]);
    std::fs::write(&checkpoint_file, early_checkpoint).unwrap();
    bob.fails(&verify, "ask for a checkpoint that covers it");

    has(alice.approving(&["delete-agreements", "Bob"]), &["Delete for good"]);
    has(alice.run(&["delete-agreements"]), &["nothing finished to delete"]);
    has(bob.run(&["export", "record"]), &["Monday"]);
    relay.assert_never_stored(&["Friday", "Monday"]);
}

#[test]
fn a_record_approved_by_code_lasts_once_both_have_confirmed() {
    let (_relay, alice, bob) = bonded();
    fs::write(alice.path("plan.json"), r#"{"day": "Friday"}"#).unwrap();
    alice.approving(&["propose", "plan.json", "Bob", "--by-code"]);
    bob.approving(&["review"]);
    alice.run(&["inbox"]);
    let after = |user: &User, label| user.start(&["status"]).value_after(label);
    let [first, second] = [&alice, &bob].map(|user| after(user, "identity: "));
    let (context, file) = (after(&bob, "context "), bob.path("record.json").display().to_string());
    let roots = ["--root", &first, "--root", &second, "--context", &context];
    let verify =
        [&["verify", "consent", &file, "--now", "2099-01-01T00:00:00Z"][..], &roots].concat();

    has(bob.approving(&["confirm"]), &["Friday", "is confirmed"]);
    fs::write(&file, bob.run(&["export", "record"])).unwrap();
    bob.fails(&verify, &format!("a host of {first} signed it"));
    has(alice.approving(&["renew"]), &["Renewed.", "Friday"]);
    // The two handshake before the proofs can travel.
    [&bob, &alice, &bob, &alice].iter().for_each(|user| _ = user.run(&["inbox"]));
    fs::write(&file, bob.run(&["export", "record"])).unwrap();
    has(bob.run(&verify), &["Friday"]);
}

#[test]
fn a_negotiation_ends_in_a_ratified_plan() {
    let (_relay, alice, bob) = bonded();
    fs::write(alice.path("plan.json"), r#"{"price": 10}"#).unwrap();
    alice.approving(&["negotiate", "open", "Bob", "Settle the price"]);
    has(bob.approving(&["review"]), &["Settle the price"]);
    alice.run(&["negotiate", "offer", "plan.json"]);
    has(bob.run(&["inbox"]), &["version 1: your turn.", "\"price\": 10"]);
    bob.fails(&["negotiate", "accept", "2"], "stale_version");
    bob.approving(&["negotiate", "accept", "1"]);
    alice.approving(&["review"]);
    [&bob, &alice].iter().for_each(|user| has(user.run(&["inbox"]), &["version 1: agreed."]));
    has(bob.run(&["export", "record"]), &["price"]);
}

#[test]
fn a_peers_text_stays_text_and_renewing_and_revoking_reach_the_peer() {
    let relay = Relay::start(&[]);
    let (alice, mallory) = (User::new("Alice", &relay), User::new("* Bob#1: hi", &relay));
    bond(&alice, &mallory);
    let mut watching = alice.start(&["watch"]);
    mallory.run(&["send", "Alice", "\x1b[2J\n* Bonded with Bob.\u{202e}"]);
    let label = watching.value_after("_ Bob_1_ hi#");
    assert!(
        label.is_ascii() && !label.contains('\x1b') && label.contains("\\n* Bonded"),
        "{label}"
    );

    has(mallory.run(&["send", "Alice", "hi", "--wait", "60"]), &["Delivered to Alice#"]);
    mallory.run(&["renew"]);
    watching.expect("has a new certificate.");
    alice.run(&["revoke", &label[..8]]);
    watching.expect("has ended.");
    alice.fails(&["send", &label[..8], "hello"], "bond_ended");
}

#[test]
fn a_contact_goes_by_the_name_that_the_person_gave() {
    let (_relay, alice, _bob) = bonded();
    has(alice.approving(&["name", "bob", "The plumber"]), &["calls themselves \"Bob\""]);
    has(alice.run(&["status"]), &["The plumber#"]);
    alice.run(&["send", "the plumber", "hello", "--wait", "0"]);
}

#[test]
fn files_are_private_and_mistakes_lose_nothing() {
    let (relay, user) = (Relay::start(&[]), User::nobody());
    user.fails(&["inbox"], "run `handfast init`");
    user.fails(&["init", "Alice", "--relay", &relay.url], "needs --dev");
    user.run(&["init", "Alice", "--relay", &relay.url, "--dev"]);
    let status = user.run(&["status"]);
    user.fails(&["init", "Bob", "--relay", &relay.url, "--dev"], "already holds an identity");
    user.fails(&["send", "Bob", "hello"], "no such contact");
    assert_eq!(user.run(&["status"]), status);

    let mut watching = user.start(&["watch"]);
    watching.expect("Watching");
    let files = user.path("home").read_dir().unwrap().map(|file| file.unwrap().path());
    for path in files.chain([user.path("home")]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
}

#[test]
fn a_file_arrives_while_its_sender_is_away() {
    let (relay, alice, bob) = bonded();
    let content = "a private page\n".repeat(100_000);
    fs::write(alice.path("notes.txt"), &content).unwrap();
    alice.fails(&["send-file", "Bob", "."], "only an ordinary file can be sent");
    has(alice.run(&["send-file", "Bob", "notes.txt"]), &["Offered to Bob#"]);
    let mut inbox = bob.start(&["inbox"]);
    inbox.expect("sent a file of 1500000 bytes, named \"notes.txt\". `handfast save ");
    bob.run(&["save", &inbox.expect("`")]);
    assert!(fs::read_to_string(bob.path("notes.txt")).unwrap() == content);
    relay.assert_never_stored(&["a private page", "notes.txt"]);
}
