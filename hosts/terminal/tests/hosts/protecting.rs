//! What keeps a root, messages and approvals from whoever can read the home or run a command.

use std::fs;
use std::time::SystemTime;

use handfast::relay::mailbox_address;
use handfast::{Agent, Options, RootId, SigningKey, StoreKey, Wallet};
use handfast_store::{SqliteStore, StoredAgent};

use crate::front::Front;
use crate::programs::{Relay, User, bonded};

const PASSPHRASE: &str = "correct horse battery";
const OFFER: &str = "run `handfast protect`";
const NO_PIPES: &str = "only a person can answer";
const ROOT: [u8; 32] = *b"the root key, as 0.1.0 stored it";

pub fn home_holds(user: &User, bytes: &[u8]) -> bool {
    let files = user.path("home").read_dir().unwrap();
    let mut contents = files.map(|file| fs::read(file.unwrap().path()).unwrap());
    contents.any(|held| held.windows(bytes.len()).any(|it| it == bytes))
}

fn protect(user: &User) {
    let mut protecting = user.at_terminal(&["protect"]);
    protecting.answer("for your root: ", PASSPHRASE);
    protecting.answer("Again: ", PASSPHRASE);
    assert!(protecting.succeed().contains("Your root is sealed"));
}

/// A home as 0.1.0 made it, with 300 messages in its history and all but the last one read.
fn released(relay: &str) -> (User, SqliteStore) {
    let (user, now) = (User::nobody(), SystemTime::now().into());
    fs::create_dir(user.path("home")).unwrap();
    fs::write(user.path("home/root.key"), ROOT).unwrap();
    fs::write(user.path("home/store.key"), [1; 32]).unwrap();
    let (wallet, key) =
        (Wallet::new(now, ROOT.into(), "Alice").unwrap(), SigningKey::from([2; 32]));
    let address = mailbox_address(relay, wallet.root()).unwrap();
    let chain = wallet.issue(now, key.public_key(), &address, None).unwrap();
    let store_key = StoreKey::from([1; 32]);
    let options = Options {
        store_key: Some(store_key.clone()),
        allow_local_addresses: address.require_public().is_err(),
        ..Options::default()
    };
    let agent = Agent::new(now, [3; 32].into(), chain, key, options).unwrap();
    let open = || SqliteStore::open(user.path("home/agent.db")).unwrap();
    StoredAgent::create(open(), store_key, agent).unwrap();
    let store = open();
    let tables = "
        CREATE TABLE history (number INTEGER PRIMARY KEY, text TEXT NOT NULL, outcome INTEGER);
        CREATE TABLE last_read (id INTEGER PRIMARY KEY, number INTEGER NOT NULL);
        WITH n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 300)
            INSERT INTO history SELECT NULL, 'Bob#1: old secret ' || i, NULL FROM n;
        INSERT INTO last_read VALUES (1, 299);";
    store.connection().execute_batch(tables).unwrap();
    (user, store)
}

#[test]
fn init_makes_no_root_without_a_passphrase() {
    let (front, _relay) = Front::with_tls("localhost");
    let (user, init) = (front.trusting_user(), ["init", "Alice", "--relay", &front.url]);
    user.fails(&init, "asks for a passphrase, so run it in a terminal");
    let mut short = user.at_terminal(&init);
    short.answer("for your root: ", "short");
    short.expect("at least 12 characters");
    let mut differing = user.at_terminal(&init);
    differing.answer("for your root: ", PASSPHRASE);
    differing.answer("Again: ", "correct horse buttery");
    differing.expect("the passphrases differ");
    assert!(!user.path("home/root.key").exists());
    user.fails(&["status"], "holds no identity");
}

#[test]
fn by_default_a_new_or_a_brought_root_is_sealed_and_only_it_approves() {
    let (front, _relay) = Front::with_tls("localhost");
    for is_brought in [false, true] {
        let user = front.trusting_user();
        if is_brought {
            fs::create_dir(user.path("home")).unwrap();
            fs::write(user.path("home/root.key"), ROOT).unwrap();
        }
        let mut init = user.at_terminal(&["init", "Alice", "--relay", &front.url]);
        init.answer("for your root: ", PASSPHRASE);
        init.answer("Again: ", PASSPHRASE);
        if !is_brought {
            init.answer("Press Enter once you have", "");
        }
        let identity = init.value_after("identity: ").trim().to_owned();
        init.succeed();
        let file = fs::read_to_string(user.path("home/root.key")).unwrap();
        assert!(file.starts_with(&format!("{identity}\n-----BEGIN ENCRYPTED PRIVATE KEY")));
        let brought = RootId::from(SigningKey::from(ROOT).public_key());
        assert_eq!(identity == brought.to_string(), is_brought);
        let status = user.run(&["status"]);
        assert_eq!(status.contains("You have no recovery phrase"), is_brought);
        assert!(!status.contains(OFFER) && !user.path("home/dev").exists());
        user.fails(&["review"], NO_PIPES);
    }
}

