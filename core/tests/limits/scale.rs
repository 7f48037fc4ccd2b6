//! One agent with many bonds, and under a flood. Memory is asserted; times are only printed.

use std::time::Instant;

use handfast::*;
use testkit::*;

use crate::kit::{HEAP, capped, size_of_heap};

const BYTES_PER_IDLE_BOND: usize = 5 << 10;
/// How many of the hub's peers are kept to talk to.
const TALKERS: usize = 1000;

/// An agent with a store, and some of its peers.
struct Hub {
    person: Person,
    peers: Vec<Agent>,
    bonds: usize,
}

impl Hub {
    fn new() -> Self {
        let guest_budget = Budget { burst: u32::MAX, refill: SECOND };
        let policy = Policy { accept_requests: true, guest_budget, ..Policy::default() };
        let mut person = Person::with("Hub", Options { policy, ..Options::default() });
        person.reloads = false;
        Self { person, peers: Vec::new(), bonds: 0 }
    }

    /// Each new bond is a real pairing, and then carries a message each way.
    fn grow_to(&mut self, bonds: usize) {
        let (card, hub) = (self.person.agent.card(), self.person.root());
        for index in self.bonds..bonds {
            let mut peer = peer(index);
            peer.follow_link(now(), &card, Proposal::default()).unwrap();
            exchange(&mut self.person, &mut peer);
            peer.send(now(), hub, b"hello").unwrap();
            self.person.agent.send(now(), peer.root(), b"hello").unwrap();
            exchange(&mut self.person, &mut peer);
            self.peers.extend((index < TALKERS).then_some(peer));
        }
        self.bonds = bonds;
    }

    /// What the agent holds for each bond, as it runs and once it is loaded again. Also gives the
    /// time that the load took.
    fn reload(&mut self) -> ([usize; 2], f64) {
        let (records, key) = (self.person.store.records(), self.person.store_key.clone());
        let start = Instant::now();
        let loaded = Agent::load(now(), fresh(), key, records).unwrap();
        let seconds = start.elapsed().as_secs_f64();
        let again = self.person.load().unwrap();
        let running = std::mem::replace(&mut self.person.agent, again);
        ([running, loaded].map(|agent| size_of_heap(agent) / self.bonds), seconds)
    }

    /// The hub's nanoseconds to read a 1 KiB message, answer it and make the batch, taking turns
    /// among `talkers` peers. It is the best of many rounds, which leaves out other processes.
    fn cost_per_message(&mut self, talkers: usize) -> u128 {
        let (Person { agent, store, .. }, body) = (&mut self.person, [0; 1024]);
        let mut turns = (0..talkers).cycle();
        let round = |_| {
            let mut spent = 0;
            for index in turns.by_ref().take(50) {
                let peer = &mut self.peers[index];
                peer.send(now(), agent.root(), &body).unwrap();
                let packets = peer.flush().unwrap().packets;
                let start = Instant::now();
                packets.iter().for_each(|packet| agent.receive(now(), &packet.bytes).unwrap());
                agent.send(now(), peer.root(), &body).unwrap();
                let batch = agent.prepare().unwrap().unwrap();
                let output = agent.confirm(batch.revision).unwrap();
                output.events.iter().for_each(|notice| agent.mark_handled(notice.id).unwrap());
                spent += start.elapsed().as_nanos();
                store.write(&batch).unwrap();
                output
                    .packets
                    .iter()
                    .for_each(|packet| peer.receive(now(), &packet.bytes).unwrap());
            }
            spent / 100
        };
        let best = (0..100).map(round).min().unwrap();
        self.person.commit();
        best
    }
}

fn peer(index: usize) -> Agent {
    let (wallet, key): (_, SigningKey) = (Wallet::new(now(), fresh(), "Peer").unwrap(), fresh());
    let address = format!("https://relay.example/peers/{index:032}").parse().unwrap();
    let chain = wallet.issue(now(), key.public_key(), &address, None).unwrap();
    Agent::new(now(), fresh(), chain, key, Options::default()).unwrap()
}

