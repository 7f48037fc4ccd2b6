//! One agent with 100,000 finished agreements and tasks. Memory is asserted; times are only printed.
//!
//! With `SIGNED=n` in the environment only n are carried through, and the rest are proposals that were
//! withdrawn. Those have the same entries in the index, and are quicker to make.

use std::time::Duration;

use handfast::consent::{ExpectedConsent, verify_consent};
use handfast::task::{TaskCompletion, TaskStatus, verify_receipt};
use handfast::*;
use testkit::*;

use crate::delegation::Requester;
use crate::kit::{capped, size_of_heap};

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

/// Loads Bob's agent as a host does, without the records under `log/`, and checks its size.
fn measure(bob: &mut Person, stage: &str) {
    let stored = bob.store.values.iter().filter(|(key, _)| !key.starts_with("log/"));
    let records: Vec<_> =
        stored.map(|(key, value)| Record { key: key.clone(), value: value.clone() }).collect();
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

#[test]
#[ignore = "long: make history"]
fn a_hundred_thousand_finished_agreements_and_tasks() {
    let _cap = capped(2048);
    let signed = std::env::var("SIGNED").map_or(THINGS, |count| count.parse().unwrap());
    println!("\nstage\tbytes\tonce loaded\trecords\tload");
    let mut bob = Person::steady("Bob");
    let mut alice = Requester::of(&mut bob);
    let (requester, peers) = (alice.person.root(), [bob.root()]);
    let completion =
        TaskCompletion { isolation: Some(grants::terms().isolation), ..Default::default() };
    withdraw_proposals(&mut bob, THINGS - signed);
    for number in 0..signed / 2 {
        let id = alice.start(&mut bob);
        bob.does(|agent, now| agent.complete_task(now, requester, id, &completion));
        let (alice, content) = (&mut alice.person, day(number as u64));
        alice.does(|agent, now| agent.propose(now, &peers, &content, AgreementOptions::default()));
        alice.approve_with_root();
        talk(alice, &mut bob);
        bob.approve_with_root();
        talk(alice, &mut bob);
        alice.forget_output();
        bob.forget_output();
        if number % 1000 == 0 {
            // Nothing below reads these.
            alice.store.values.clear();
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
