//! Stored records that the holder of the store key has rewritten, and books that a former host
//! signed.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use handfast::{Agent, Policy, Remedy};

use crate::Target;
use crate::kit::actions::{act, action_step, journey};
use crate::kit::book::Book;
use crate::kit::party::{Party, Saved, bonded, meet, options, talk};
use crate::kit::people::{ALICE, BOB, CAROL, HOUR, Leaf, NOW};
use crate::kit::script::{edited, pick, seed, step, steps};
use crate::kit::sealing::{open_store, seal_store, statement};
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
    ],
};

static BUSY: LazyLock<Busy> = LazyLock::new(busy);

/// Bob in the middle of everything, so that his store has a record of every kind.
struct Busy {
    saved: Saved,
    plain: BTreeMap<String, Vec<u8>>,
    /// Packets on their way to him.
    mail: Vec<Vec<u8>>,
}

fn run(input: &[u8]) {
    let (mut plain, mut is_backup, mut later) = (BUSY.plain.clone(), false, Vec::new());
    for (verb, mut bytes) in steps(input).take(16) {
        let mut name =
            || BUSY.plain.keys().nth(pick(&mut bytes, BUSY.plain.len())).unwrap().clone();
        match verb {
            b'b' => return book(&Filled::new(bytes).bytes),
            b'k' => return without_the_key(&name(), bytes),
            b'e' => drop(plain.entry(name()).and_modify(|record| *record = edited(record, bytes))),
            b'x' => drop(plain.remove(&name())),
            b'n' => {
                let (old, new) = (name(), lossy(bytes));
                plain.insert(new, BUSY.plain[&old].clone());
            }
            b'p' => {
                let name = name();
                reach(name.split('/').next().unwrap());
                plain.insert(name, Filled::new(bytes).bytes);
            }
            b'g' => is_backup = true,
            _ => later.push((verb, bytes)),
        }
    }
    let started = Saved { store: seal_store(&plain), ..BUSY.saved.clone() }.start(is_backup);
    if let Err(error) = &started {
        assert_eq!(error.code().remedy(), Remedy::CheckStore);
        reach(&error.code().name());
    }
    if let Some(party) = accepted(if is_backup { "restored" } else { "loaded" }, started) {
        carry_on(party, &later);
    }
}

/// Whatever loads must go on working, and what it then stores must load.
fn carry_on(mut party: Party, steps: &[(u8, &[u8])]) {
    party.tables();
    party.agent.export_book();
    for &(verb, mut bytes) in steps {
        match verb {
            b'w' => party.wait(Duration::from_secs(1 << pick(&mut bytes, 25))),
            b'm' => BUSY.mail.iter().for_each(|packet| drop(party.receive(packet))),
            b'y' => party.approve_all(),
            _ => drop(act(&mut party, ALICE.root, bytes)),
        }
    }
    party.wait(HOUR);
    // Unless its revision or its event ids began just below their limit, which is 2^53.
    let head = &open_store(&party.saved.store)["head"];
    if [48, 56].iter().all(|place| head[*place..][..2] == [0, 0]) {
        party.saved.load();
    }
}

/// Any change to the sealed bytes is noticed.
fn without_the_key(name: &str, edit: &[u8]) {
    let mut saved = BUSY.saved.clone();
    let changed = edited(&saved.store[name], edit);
    if saved.store.insert(name.into(), changed.clone()) != Some(changed) {
        let Err(error) = saved.start(false) else { panic!("a changed {name} loaded") };
        assert_eq!(error.code().remedy(), Remedy::CheckStore);
        reach("damaged");
    }
}

/// A book that is accepted is exported again as it came, but for the host's chain, the policy,
/// to which it can only add `root_only`, and each stream's end, since the new host has begun to catch up.
fn book(unsigned: &[u8]) {
    let book = [unsigned, &BOB.leaf.key.sign(&statement("book", unsigned))].concat();
    let Leaf { chain, key } = &BOB.next_leaf;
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

fn busy() -> Busy {
    let mut both = bonded([&ALICE, &BOB]);
    let take = |both: &mut [Party; 2], written, is_carried| {
        for (side, action) in journey(written) {
            let peer = both[1 - side].agent.root();
            act(&mut both[side], peer, &action_step(0, action)[1..]).expect(action);
            if is_carried {
                talk(both);
            }
        }
    };
    let settled = ">open mailbox; >send:1; close thread; propose; approve; >approve; withdraw; \
        approve; >grant; >approve; request; >approve; approve; confirm; >report:9; >stand; \
        >approve; negotiate; approve; >approve; offer; >accept; approve";
    take(&mut both, settled, true);
    meet(&mut both).unwrap();
    talk(&mut both);
    both.swap(0, 1);
    meet(&mut both).unwrap();
    both[1].packets.clear();
    both.swap(0, 1);

    both.iter_mut().for_each(|party| party.wait(HOUR / 6));
    both[0].packets.clear();
    take(&mut both, "send:0:late; send:0:early; >send:0:unacknowledged", false);
    let [alice, mut bob] = both;
    let mut mail: Vec<_> = alice.packets.into_iter().map(|packet| packet.bytes).collect();
    mail.split_off(1).iter().for_each(|packet| drop(bob.receive(packet)));

    let grant = bob.agent.grants().remove(0).grant.unwrap();
    let request = crate::kit::http::read_request(b"GET https://bob.example/docs");
    let (now, agent) = (bob.saved.now, &mut bob.agent);
    let request =
        handfast::grant::prove_request(now, [0; 32].into(), &ALICE.leaf.key, Some(&grant), request);
    agent.admit_request(now, &request.unwrap(), "read", "docs").unwrap();
    agent.create_invite(now, Default::default()).unwrap();
    agent.block(now, CAROL.root).unwrap();
    agent.unblock(now, CAROL.root).unwrap();
    agent.rotate_grant_key(now, HOUR).unwrap();
    bob.write();
    Busy { plain: open_store(&bob.saved.store), saved: bob.saved, mail }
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
    for ((name, plain), index) in BUSY.plain.iter().zip(0..) {
        let name = format!("{index:02}-{}", name.split('/').next().unwrap());
        seeds.push(seed(
            &name,
            &[&[step(b'p', step(index, template_of(plain)))][..], &after].concat(),
        ));
    }
    let item = BUSY.plain.keys().position(|name| name.starts_with("item/")).unwrap();
    let copy = step(b'n', step(item as u8, format!("item/{:032}", 1)));
    seeds.push(seed("two-items-with-one-id", &[copy, step(b'w', [17])]));
    let book = BUSY.saved.load().agent.export_book();
    seeds.push(seed("book", &[step(b'b', template_of(&book[..book.len() - 64]))]));
    seeds
}