/// Carries packets and approves prompts until neither side has any.
fn exchange(hub: &mut Person, peer: &mut Agent) {
    loop {
        let output = peer.flush().unwrap();
        for Prompt { item, code, .. } in &output.prompts {
            peer.approve(now(), *item, Proof::code(code.as_ref().unwrap())).unwrap();
        }
        output.packets.iter().for_each(|packet| hub.agent.receive(now(), &packet.bytes).unwrap());
        hub.commit();
        if !hub.prompts.is_empty() {
            hub.approve();
        }
        let packets = hub.take_packets();
        packets.iter().for_each(|packet| peer.receive(now(), packet).unwrap());
        if packets.len() + output.prompts.len() == 0 {
            return hub.events.clear();
        }
    }
}

#[test]
fn an_idle_bond_takes_at_most_5_kibibytes() {
    let _cap = capped(64);
    let mut hub = Hub::new();
    hub.grow_to(150);
    let (bytes, _) = hub.reload();
    assert!(bytes.iter().all(|bytes| *bytes <= BYTES_PER_IDLE_BOND), "{bytes:?}");
}

#[test]
fn a_flood_leaves_memory_bounded_and_contacts_served() {
    let _cap = capped(64);
    let policy = Policy { accept_requests: true, ..Policy::default() };
    let mut alice = Person::with("Alice", Options { policy, ..Options::default() });
    let mut bob = Person::new("Bob");
    (alice.reloads, bob.reloads) = (false, false);
    bond(&mut alice, &mut bob);
    let (card, mut random) = (alice.agent.card(), fastrand::Rng::with_seed(1));
    let mut held = Vec::with_capacity(6);
    for _ in 0..6 {
        let mut stranger = peer(0);
        for number in 0..50 {
            // The same proposal again would only repeat the hello.
            let proposal = Proposal { note: number.to_string(), ..Proposal::default() };
            stranger.follow_link(now(), &card, proposal).unwrap();
        }
        for Packet { bytes: hello, .. } in stranger.flush().unwrap().packets {
            let _ = alice.agent.receive(now(), &hello);
            for kind in 1..=6 {
                let mut junk = vec![0; random.choice([46, 111, 1270, hello.len()]).unwrap()];
                random.fill(&mut junk);
                junk[..2].copy_from_slice(&[2, kind]);
                let remedy = alice.agent.receive(now(), &junk).unwrap_err().code().remedy();
                assert_eq!(remedy, Remedy::Discard);
            }
        }
        drop(stranger);
        alice.commit();
        assert!(alice.take_packets().len() <= 16, "more replies than the guests' budget");
        bob.send(&alice, "served");
        talk(&mut alice, &mut bob);
        assert_eq!((alice.texts(), alice.prompts.len()), (vec!["served".into()], 0));
        alice.forget_output();
        bob.forget_output();
        held.push(HEAP.allocated());
        wait(20 * MINUTE);
    }
    // The card's 64 places are full after the fourth wave, and nothing grows from there.
    assert!(held[5] < held[3] + 8192 && held[5] < held[0] + (512 << 10), "{held:?}");
}

#[test]
#[ignore = "long: make scale"]
fn a_hundred_thousand_bonds() {
    let _cap = capped(8192);
    let mut hub = Hub::new();
    println!("\nbonds\tns/message\tin turns\tbytes/bond\tonce loaded\tload µs/bond");
    for bonds in [1, 1000, 10_000, 100_000] {
        hub.grow_to(bonds);
        let (bytes @ [running, loaded], seconds) = hub.reload();
        let [one, many] = [1, bonds.min(TALKERS)].map(|talkers| hub.cost_per_message(talkers));
        let load = seconds * 1e6 / bonds as f64;
        println!("{bonds}\t{one}\t{many}\t{running}\t{loaded}\t{load:.1}");
        assert!(bonds == 1 || bytes.iter().all(|bytes| *bytes <= BYTES_PER_IDLE_BOND));
    }
}
