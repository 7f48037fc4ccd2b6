//! What each kind of finished thing costs, and one agent with 100,000 of them. Memory is asserted;
//! times are only printed.
//!
//! With `SIGNED=n` in the environment only n are carried through, and the rest are proposals that were
//! withdrawn. Those have the same entries in the index, and are quicker to make.

use std::time::Duration;

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::task::{TaskCompletion, TaskId, TaskStatus, TaskTerms, verify_receipt};
use handfast::*;
use testkit::*;

use crate::delegation::Requester;
use crate::kit::{capped, json_of, numbered, size_of_heap};

const THINGS: usize = 100_000;
const BYTES_EACH: usize = 200;
/// Every document is exported, and one in this many is verified.
const SAMPLE: usize = 100;

/// What this thread has used, by Linux's account, which other processes do not add to.
fn processor_time() -> Duration {
    std::thread::sleep(Duration::from_millis(1)); // Brings the account up to date.
    let account = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
    Duration::from_nanos(account.split(' ').next().unwrap().parse().unwrap())
}

/// What a host gives a load.
fn without_log(person: &Person) -> Vec<Record> {
    let stored = person.store.values.iter().filter(|(key, _)| !key.starts_with("log/"));
    stored.map(|(key, value)| Record { key: key.clone(), value: value.clone() }).collect()
}

/// Loads Bob's agent as a host does, and checks its size.
fn measure(bob: &mut Person, stage: &str) {
    let records = without_log(bob);
    let load = |records| {
        let start = processor_time();
        let agent = Agent::load(now(), fresh(), bob.store_key.clone(), records).unwrap();
        (processor_time() - start, agent)
    };
    let best = (0..15).map(|_| load(records.clone()).0).min().unwrap();
    let running = std::mem::replace(&mut bob.agent, load(records.clone()).1);
    let sizes = [running, load(records.clone()).1].map(size_of_heap);
    let [running, loaded] = sizes;
    println!("{stage}\t{running}\t{loaded}\t{}\t{best:.1?}", records.len());
    assert!(sizes.iter().all(|size| *size <= BYTES_EACH * THINGS));
}

/// Exports what is in memory or opened, and gives how many agreements and tasks that was.
fn export(agent: &Agent, agreements: &[AgreementStatus], tasks: &[TaskStatus]) -> usize {
    let later = now() + 3653 * DAY;
    let agreed = agreements.iter().filter(|it| it.state != AgreementState::Withdrawn);
    for (number, AgreementStatus { context, roots, .. }) in agreed.enumerate() {
        let record = agent.export_record(context, None).unwrap();
        if number % SAMPLE == 0 {
            let (roots, context) = (roots.clone(), context.clone());
            let expected = ExpectedConsent { roots, context, ..Default::default() };
            verify_consent(later, &record, &expected).unwrap();
        }
    }
    for (number, task) in tasks.iter().enumerate() {
        let (receipt, contract) = (task.receipt.as_ref().unwrap(), &task.contract);
        assert!(receipt.contains('~') && contract.contains('~'));
        if number % SAMPLE == 0 {
            verify_receipt(later, receipt, contract, task.requester, task.worker, &[]).unwrap();
        }
    }
    agreements.len() + tasks.len()
}

/// The contact is away, and is replaced before the outbox fills.
fn withdraw_proposals(bob: &mut Person, count: usize) {
    for batch in vec![day(0); count].chunks(500) {
        let mut carol = Person::steady("Carol");
        bond(bob, &mut carol);
        let peers = [carol.root()];
        for content in batch {
            bob.does(|agent, now| {
                let context = agent.propose(now, &peers, content, AgreementOptions::default())?;
                agent.withdraw(now, &context)
            });
        }
        bob.does(|agent, now| agent.block(now, carol.root()));
        bob.forget_output();
    }
}

/// Both people have allowed it in advance.
fn run_task(alice: &mut Requester, bob: &mut Person) {
    let id = alice.start(bob);
    complete(&mut alice.person, bob, id);
}

/// Both approve it by code, so each host signs two documents.
fn run_approved_task(alice: &mut Requester, bob: &mut Person) {
    let (grant, alice) = (&alice.grant, &mut alice.person);
    let id = TaskId::from_bytes(numbered(alice.agent.revision() as usize));
    let terms = TaskTerms { id, deadline: now() + 2 * DAY, ..grants::terms() };
    alice.does(|agent, now| agent.request_task(now, bob.root(), grant, &terms, &json("1")));
    talk(alice, bob);
    alice.approve();
    bob.approve();
    talk(alice, bob);
    alice.does(|agent, now| agent.confirm_task(now, id, 1, grant));
    talk(alice, bob);
    complete(alice, bob, id);
}

fn complete(alice: &mut Person, bob: &mut Person, id: TaskId) {
    let completion =
        TaskCompletion { isolation: Some(grants::terms().isolation), ..Default::default() };
    bob.does(|agent, now| agent.complete_task(now, alice.root(), id, &completion));
    talk(alice, bob);
}

