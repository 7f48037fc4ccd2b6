//! The stores that the targets rewrite.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use base64ct::{Base64, Encoding};
use handfast::Timestamp;
use handfast::crypto::Digest;

use super::accepted;
use super::actions::{act, play};
use super::http::read_request;
use super::party::{Party, Saved, bonded, meet, talk};
use super::people::{ALICE, BOB, CAROL, HOUR, Person, RELAY};
use super::script::pick;
use super::sealing::{Records, open_store};

/// Bob in the middle of everything.
pub static BUSY: LazyLock<Stored> = LazyLock::new(busy);

/// The core's fixtures add the other kinds of record, and each record's released form.
pub static FIXTURES: LazyLock<Vec<Stored>> = LazyLock::new(|| {
    let stores = "1/Alice 1/Bob 2/Alice 2/Bob 2/Dana 2/Frank 2/Tablet 2/Gina 2/Bob-upgraded";
    stores.split(' ').map(fixture).collect()
});

pub struct Stored {
    pub saved: Saved,
    pub plain: Records,
    /// The records that a step can name: at most a few of each kind.
    pub names: Vec<String>,
    /// Packets on their way to it.
    pub mail: Vec<Vec<u8>>,
}

impl Stored {
    fn new(saved: Saved, mail: Vec<Vec<u8>>) -> Self {
        let plain = open_store(&saved);
        let all: Vec<_> = plain.keys().cloned().collect();
        let kinds = all.chunk_by(|one, other| kind_of(one) == kind_of(other));
        let names = kinds.flat_map(|names| names.iter().take(6).cloned()).collect();
        Self { saved, plain, names, mail }
    }

    /// Whatever loads must go on working, and what it then stores must load.
    pub fn carry_on(&self, mut party: Party, steps: &[(u8, &[u8])]) {
        party.tables();
        party.agent.export_book();
        let records = party.saved.records();
        accepted("archive opened", party.call(|agent, now| agent.open_archive(now, &records)));
        let peer = party.agent.contacts().first().map_or(ALICE.root, |contact| contact.peer);
        for &(verb, mut bytes) in steps {
            match verb {
                b'w' => party.wait(Duration::from_secs(1 << pick(&mut bytes, 25))),
                b'm' => self.mail.iter().for_each(|packet| drop(party.receive(packet))),
                b'y' => party.approve_all(),
                _ => drop(act(&mut party, peer, bytes)),
            }
        }
        party.wait(HOUR);
        // Unless its revision or its event ids began just below their limit, which is 2^53.
        let head = &open_store(&party.saved)["head"];
        if [48, 56].iter().all(|place| head[*place..][..2] == [0, 0]) {
            party.saved.load();
        }
    }
}

pub fn kind_of(name: &str) -> &str {
    name.rsplit_once('/').map_or(name, |(kind, _)| kind).trim_start_matches("log/.")
}

/// Every key in a fixture follows from its person's name.
fn fixture(which: &str) -> Stored {
    let (number, name) = which.split_once('/').unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/tests/stored/fixtures");
    let [notes, records] = ["notes.txt".into(), name.to_lowercase() + ".store"]
        .map(|file| fs::read_to_string(folder.join(number).join(file)).unwrap());
    let time = notes.lines().find_map(|line| line.strip_prefix("time\t")).unwrap();
    let rows = records.lines().map(|line| line.split_once('\t').unwrap());

    let name = name.trim_end_matches("-upgraded");
    let secret = |role| *Digest::of(format!("{name}'s {role}").as_bytes()).as_bytes();
    let person = Person::with_root(secret("root").into(), 4, name, RELAY);
    let saved = Saved {
        now: Timestamp::from_secs(time.parse().unwrap()),
        store_key: secret("store key"),
        store: rows.map(|(key, value)| (key.into(), Base64::decode_vec(value).unwrap())).collect(),
        ..Saved::empty(Box::leak(person.into()))
    };
    Stored::new(saved, Vec::new())
}

fn busy() -> Stored {
    let mut both = bonded([&ALICE, &BOB]);
    let settled = ">open mailbox; >send:1; close thread; propose; approve; >approve; withdraw; \
        approve; >grant; >approve; request; >approve; approve; confirm; >report:9; >stand; \
        >approve; negotiate; approve; >approve; offer; >accept; approve; attest; >attest; \
        send file:0:a; >want file; >name:0:Al; >approve; >offer work";
    play(&mut both, settled, talk);
    meet(&mut both).unwrap();
    talk(&mut both);
    both.swap(0, 1);
    meet(&mut both).unwrap();
    both[1].packets.clear();
    both.swap(0, 1);

    both.iter_mut().for_each(|party| party.wait(HOUR / 6));
    both[0].packets.clear();
    play(&mut both, "send:0:late; send:0:early; >send:0:unacknowledged", |_| ());
    let [alice, mut bob] = both;
    let mut mail: Vec<_> = alice.packets.into_iter().map(|packet| packet.bytes).collect();
    mail.split_off(1).iter().for_each(|packet| drop(bob.receive(packet)));

    let grant = bob.agent.grants().remove(0).grant.unwrap();
    let request = read_request(b"GET https://bob.example/docs");
    let (now, agent) = (bob.saved.now, &mut bob.agent);
    let request =
        handfast::grant::prove_request(now, [0; 32].into(), &ALICE.leaf.key, Some(&grant), request);
    agent.admit_request(now, &request.unwrap(), "read", "docs").unwrap();
    agent.create_invite(now, Default::default()).unwrap();
    agent.block(now, CAROL.root).unwrap();
    agent.unblock(now, CAROL.root).unwrap();
    agent.rotate_grant_key(now, HOUR).unwrap();
    bob.write();
    Stored::new(bob.saved, mail)
}
