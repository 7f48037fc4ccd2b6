//! `handfast approve` on another machine, for an agent whose root is elsewhere.

use std::fs;

use crate::programs::{Relay, Running, User, bonded, has};

const PASSPHRASE: &str = "correct horse battery";

/// Links `device`, which has been started, and moves Alice's root out of her home.
fn link(alice: &User, device: &mut Running, by: &str, unlock: impl FnOnce(&mut Running)) {
    let mut linking = alice.start(&["approvers", "link", "--page", "https://wallet.example/"]);
    device.answer("Code or invite: ", &linking.value_after(by));
    unlock(device);
    let fingerprint = device.value_after("fingerprint: ");
    has(linking.expect("Approve? "), &["Let this device approve", fingerprint.trim()]);
    linking.type_line("yes");
    has(linking.succeed(), &["Linked ", "off this machine"]);
    has(device.succeed(), &["now approves for Alice"]);
    fs::rename(alice.path("home/root.key"), alice.path("offline.key")).unwrap();
}

/// Bob proposes and approves, and Alice's agent passes the question on.
fn propose(alice: &User, bob: &User) -> Running {
    fs::write(bob.path("plan.json"), r#"{"rent": 900}"#).unwrap();
    bob.approving(&["propose", "plan.json", "Alice"]);
    let mut watching = alice.start(&["watch"]);
    watching.expect("For your review: an agreement");
    watching
}

fn verify(alice: &User, bob: &User, more: &[&str]) -> (bool, String) {
    fs::write(bob.path("record.json"), bob.run(&["export", "record"])).unwrap();
    let [one, other] = [alice, bob].map(|it| it.start(&["status"]).value_after("identity: "));
    let call = ["verify", "consent", "record.json", "--root", &one, "--root", &other];
    bob.start(&[&call, more].concat()).finish()
}

#[test]
fn a_person_approves_on_another_machine_and_then_removes_it() {
    let ((relay, alice, bob), laptop) = (bonded(), User::nobody());
    let mut device = laptop.start(&["approve", "--dev", "--name", "Laptop", "--relay", &relay.url]);
    link(&alice, &mut device, "code: ", |_| ());
    has(alice.run(&["approvers"]), &["Laptop: linked"]);
    assert!(!alice.run(&["status"]).contains("Approver"));

    let mut watching = propose(&alice, &bob);
    let mut approving = laptop.start(&["approve", "--watch"]);
    has(approving.expect("Approve? "), &["who calls themselves \"Bob\"", "\"rent\": 900"]);
    approving.type_line("yes");
    watching.expect("version 1: agreed");
    watching.kill();
    // Sends what the kill may have cut short.
    alice.run(&["inbox"]);
    let (is_accepted, report) = verify(&alice, &bob, &[]);
    assert!(is_accepted, "{report}");
    has(report, &["approver-signed", "device: a key, fingerprint ", "named Laptop"]);

    // A command with no terminal, as a model would run it, leaves the answer to the person.
    let mut naming = alice.start(&["name", "Bob", "Uncle Bob"]);
    approving.answer("Approve? ", "yes");
    has(naming.succeed(), &["Answer on your approver"]);
    fs::write(bob.path("plan.json"), r#"{"rent": 950}"#).unwrap();
    bob.approving(&["revise", "plan.json"]);
    let mut reviewing = alice.start(&["review"]);
    has(
        approving.expect("Approve? "),
        &["with \"Uncle Bob\"", "- \"/rent\": 900", "+ \"/rent\": 950"],
    );
    approving.type_line("no");
    has(reviewing.succeed(), &["version 2: declined or left unanswered by you"]);
    relay.assert_never_stored(&["\"rent\"", "Uncle Bob"]);

    has(
        alice.run(&["approvers", "remove", " laptop"]),
        &["now refuses Laptop", "until your root signs"],
    );
    has(approving.finish().1, &["approver_removed"]);
    laptop.fails(&["approve"], "this approver was removed");
    let mut reviewing = alice.at_terminal(&["review", "--root-key", "offline.key"]);
    has(reviewing.expect("Approve? "), &["Remove every approver"]);
    reviewing.type_line("yes");
    has(reviewing.expect("Approve? "), &["Confirm that", "\"rent\": 900"]);
    reviewing.type_line("later");
    reviewing.succeed();

    fs::write(bob.path("lists.txt"), bob.run(&["export", "retirements"])).unwrap();
    let knowing = ["--retirements", "lists.txt"];
    has(verify(&alice, &bob, &knowing).1, &["refused: unconfirmed", "has been removed"]);
    let mut confirming = alice.at_terminal(&["confirm", "--root-key", "offline.key"]);
    confirming.answer("Approve? ", "yes");
    confirming.succeed();
    assert!(verify(&alice, &bob, &knowing).0);
}

#[test]
fn a_key_file_has_a_passphrase_and_no_pipe_answers_for_it() {
    let ((_relay, alice, bob), laptop) = (bonded(), User::nobody());
    link(&alice, &mut laptop.at_terminal(&["approve"]), "link: ", |device| {
        device.answer("for this approver: ", PASSPHRASE);
        device.answer("Again: ", PASSPHRASE);
    });
    let mut watching = propose(&alice, &bob);
    let mut approving = laptop.at_terminal(&["approve", "--watch"]);
    approving.expect("Approve? ");
    laptop.fails(&["approve"], "only a person can answer");
    approving.type_line("yes");
    approving.answer("Passphrase: ", PASSPHRASE);
    watching.expect("version 1: agreed");
    approving.type_line("\x03");
    approving.finish();
}

#[test]
fn declining_a_device_ends_the_linking_on_both_sides() {
    let (relay, laptop) = (Relay::start(&[]), User::nobody());
    let alice = User::new("Alice", &relay);
    alice.fails(&["approvers", "link", "--page", "wallet.example"], "must start with https://");
    alice.fails(&["approvers", "link", "--page", &alice.address], "elsewhere than at your relay");
    let (mut linking, mut device) =
        (alice.start(&["approvers", "link"]), laptop.start(&["approve", "--dev"]));
    device.type_line(&linking.value_after("link: "));
    linking.answer("Approve? ", "no");
    has(linking.finish().1, &["no approver was linked: declined"]);
    has(device.finish().1, &["was not linked: declined_by_peer"]);
    has(alice.run(&["approvers"]), &["You have no approver"]);
}

#[test]
fn a_link_that_the_root_signs_later_works_and_a_removed_key_is_not_offered_again() {
    let ((_relay, alice, bob), laptop) = (bonded(), User::nobody());
    let (mut linking, mut device) =
        (alice.start(&["approvers", "link"]), laptop.start(&["approve", "--dev"]));
    device.type_line(&linking.value_after("link: "));
    let first = device.value_after("fingerprint: ");
    linking.answer("Approve? ", "later");
    linking.succeed();
    device.kill();
    laptop.start(&["approve"]).finish();
    alice.approving(&["review"]);
    has(laptop.run(&["approve"]), &["No question has come"]);

    let mut removing = alice.at_terminal(&["approvers", "remove", "Terminal"]);
    removing.answer("Approve? ", "yes");
    removing.succeed();
    let mut linking = alice.at_terminal(&["approvers", "link"]);
    let mut device = laptop.start(&["approve", "--link", "--dev"]);
    device.type_line(&linking.value_after("link: "));
    assert_ne!(device.value_after("fingerprint: "), first);
    linking.answer("Approve? ", "yes");
    linking.succeed();
    device.succeed();
    let mut watching = propose(&alice, &bob);
    let mut approving = laptop.start(&["approve", "--watch"]);
    approving.answer("Approve? ", "yes");
    watching.expect("version 1: agreed");
}

#[test]
fn a_device_tells_namesakes_apart_and_unlinks_one() {
    let ((relay, stolen, bob), laptop) = (bonded(), User::nobody());
    laptop.fails(&["approve", "--unlink"], "approves for nobody");
    let back = User::new("Alice", &relay);
    for alice in [&stolen, &back] {
        link(alice, &mut laptop.start(&["approve", "--dev", "--link"]), "link: ", |_| ());
    }
    let identity = stolen.start(&["status"]).value_after("identity: ");
    let label = format!("Alice#{}", &identity[identity.len() - 8..]);
    let _watching = propose(&stolen, &bob);
    let mut approving = laptop.start(&["approve", "--watch"]);
    has(approving.expect("Approve? "), &[&format!("For {label}, linked ")]);
    approving.kill();

    laptop.fails(&["approve", "--unlink"], &label);
    has(laptop.run(&["approve", "--unlink", &label]), &["no longer approves", &label]);
    has(laptop.run(&["approve"]), &["No question has come"]);
    has(stolen.run(&["approvers"]), &["Terminal: not linked"]);
    has(back.run(&["approvers"]), &["Terminal: linked"]);
}

#[test]
#[ignore = "needs SoftHSM: make test-pkcs11"]
fn a_token_approves() {
    let ((_relay, alice, bob), mut laptop) = (bonded(), User::nobody());
    let setting = |name| std::env::var(name).unwrap();
    laptop.environment = vec![
        ("SOFTHSM2_CONF", setting("SOFTHSM2_CONF")),
        ("HANDFAST_PKCS11", setting("PKCS11_MODULE")),
        ("HANDFAST_TOKEN", "example".into()),
    ];
    link(&alice, &mut laptop.at_terminal(&["approve"]), "link: ", |it| it.answer("PIN: ", "1234"));
    assert!(!laptop.path("home/approver/approver.key").exists());
    let mut watching = propose(&alice, &bob);
    let mut approving = laptop.at_terminal(&["approve", "--watch"]);
    approving.answer("Approve? ", "yes");
    approving.answer("PIN: ", "1234");
    watching.expect("version 1: agreed");
    approving.type_line("\x03");
    approving.finish();
    has(verify(&alice, &bob, &[]).1, &["approver-signed"]);
}
