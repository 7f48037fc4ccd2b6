//! Making, opening and closing a home.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use handfast::{Batch, ErrorCode, Event, Record};
use handfast_client::testing::always_approves;
use handfast_client::{Error, Options, Report, TerminalApprover, connect};
use handfast_store::{SqliteStore, Store};

use crate::world::{World, bond, next_text, refusal, soon};

#[tokio::test]
async fn a_mistyped_or_absent_relay_leaves_nothing_behind() {
    let mut world = World::new();
    let (home, typo) = (world.path("home"), format!("{}/typo", world.url));
    let first = |relay: &str| connect(&home, Options::new("Alice", relay), always_approves());
    assert_eq!(refusal(first(&typo).await), ErrorCode::UNKNOWN_ROUTE);
    world.stop_relay();
    assert_eq!(refusal(first(&world.url).await), ErrorCode::RELAY_UNREACHABLE);
    let unnamed = connect(&home, Options::default(), always_approves()).await;
    assert_eq!(refusal(unnamed), ErrorCode::STORE_EMPTY);
    assert!(!home.exists());
}

#[tokio::test]
async fn two_first_connections_make_one_identity_which_opens_offline() {
    let mut world = World::new();
    let (one, two) = tokio::join!(world.person("Alice"), world.person("Alice"));
    assert_eq!(one.root(), two.root());
    tokio::try_join!(one.close(), two.close()).unwrap();
    assert_eq!(refusal(one.contacts().await), ErrorCode::CLOSED);
    assert!(one.next_message().await.unwrap().is_none());

    let elsewhere = Options::new("Alice", format!("{}/other", world.url));
    world.stop_relay();
    let open = |options| connect(world.path("Alice"), options, always_approves());
    assert_eq!(refusal(open(elsewhere).await), ErrorCode::WRONG_RELAY);
    let again = open(Options::default()).await.unwrap();
    assert_eq!((again.root(), again.name().as_str()), (one.root(), "Alice"));
}

#[test]
fn the_approver_for_tests_refuses_a_relay_that_is_not_on_loopback() {
    use handfast_client::{Approver, Home};
    for relay in ["https://relay.example", "https://127.0.0.1.example", "https://10.0.0.1"] {
        let prepared = always_approves().prepare(&Home::at("home").unwrap(), relay);
        assert_eq!(refusal(prepared), ErrorCode::INVALID_ARGUMENT);
    }
}

#[tokio::test]
async fn the_terminal_approver_keeps_a_sealed_root_beside_the_home() {
    let world = World::new();
    let approver = |text: &'static str| TerminalApprover::new().passphrase(move || Ok(text.into()));
    let short = connect(world.path("Alice"), Options::new("Alice", &world.url), approver("short"));
    assert!(short.await.unwrap_err().to_string().contains("at least 12 characters"));
    assert!(!world.path("Alice.root.key").exists());

    let alice = world.person_with("Alice", approver("correct horse battery")).await;
    let file = std::fs::read_to_string(world.path("Alice.root.key")).unwrap();
    assert!(file.starts_with(&format!("{}\n-----BEGIN ENCRYPTED PRIVATE KEY", alice.root())));
    assert!(!world.path("Alice/root.key").exists());
}

#[tokio::test]
async fn what_could_not_leave_goes_with_the_next_connection() {
    let mut world = World::new();
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    let mut reports = alice.events();
    world.stop_relay();
    to_bob.send("first").await.unwrap();
    while !matches!(soon(reports.recv()).await.unwrap(), Report::Trouble(_)) {}
    soon(alice.close()).await.unwrap();
    assert_eq!(refusal(to_bob.send("too late").await), ErrorCode::CLOSED);

    world.start_relay();
    soon(world.person("Alice").await.close()).await.unwrap();
    assert_eq!(next_text(&bob).await, "first");
}

#[tokio::test]
async fn a_renewal_reaches_a_contact() {
    let world = World::new();
    let ((alice, to_bob), (bob, _)) = world.couple().await;
    let mut reports = bob.events();
    alice.renew().await.unwrap();
    let is_renewal =
        |it| matches!(it, Report::Event(it) if matches!(*it, Event::PeerRenewed { .. }));
    while !is_renewal(soon(reports.recv()).await.unwrap()) {}
    to_bob.send("with a new key");
    assert_eq!(next_text(&bob).await, "with a new key");
}

struct Failing(SqliteStore, Arc<AtomicBool>);

impl Store for Failing {
    fn revision(&mut self) -> handfast_store::Result<u64> {
        self.0.revision()
    }

    fn records(&mut self) -> handfast_store::Result<Vec<Record>> {
        self.0.records()
    }

    fn log_page(&mut self, after: &str, limit: u32) -> handfast_store::Result<Vec<Record>> {
        self.0.log_page(after, limit)
    }

    fn write(&mut self, batch: &Batch) -> handfast_store::Result<()> {
        if self.1.load(Relaxed) {
            return Err(handfast_store::Error::backend("the disk is full"));
        }
        self.0.write(batch)
    }
}

#[tokio::test]
async fn a_stores_failure_reaches_everyone_who_waits() {
    let (world, is_full) = (World::new(), Arc::new(AtomicBool::new(false)));
    let store = Failing(SqliteStore::open(world.path("own.db")).unwrap(), is_full.clone());
    let options = Options::new("Alice", &world.url).store(store);
    let alice = connect(world.path("Alice"), options, always_approves()).await.unwrap();
    let (to_bob, _) = bond(&alice, &world.person("Bob").await).await;
    let invite = alice.invite().await.unwrap();
    is_full.store(true, Relaxed);
    let (joined, message, sent) =
        soon(async { tokio::join!(invite.joined(), alice.next_message(), to_bob.send("x")) }).await;
    let errors: [Option<Error>; 4] =
        [joined.err(), message.err(), sent.err(), alice.close().await.err()];
    for error in errors {
        assert_eq!(error.unwrap().to_string(), "the store failed: the disk is full");
    }
    assert!(!world.path("Alice/agent.db").exists());
}

#[tokio::test]
async fn a_javascript_home_is_left_alone() {
    let world = World::new();
    let home = world.path("home");
    std::fs::create_dir_all(home.join("store")).unwrap();
    let outcome = connect(&home, Options::new("Alice", &world.url), always_approves()).await;
    assert!(outcome.unwrap_err().to_string().contains("open it from JavaScript"));
    assert!(!home.join("agent.db").exists() && !home.join("store.key").exists());
}
