//! Jobs of awkward shapes at their usual size and at ten times it. For each unit of the job, the
//! bytes allocated and written may at most double, which leaves room for a buffer's last growth
//! and none for a square. Times are only printed.

use std::cell::Cell;
use std::time::Instant;

use handfast::consent::{consent_record, consent_standing, verify_consent};
use handfast::grant::{GrantHolder, GrantVerifier, Listing, Publication};
use handfast::task::{sign_contract, sign_receipt, verify_receipt};
use handfast::*;
use testkit::signers::{self, NOW};
use testkit::table::{Table, brief};
use testkit::*;
use testkit::{grants, liar};

use crate::delegation::{Requester, offer};
use crate::kit::*;
use crate::{documents, pairing, relay};

thread_local!(static WRITTEN: Cell<usize> = const { Cell::new(0) });

/// `prepare` makes a job of the given size, and is not counted. `most` is near the limit, and is
/// tried only under `make limits`.
#[track_caller]
fn scales<Job: FnOnce()>(name: &str, [usual, most]: [usize; 2], prepare: impl Fn(usize) -> Job) {
    let is_long = std::env::var_os("HANDFAST_NEAR_LIMITS").is_some() && most > 10 * usual;
    let _cap = capped(if is_long { 256 } else { 32 });
    let per_unit = |size| {
        let job = prepare(size);
        let before = (HEAP.total_allocated(), WRITTEN.get(), Instant::now());
        job();
        let nanos = before.2.elapsed().as_nanos() as usize / size;
        let cost = [HEAP.total_allocated() - before.0, WRITTEN.get() - before.1];
        let [allocated, written] = cost.map(|bytes| bytes.div_ceil(size));
        println!("{name:32}{size:8} × {nanos:9} ns {allocated:9} allocated {written:7} written");
        [allocated, written]
    };
    let base = per_unit(usual);
    for size in [Some(10 * usual), is_long.then_some(most)].into_iter().flatten() {
        let cost = per_unit(size);
        assert!(cost[0] <= 2 * base[0] && cost[1] <= 2 * base[1], "{name}: {base:?}, {cost:?}");
    }
}

/// Commits, and counts what the batch holds.
fn store(person: &mut Person) {
    let changes = person.agent.prepare().unwrap().into_iter().flat_map(|batch| batch.changes);
    let size: usize = changes.map(|it| it.key.len() + it.value.map_or(0, |it| it.len())).sum();
    WRITTEN.set(WRITTEN.get() + size);
    person.commit();
    person.events.clear();
}

/// Carries packets and approves prompts until both are quiet.
fn settle(one: &mut Person, other: &mut Person) {
    let turn = |person: &mut Person, packets: Vec<Vec<u8>>| {
        packets.iter().for_each(|packet| person.agent.receive(now(), packet).unwrap());
        store(person);
        while let Some(Prompt { item, code, .. }) = person.prompts.pop() {
            person.agent.approve(now(), item, Proof::code(code.unwrap())).unwrap();
            store(person);
        }
        person.take_packets()
    };
    let mut packets = turn(one, Vec::new());
    while !packets.is_empty() {
        packets = turn(one, turn(other, packets));
    }
}

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).rev().map(item).collect::<Vec<_>>().join(",")
}