#[test]
fn a_home_of_the_first_release_opens_and_is_offered_a_passphrase() {
    let (front, _relay) = Front::with_tls("relay.example");
    let (mut user, _) = released(&front.url);
    user.environment = front.trusting_user().environment;
    assert!(user.run(&["export", "audit"]).contains(OFFER));
    user.fails(&["review"], NO_PIPES);
    user.fails(&["protect"], "run it in a terminal");
    assert_eq!(fs::read(user.path("home/root.key")).unwrap(), ROOT);

    fs::rename(user.path("home/root.key"), user.path("apart.key")).unwrap();
    user.fails(&["protect"], "name it with --root-key");
    fs::write(user.path("other.key"), [9; 32]).unwrap();
    user.fails(&["protect", "--root-key", "other.key"], "the root of another identity");
    std::os::unix::fs::symlink(user.path("apart.key"), user.path("home/root.key")).unwrap();
    protect(&user);
    assert!(fs::read_to_string(user.path("apart.key")).unwrap().contains("ENCRYPTED PRIVATE KEY"));
    assert!(!home_holds(&user, &ROOT) && !user.run(&["export", "audit"]).contains(OFFER));
}

#[test]
fn a_history_of_the_first_release_is_kept_whole_and_sealed() {
    let relay = Relay::start(&[]);
    // While another connection is open, closing does not clear the write-ahead log.
    let (user, _open) = released(&relay.url);
    assert_eq!(user.run(&["inbox"]), "Bob#1: old secret 300\n");
    let all: String = (1..=300).map(|number| format!("Bob#1: old secret {number}\n")).collect();
    assert_eq!(user.run(&["inbox", "--all"]), all);
    assert!(!home_holds(&user, b"old secret"));
}

#[test]
fn under_a_passphrase_nothing_else_approves_and_no_message_is_in_the_clear() {
    let (_relay, alice, bob) = bonded();
    protect(&bob);
    alice.run(&["send", "Bob", "a private word", "--wait", "0"]);
    fs::write(alice.path("plan.json"), r#"{"day": "Friday"}"#).unwrap();
    alice.approving(&["propose", "plan.json", "Bob"]);
    assert!(bob.run(&["inbox"]).contains("a private word"));
    assert!(!home_holds(&bob, b"a private word"));

    bob.fails(&["review"], NO_PIPES);
    bob.fails(&["negotiate", "open", "Alice", "Settle the day"], NO_PIPES);
    for (passphrase, waiting) in [("wrong horse battery", 2), (PASSPHRASE, 1)] {
        let mut reviewing = bob.at_terminal(&["review"]);
        reviewing.expect("Friday");
        reviewing.answer("Approve? ", "yes");
        reviewing.answer("Passphrase: ", passphrase);
        if passphrase == PASSPHRASE {
            reviewing.answer("Approve? ", "later");
        } else {
            reviewing.expect("the passphrase is wrong");
        }
        assert_eq!(reviewing.finish().0, passphrase == PASSPHRASE);
        assert!(bob.run(&["status"]).contains(&format!("Waiting for your review: {waiting}")));
    }
    assert!(alice.run(&["inbox"]).contains("agreed by"));

    fs::write(alice.path("plan.json"), r#"{"day": "Monday"}"#).unwrap();
    alice.approving(&["revise", "plan.json"]);
    let mut reviewing = bob.at_terminal(&["review"]);
    reviewing.answer("Approve? ", "no");
    let shown = reviewing.expect("Approve? ");
    assert!(["Changed since", "Friday", "Monday"].iter().all(|it| shown.contains(it)), "{shown}");

    let mut renewing = bob.at_terminal(&["renew"]);
    renewing.answer("Passphrase: ", PASSPHRASE);
    assert!(renewing.succeed().contains("Renewed."));
}
