//! Moving, changing relay, recovering and restoring.

use std::fs;

use crate::programs::{Relay, User, bonded, has};

/// Each side reads its mail in turn, until the message has come.
fn deliver(from: &User, to: &User, name: &str, text: &str) {
    from.run(&["send", name, text, "--wait", "0"]);
    let mut watching = from.start(&["watch"]);
    to.start(&["watch"]).expect(text);
    watching.kill();
}

fn copy_of(user: &User) -> User {
    let copy = User::nobody();
    fs::create_dir(copy.path("home")).unwrap();
    for file in user.path("home").read_dir().unwrap().flatten() {
        fs::copy(file.path(), copy.path("home").join(file.file_name())).unwrap();
    }
    copy
}

#[test]
fn a_move_to_another_host_and_relay_is_accepted_at_the_second_asking() {
    let ((_relay, alice, bob), other, new) = (bonded(), Relay::start(&[]), User::nobody());
    deliver(&bob, &alice, "Alice", "before the move");
    fs::write(alice.path("menu"), "Soup").unwrap();
    alice.run(&["send-file", "Bob", "menu"]);
    let take_over = ["take-over", "Alice", "--dev", "--relay", &other.url];
    new.fails(&take_over, "your root is not in");
    fs::create_dir(new.path("home")).unwrap();
    fs::copy(alice.path("home/root.key"), new.path("home/root.key")).unwrap();
    // A leaf must start in a later second than the one that it replaces.
    std::thread::sleep(std::time::Duration::from_secs(1));

    let mut arriving = new.start(&take_over);
    arriving.answer("that it made: ", "no such file");
    alice.fails(&["hand-over", "home/root.key"], "book_format");
    alice.run(&["status"]);
    let request = new.path("handfast.request");
    has(alice.run(&["hand-over", request.to_str().unwrap()]), &["This agent has stopped"]);
    arriving.answer("that it made: ", alice.path("handfast.handover").to_str().unwrap());
    has(arriving.expect("Approve?"), &["Take over from your old host", "Bob"]);
    arriving.type_line("yes");
    arriving.succeed();
    new.fails(&take_over, "reached this home");
    alice.fails(&["status"], "handed_over");
    for user in [&alice, &new] {
        assert_eq!(user.run(&["inbox", "--all"]).matches("before the move").count(), 1);
    }
    assert!(!new.run(&["inbox"]).contains("before the move"));
    let file = new.path("home/parts").read_dir().unwrap().next().unwrap().unwrap().file_name();
    let part = |user: &User| fs::read(user.path("home/parts").join(&file).join("0")).unwrap();
    assert_eq!(part(&new), part(&alice));

    let mut review = bob.start(&["review"]);
    review.answer("Send to a new address", "no");
    review.succeed();
    has(bob.run(&["status"]), &["has a new address", "last heard"]);
    has(bob.approving(&["review"]), &["moved to"]);
    deliver(&bob, &new, "Alice", "after the move");
}

#[test]
fn a_change_of_relay_is_checked_first() {
    let ((_relay, alice, bob), other) = (bonded(), Relay::start(&[]));
    alice.fails(&["renew", "--relay", &format!("{}/typo", other.url)], "unknown_route");
    has(alice.run(&["status"]), &[&alice.address]);
    alice.run(&["renew", "--relay", &other.url]);
    has(bob.approving(&["review"]), &["moved to"]);
    deliver(&bob, &alice, "Alice", "at the new relay");
}

#[test]
fn a_recovery_keeps_the_history_and_ends_the_copy() {
    let (_relay, alice, bob) = bonded();
    deliver(&bob, &alice, "Alice", "before the theft");
    let thief = copy_of(&alice);
    has(alice.run(&["recover"]), &["A thief who has your root key", "can still sign as you"]);
    // As if it was cut short before the new key took the old one's place.
    fs::rename(alice.path("home/store.key"), alice.path("home/next-keys/late")).unwrap();
    fs::copy(thief.path("home/store.key"), alice.path("home/store.key")).unwrap();
    alice.run(&["recover"]);
    has(alice.run(&["inbox", "--all"]), &["before the theft"]);
    thief.fails(&["inbox"], "another host has taken this mailbox over");
    deliver(&alice, &bob, "Bob", "after the theft");
}

#[test]
fn a_restored_backup_goes_on_with_its_contacts() {
    let (_relay, alice, bob) = bonded();
    let backup = copy_of(&alice);
    deliver(&alice, &bob, "Bob", "after the backup");
    has(backup.run(&["restore"]), &["* Restored."]);
    deliver(&backup, &bob, "Bob", "from the backup");
}
