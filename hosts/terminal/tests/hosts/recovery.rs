//! Alice's laptop is stolen, and she comes back by her recovery phrase.

use std::fs;

use crate::front::Front;
use crate::programs::{Running, User, bonded, has};
use crate::protecting::home_holds;

const PASSPHRASE: &str = "correct horse battery";

/// The numbered lines that the program shows, as a person would paste them.
fn write_down(showing: &mut Running) -> String {
    showing.expect("shown only this once.");
    let phrase = showing.expect("With it you can come back");
    showing.answer("Press Enter once you have", "");
    showing.expect("\x1b[3J");
    phrase
}

fn add_phrase(user: &User) -> String {
    let mut adding = user.start(&["phrase"]);
    adding.answer("Approve? ", "yes");
    let phrase = write_down(&mut adding);
    adding.succeed();
    phrase
}

fn identity(user: &User) -> String {
    user.start(&["status"]).value_after("identity: ")
}

/// Lets two agents finish a handshake.
fn exchange(one: &User, other: &User) -> String {
    (0..2).map(|_| one.run(&["inbox"]) + &other.run(&["inbox"])).collect()
}

#[test]
fn the_thief_acts_first_and_bob_still_ends_with_one_alice() {
    let (relay, stolen, bob) = bonded();
    let (phrase, old) = (add_phrase(&stolen), identity(&stolen));
    exchange(&stolen, &bob);
    stolen.run(&["send", "Bob", "before the theft", "--wait", "0"]);
    fs::write(stolen.path("plan.json"), r#"{"day": "Friday"}"#).unwrap();
    stolen.approving(&["propose", "plan.json", "Bob"]);
    bob.approving(&["review"]);
    stolen.approving(&["propose", "plan.json", "Bob"]);
    add_phrase(&stolen);
    has(exchange(&stolen, &bob), &["has shown a second recovery phrase"]);

    let alice = User::nobody();
    let mut recovering =
        alice.start(&["recover-identity", "Alice", "--dev", "--relay", &relay.url]);
    let words: Vec<_> = phrase.split_whitespace().skip(1).step_by(2).collect();
    recovering.answer("From word 1: ", &format!("abandno {}", words[1..].join(" ")));
    has(recovering.expect("Type or paste"), &["phrase_word", "abandon"]);
    recovering.type_line(&phrase.to_uppercase().replace('\n', "\r\n"));
    recovering.succeed();
    assert!(!home_holds(&alice, words[..2].join(" ").as_bytes()));

    let (mut pairing, mut joining) = (bob.start(&["pair"]), alice.start(&["join"]));
    joining.type_line(&format!("{}\nyes", pairing.value_after("code: ")));
    has(pairing.expect("Approve? "), &["This is the same person as", "known this phrase since"]);
    pairing.type_line("yes");
    has(pairing.succeed(), &["has recovered, and is now Alice#"]);
    joining.succeed();

    stolen.run(&["send", "Bob", "from the thief", "--wait", "0"]);
    alice.run(&["send", "Bob", "it is me", "--wait", "0"]);
    let (history, status) = (bob.run(&["inbox", "--all"]), bob.run(&["status"]));
    assert!(!history.contains("from the thief") && status.matches("safety number").count() == 1);
    has(history, &["before the theft", "it is me"]);
    has(status, &[&format!("formerly {old}"), "agreed by", "can no longer be agreed"]);

    fs::write(bob.path("record.json"), bob.run(&["export", "record"])).unwrap();
    let (bobs, new) = (identity(&bob), identity(&alice));
    let verify = ["verify", "consent", "record.json", "--root", &old, "--root", &bobs];
    has(bob.run(&verify), &["It stands"]);

    // A verifier who knows of the recovery wants her new key's word for it.
    let known = bob.path("retirements.txt").display().to_string();
    fs::write(&known, bob.run(&["export", "retirements"]).replace('\n', "\r\n")).unwrap();
    let verify = [&verify[..], &["--retirements", &known]].concat();
    bob.fails(&verify, &format!("{old}, which is retired, and {new}"));
    let record = bob.path("record.json").display().to_string();
    alice.fails(&["confirm", &record], "give the sender's --retirements");
    has(
        alice.approving(&["confirm", &record, "--retirements", &known]),
        &["Friday", "Send it back"],
    );
    has(bob.run(&verify), &["It stands", &format!("that key is retired. They are now {new}")]);
}

#[test]
fn only_a_terminal_is_shown_a_phrase_or_asked_for_one() {
    let (front, _relay) = Front::with_tls("localhost");
    let (alice, new) = (front.trusting_user(), front.trusting_user());
    let mut init = alice.at_terminal(&["init", "Alice", "--relay", &front.url]);
    init.answer("for your root: ", PASSPHRASE);
    init.answer("Again: ", PASSPHRASE);
    let phrase = write_down(&mut init);
    init.succeed();
    alice.fails(&["phrase"], "only a person can answer");

    // A copy of the stolen key is in the way, and is kept but not used.
    fs::create_dir(new.path("home")).unwrap();
    fs::copy(alice.path("home/root.key"), new.path("home/root.key")).unwrap();
    let recover = ["recover-identity", "Alice", "--relay", &front.url];
    new.fails(&recover, "only a person can answer");
    let mut recovering = new.at_terminal(&recover);
    recovering.answer("From word 1: ", phrase.trim());
    recovering.answer("for your root: ", PASSPHRASE);
    recovering.answer("Again: ", PASSPHRASE);
    recovering.succeed();
    assert_ne!(identity(&new), identity(&alice));
    assert!(home_holds(&new, &fs::read(alice.path("home/root.key")).unwrap()));
    assert!(!new.run(&["status"]).contains("no recovery phrase"));
}