fn sign_agreement(Requester { person: alice, .. }: &mut Requester, bob: &mut Person) {
    alice.does(|agent, now| agent.propose(now, &[bob.root()], &day(1), Default::default()));
    alice.approve_with_root();
    talk(alice, bob);
    bob.approve_with_root();
    talk(alice, bob);
}

/// Both ratify it by code.
fn negotiate(Requester { person: alice, .. }: &mut Requester, bob: &mut Person) {
    let id = alice.does(|agent, now| agent.open_negotiation(now, bob.root(), table::brief(2)));
    alice.approve();
    talk(alice, bob);
    bob.approve();
    talk(alice, bob);
    let version = alice.offers(id, &day(1));
    talk(alice, bob);
    bob.does(|agent, now| agent.accept_proposal(now, id, version));
    talk(alice, bob);
    alice.approve();
    bob.approve();
    talk(alice, bob);
}

/// The size of Bob's agent once both have confirmed everything, and it is all in his archive. The
/// things that stay in memory would hide the slope, so others push them out and are then deleted.
fn size_once_archived(alice: &Person, bob: &Person, count: usize) -> usize {
    let (mut alice, mut bob, mut carol) = (alice.copy(), bob.copy(), Person::steady("Carol"));
    alice.confirms_all();
    bob.confirms_all();
    talk(&mut alice, &mut bob);
    bond(&mut bob, &mut carol);
    let (large, small) = (json_of(1_000_000), json("1"));
    for content in [[&small; 100].as_slice(), &[&large; 9], &[&small; 60]].concat() {
        let context = bob.proposes(&[carol.root()], content);
        bob.does(|agent, now| agent.withdraw(now, &context));
    }
    // This empties the outboxes, whose size depends on when the last acknowledgement came.
    for peer in [alice.root(), carol.root()] {
        bob.does(|agent, now| agent.block(now, peer));
    }
    // The gate keeps its last 256 items, so make those the same for any count.
    for _ in 0..=256 {
        bob.forget_output();
        bob.does(|agent, now| agent.delete_history(now, Some(carol.root())));
    }
    bob.approve();
    assert_eq!(bob.archive().len(), count);
    size_of_heap(Agent::load(now(), fresh(), bob.store_key.clone(), without_log(&bob)).unwrap())
}

fn check_bytes_each(finish_one: fn(&mut Requester, &mut Person)) {
    // From one to the other the index's table doubles, and so is at its emptiest.
    const COUNTS: [usize; 2] = [8, 136];
    let _cap = capped(512);
    let (mut bob, mut made) = (Person::steady("Bob"), 0);
    let mut alice = Requester::of(&mut bob);
    let [few, many] = COUNTS.map(|count| {
        for _ in std::mem::replace(&mut made, count)..count {
            finish_one(&mut alice, &mut bob);
            alice.person.forget_output();
            bob.forget_output();
        }
        size_once_archived(&alice.person, &bob, count)
    });
    let each = (many - few) / (COUNTS[1] - COUNTS[0]);
    println!("{each} bytes each");
    assert!(each <= BYTES_EACH);
}

#[test]
fn bytes_of_a_signed_agreement() {
    check_bytes_each(sign_agreement);
}

#[test]
fn bytes_of_a_negotiation() {
    check_bytes_each(negotiate);
}

#[test]
fn bytes_of_a_task() {
    check_bytes_each(run_task);
}

#[test]
fn bytes_of_an_approved_task() {
    check_bytes_each(run_approved_task);
}

#[test]
#[ignore = "long: make history"]
fn a_hundred_thousand_finished_agreements_and_tasks() {
    let _cap = capped(2048);
    let signed = std::env::var("SIGNED").map_or(THINGS, |count| count.parse().unwrap());
    println!("\nstage\tbytes\tonce loaded\trecords\tload");
    let mut bob = Person::steady("Bob");
    let mut alice = Requester::of(&mut bob);
    withdraw_proposals(&mut bob, THINGS - signed);
    for number in 0..signed / 2 {
        run_task(&mut alice, &mut bob);
        sign_agreement(&mut alice, &mut bob);
        alice.person.forget_output();
        bob.forget_output();
        if number % 1000 == 0 {
            // Nothing below reads these.
            alice.person.store.values.clear();
            bob.store.values.retain(|key, _| !key.starts_with("log/0"));
        }
    }
    measure(&mut bob, "finished");

    alice.person.confirms_all();
    bob.confirms_all();
    talk(&mut alice.person, &mut bob);
    assert_eq!(bob.refusals(), [""; 0]);
    measure(&mut bob, "confirmed");

    let mut exported = export(&bob.agent, &bob.agent.agreements(), &bob.agent.tasks());
    for page in bob.archive().chunks(1024) {
        let page = bob.does(|agent, now| agent.open_archive(now, page));
        exported += export(&bob.agent, &page.agreements, &page.tasks);
    }
    assert_eq!(exported, THINGS);

    bob.does(|agent, now| agent.delete_history(now, None));
    bob.approve();
    assert!(bob.archive().is_empty() && bob.agent.tasks().is_empty());
    measure(&mut bob, "deleted");
}
