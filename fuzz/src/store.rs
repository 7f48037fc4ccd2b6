//! Stored records that the holder of the store key has rewritten, and books that a former host
//! signed.

use std::collections::{BTreeMap, BTreeSet};

use handfast::{Agent, Policy, Remedy};

use crate::Target;
use crate::kit::actions::{act, action_step};
use crate::kit::book::Book;
use crate::kit::party::{Party, Saved, options};
use crate::kit::people::{ALICE, BOB, HOUR, Leaf, NOW};
use crate::kit::script::{edited, pick, seed, step, steps};
use crate::kit::sealing::{seal_store, statement};
use crate::kit::stored::{BUSY, FIXTURES, kind_of};
use crate::kit::template::{Filled, template_of};
use crate::kit::{accepted, lossy, reach};

pub const TARGET: Target = Target {
    name: "store",
    run,
    seeds,
    paths: &[
        "loaded",
        "restored",
        "damaged",
        "store_damaged",
        "book",
        "message",
        "head",
        "host",
        "audit",
        "event",
        "item",
        "door",
        "invite",
        "offer",
        "spent",
        "pairing",
        "blocked",
        "contact",
        "link",
        "rekey",
        "out",
        "held",
        "chosen",
        "thread",
        "agreement",
        "votes",
        "withdrawals",
        "negotiation",
        "delegation",
        "grant",
        "proof",
        "task",
        "wire",
        "past",
        "name",
        "commitment",
        "retired",
        "approvers",
        "serving",
        "question",
        "pairings",
        "round",
        "unsent",
        "rollover",
        "farewell",
        "upgrade",
        "file",
        "fetched",
        "uploads",
        "unreached",
        "confirmed",
        "unconfirmed",
        "due",
        "detail",
        "offers",
        "wanted",
        "share",
        "arrival",
        "index",
        "recent",
        "letter",
        "archive",
    ],
};

/// A first step `s` picks a fixture in place of Bob.
fn run(input: &[u8]) {
    let mut steps = steps(input).take(16).peekable();
    let fixture = steps.next_if(|(verb, _)| *verb == b's');
    let stored = fixture.map_or(&*BUSY, |(_, mut it)| &FIXTURES[pick(&mut it, FIXTURES.len())]);
    let (mut plain, mut is_backup, mut later) = (stored.plain.clone(), false, Vec::new());
    for (verb, mut bytes) in steps {
        let mut name = || stored.names[pick(&mut bytes, stored.names.len())].clone();
        match verb {
            b'b' => return book(&Filled::new(bytes).bytes),
            b'k' => return without_the_key(stored.saved.clone(), &name(), bytes),
            b'e' => drop(plain.entry(name()).and_modify(|record| *record = edited(record, bytes))),
            b'x' => drop(plain.remove(&name())),
            b'n' => {
                let (old, new) = (name(), lossy(bytes));
                plain.insert(new, stored.plain[&old].clone());
            }
            b'p' => {
                let name = name();
                reach(kind_of(&name));
                plain.insert(name, Filled::new(bytes).bytes);
            }
            b'g' => is_backup = true,
            _ => later.push((verb, bytes)),
        }
    }
    let store = seal_store(&stored.saved.store_key, &plain);
    let started = Saved { store, ..stored.saved.clone() }.start(is_backup);
    if let Err(error) = &started {
        assert_eq!(error.code().remedy(), Remedy::CheckStore);
        reach(&error.code().name());
    }
    if let Some(party) = accepted(if is_backup { "restored" } else { "loaded" }, started) {
        stored.carry_on(party, &later);
    }
}

/// Any change to the sealed bytes of a record that loads is noticed.
fn without_the_key(mut saved: Saved, name: &str, edit: &[u8]) {
    let changed = edited(&saved.store[name], edit);
    let is_changed = saved.store.insert(name.into(), changed.clone()) != Some(changed);
    if is_changed && !name.starts_with("log/") {
        let Err(error) = saved.start(false) else { panic!("a changed {name} loaded") };
        assert_eq!(error.code().remedy(), Remedy::CheckStore);
        reach("damaged");
    }
}

/// A book that is accepted is exported again as it came, but for the host's chain, the policy,
/// to which it can only add `root_only`, and each stream's end, since the new host has begun to catch up.
fn book(unsigned: &[u8]) {
    let book = [unsigned, &BOB.leaf.key.sign(&statement("book", unsigned))].concat();
    let Leaf { chain, key, .. } = &BOB.next_leaf;
    let agent = Agent::from_book(NOW, [0; 32].into(), chain.clone(), key.clone(), options(), &book);
    let Some(agent) = accepted("book", agent) else { return };
    // A released book is written back in today's form.
    if !book.starts_with(b"handfast book\x01") {
        let (given, again) = (Book::read(&book), Book::read(&agent.export_book()));
        assert_eq!(again.kept, given.kept);
        assert_eq!(again.policy, Policy { root_only: given.policy.root_only, ..options().policy });
        let queued = agent.contacts().into_iter().map(|it| (it.peer, it.unacknowledged));
        let queued: BTreeMap<_, _> = queued.collect();
        for ((peer, before), (_, after)) in given.sent.iter().zip(&again.sent) {
            assert_eq!(after.wrapping_sub(*before), queued[peer]);
        }
    }
    let mut party = Party::around(agent, Saved::empty(&BOB));
    party.reload();
    act(&mut party, ALICE.root, &[]);
    party.wait(HOUR);
    party.reload();
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let after = [step(b'm', []), step(b'y', []), action_step(b'a', "finish"), step(b'w', [17])];
    let mut seeds = vec![
        seed("backup", &[step(b'g', []), step(b'm', [])]),
        seed(
            "edit",
            &[step(b'e', [0; 5]), action_step(b'a', "revoke"), action_step(b'a', "renew")],
        ),
        seed("moved", &[step(b'x', [1]), step(b'n', format!("\x01grant/{:032}", 1))]),
        seed("no-key", &[step(b'k', [0, 0, 0, 40, 1, 7])]),
    ];
    // Of a fixture, one record of each kind that no store before it has in that format.
    let mut seen = BTreeSet::new();
    let fixtures = FIXTURES.iter().zip(0..).map(|(stored, number)| (stored, Some(number)));
    for (stored, number) in [(&*BUSY, None)].into_iter().chain(fixtures) {
        let is_released = !stored.names.iter().any(|name| kind_of(name) == "wire");
        for (name, index) in stored.names.iter().zip(0..) {
            if seen.insert((kind_of(name), is_released)) || number.is_none() {
                let start = Vec::from_iter(number.map(|number| step(b's', [number])));
                let put = step(b'p', step(index, template_of(&stored.plain[name])));
                let name = format!("{:02}-{}", seeds.len(), kind_of(name));
                seeds.push(seed(&name, &[&start[..], &[put], &after].concat()));
            }
        }
    }
    let item = BUSY.names.iter().position(|name| kind_of(name) == "item").unwrap();
    let copy = step(b'n', step(item as u8, format!("item/{:032}", 1)));
    seeds.push(seed("two-items-with-one-id", &[copy, step(b'w', [17])]));
    let book = BUSY.saved.load().agent.export_book();
    seeds.push(seed("book", &[step(b'b', template_of(&book[..book.len() - 64]))]));
    seeds
}