/// `inside`, under 63 objects whose keys are out of order.
fn buried(inside: &str) -> String {
    format!("{}[{inside}]{}", r#"{"b":"#.repeat(63), r#","a":0}"#.repeat(63))
}

#[test]
fn json_of_any_shape() {
    let reads = |text: String| move || drop(json(&text).for_person());
    let keys = |count, prefix: &str| joined(count, |number| format!(r#""{prefix}{number}":0"#));
    scales("keys out of order", [100, 90_000], |n| reads(format!("{{{}}}", keys(n, ""))));
    scales("keys with one prefix", [10, 1000], |n| reads(format!("{{{}}}", keys(n, &text(1000)))));
    scales("numbers to rewrite", [100, 250_000], |n| {
        reads(format!("[{}]", joined(n, |_| "1e-1".into())))
    });
    scales("digits of one number", [100, 16_000_000], |n| reads(format!("0.3{}", "0".repeat(n))));
    scales("digits that would be lost", [100, 16_000_000], |n| {
        let text = format!("0.{}", "3".repeat(n));
        move || assert_eq!(text.parse::<Json>().unwrap_err().code(), ErrorCode::INEXACT_NUMBER)
    });
    scales("items 64 deep", [1000, 500_000], |n| reads(buried(&joined(n, |_| "0".into()))));
    scales("a change 64 deep", [1000, 500_000], |n| {
        let [old, new] = [0, 1].map(|last| json(&buried(&format!("{}{last}", "0,".repeat(n)))));
        move || assert_eq!(old.changed_paths(&new).len(), 1)
    });
}

#[test]
fn documents_that_a_stranger_checks() {
    let [alice, bob] = &[1, 2].map(signers::Signer::new);
    let (terms, plan) = (&signers::terms_among(&[alice, bob]), signers::plan());
    let approvals = [alice, bob].map(|person| person.root_approval(terms, &plan));
    let record = consent_record(NOW, terms, &plan, &approvals).unwrap();
    let consent = &verify_consent(NOW, &record, &signers::expecting(terms)).unwrap();
    scales("withdrawals to judge", [4, 1000], |count| {
        let withdrawals = vec![alice.withdrawal(&terms.context, terms.version); count];
        move || {
            assert_eq!(consent_standing(consent, &withdrawals).unwrap().contested_by, [alice.root])
        }
    });
    scales("revoked links", [50, 8192], |count| {
        let listing = Listing { revoked: documents::links(count), ..grants::listing(bob) };
        let Publication { key_set, revocations, .. } = grants::publish(NOW, bob, &listing);
        move || drop(GrantVerifier::new(NOW, bob.root, &key_set, &revocations).unwrap())
    });
    let contract = sign_contract(NOW, &alice.chain, &alice.key, bob.root, &grants::terms(), &plan);
    let contract = &contract.unwrap();
    scales("deep paths in a receipt", [4, 256], |count| {
        let result = documents::result_with(count);
        let receipt = sign_receipt(NOW, &bob.chain, &bob.key, contract, &result).unwrap();
        move || drop(verify_receipt(NOW, &receipt, contract, alice.root, bob.root, &[]).unwrap())
    });
    scales("false starts of a link", [10, 100], |count| {
        let text = format!("handfastcard{}", "f".repeat(148)).repeat(count);
        move || assert_eq!(code_of(read_link(&text)), ErrorCode::LINK_FORMAT)
    });
}

#[test]
fn messages() {
    let sending = |count, size, is_reversed| {
        let ((mut alice, mut bob), body) = (steady_pair(), vec![0; size]);
        move || {
            for number in 0..count {
                let id = Some(MessageId::from_bytes(numbered(number)));
                let options = SendOptions { id, thread: None };
                alice.agent.send_with(now(), bob.root(), &body, options).unwrap();
                store(&mut alice);
            }
            // A receiver keeps the keys of only so many envelopes that it skipped.
            let runs = alice.packets.chunks_mut(if is_reversed { 256 } else { 1 });
            runs.for_each(<[Packet]>::reverse);
            settle(&mut alice, &mut bob);
        }
    };
    scales("bytes of a message", [10 * KIB, MIB], |size| sending(1, size, false));
    scales("messages in flight", [20, 1024], |count| sending(count, 64, false));
    scales("messages in reverse", [20, 1024], |count| sending(count, 64, true));
    scales("messages to load", [20, 1024], |count| {
        let (mut alice, bob) = steady_pair();
        (0..count).for_each(|_| _ = alice.send(&bob, "unacknowledged"));
        move || alice.reload()
    });
    scales("packets at a relay", [40, 4096], |count| {
        let (mut server, _, deposit) = relay::mailbox();
        move || (0..count).for_each(|number| drop(server.send(&deposit(number, 64)).unwrap()))
    });
}

/// The job is `step`, repeated between two bonded people.
fn repeating(count: usize, step: fn(&mut Person, &mut Person)) -> impl FnOnce() {
    let (mut alice, mut bob) = steady_pair();
    move || {
        for _ in 0..count {
            step(&mut alice, &mut bob);
            settle(&mut alice, &mut bob);
        }
    }
}

#[test]
fn agreements() {
    scales("agreements", [4, 4000], |count| {
        repeating(count, |alice, bob| {
            alice.agent.propose(now(), &[bob.root()], &day(1), by_code()).unwrap();
        })
    });
    // Each rewrites all that are remembered of its sender, so the cost is level only from there.
    scales("withdrawals past the 64th", [4, 1000], |count| {
        let (mut alice, mut liar) = with_liar();
        let context = liar::terms(0, &[alice.root(), liar.root()]).context;
        let mut withdraw = move |version| {
            let withdrawal = liar.withdrawal(&context, version as u64);
            assert_eq!(liar.tries(&mut alice, &withdrawal), Some("unknown_agreement".into()));
        };
        (0..64).for_each(&mut withdraw);
        move || (64..64 + count).for_each(withdraw)
    });
}

#[test]
fn negotiations() {
    scales("negotiations", [4, 4000], |count| {
        repeating(count, |alice, bob| {
            let id = alice.agent.open_negotiation(now(), bob.root(), brief(1)).unwrap();
            settle(alice, bob);
            alice.agent.make_proposal(now(), id, &day(1)).unwrap();
            settle(alice, bob);
            bob.agent.accept_proposal(now(), id, 1).unwrap();
            settle(bob, alice);
            assert_eq!(alice.status(id).state, NegotiationState::Agreed);
        })
    });
    scales("turns", [10, 1000], |count| {
        let Table { alice, bob, id, .. } = Table::asking(steady_pair(), brief(1000)).joined();
        let (mut mover, mut other) = (alice, bob);
        move || {
            for number in 0..count {
                mover.agent.make_proposal(now(), id, &day(number as u64)).unwrap();
                settle(&mut mover, &mut other);
                std::mem::swap(&mut mover, &mut other);
            }
        }
    });
}

#[test]
fn grants_tasks_and_the_gate() {
    scales("grants", [4, 2048], |count| {
        repeating(count, |alice, _| {
            alice.agent.issue_grant(now(), &offer(GrantHolder::ThisAgent)).unwrap();
        })
    });
    scales("tasks", [4, 4096], |count| {
        let mut bob = Person::steady("Bob");
        let mut alice = Requester::of(&mut bob);
        move || {
            for _ in 0..count {
                let (id, root) = (alice.request(&bob).unwrap(), alice.person.root());
                alice.person.agent.cancel_task(now(), root, id).unwrap();
                settle(&mut alice.person, &mut bob);
            }
        }
    });
    scales("items that wait together", [10, 1024], |count| {
        let mut alice = pairing::having_blocked(count);
        move || {
            (0..count).for_each(|it| _ = pairing::ask_to_unblock(&mut alice.agent, it).unwrap());
            store(&mut alice);
            assert_eq!(alice.agent.questions().len(), count);
        }
    });
}
