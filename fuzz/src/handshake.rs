//! Each packet of real handshakes, and each notice, with any body under its real keys, given to the agent that
//! awaited it.

use std::sync::LazyLock;

use handfast::crypto::Digest;
use handfast::{Event, Proposal};

use crate::Target;
use crate::kit::actions::{act, action_step};
use crate::kit::party::{Party, Saved, bonded, meet};
use crate::kit::people::{ALICE, BOB, HOUR, everyone, key};
use crate::kit::script::{edited, pick, seed, step, steps};
use crate::kit::sealing::{Key, kdf, open, open_store, seal, statement};
use crate::kit::template::{Filled, template_of};
use crate::kit::{accepted, reach};

pub const TARGET: Target = Target {
    name: "handshake",
    run,
    seeds,
    paths: &[
        "code-hello",
        "code-reply",
        "code-finish",
        "code-verdict",
        "invite-hello",
        "invite-reply",
        "invite-finish",
        "invite-verdict",
        "card-hello",
        "card-reply",
        "card-finish",
        "bond-hello",
        "bond-reply",
        "bond-finish",
        "farewell",
        "ended",
        "bonded",
        "renewed",
        "moved",
        "tampered",
    ],
};

/// In the order of their numbers in a transcript.
const SOURCES: [&str; 4] = ["code", "invite", "card", "bond"];
const KEYS: usize = 9;

static SCENES: LazyLock<Vec<Scene>> =
    LazyLock::new(|| (0..4).flat_map(scenes).chain(notices()).collect());

/// One genuine packet, and its recipient just before it came.
struct Scene {
    name: String,
    recipient: Saved,
    packet: Vec<u8>,
    /// None for a hello by code, which is not sealed.
    sealing: Option<Sealing>,
}

#[derive(Clone)]
struct Sealing {
    key: Key,
    nonce: Vec<u8>,
    /// What comes before the sealed body, which only a hello binds to it.
    prefix: Vec<u8>,
    /// The label and the transcript of the signature that ends the body.
    signed: Option<(&'static str, Vec<u8>)>,
    is_padded: bool,
    /// Without any padding.
    body: Vec<u8>,
}

/// A step names a scene, and then a key to sign a body with, or else edits the genuine packet.
fn run(input: &[u8]) {
    let mut recipient = None;
    for (verb, mut bytes) in steps(input).take(3) {
        let scene = &SCENES[usize::from(verb) % SCENES.len()];
        let party = recipient.get_or_insert_with(|| scene.recipient.load());
        match (pick(&mut bytes, KEYS + 2), &scene.sealing) {
            (signer @ ..KEYS, Some(sealing)) => {
                deliver(party, scene, &sealing.packet(&Filled::new(bytes).bytes, signer));
                if sealing.signed.is_some() {
                    party.events.iter().for_each(|event| assert_signed_by(event, signer));
                }
            }
            _ => {
                let packet = edited(&scene.packet, bytes);
                let is_accepted = deliver(party, scene, &packet);
                // Neither a hello by code nor what stops a farewell's repeats needs a key.
                let is_keyed = packet.get(1) != Some(&1) && !has_revoked(party);
                if packet != scene.packet && is_keyed {
                    assert!(!is_accepted, "a relay changed a packet unnoticed");
                    reach("tampered");
                }
            }
        }
    }
    if let Some(mut party) = recipient {
        party.reload();
        party.approve_all();
        party.wait(HOUR * 2);
        party.reload();
    }
}

/// A refused packet changes no contact, only a verdict makes a bond, and a copy does nothing.
fn deliver(party: &mut Party, scene: &Scene, packet: &[u8]) -> bool {
    let contacts = party.agent.contacts();
    party.events.clear();
    let is_accepted = accepted(&scene.name, party.receive(packet)).is_some();
    assert!(is_accepted || party.agent.contacts() == contacts);
    let has_bonded = party.events.iter().any(|event| matches!(event, Event::Bonded { .. }));
    assert!(!has_bonded || scene.name.ends_with("verdict"));

    let events = party.events.clone();
    let _ = party.receive(packet);
    assert_eq!(party.events, events);
    is_accepted
}

fn has_revoked(party: &Party) -> bool {
    party.saved.store.keys().any(|name| name.starts_with("farewell/"))
}

fn assert_signed_by(event: &Event, signer: usize) {
    if let Event::ApprovalNeeded { peer: Some(peer), .. } | Event::PeerRenewed { peer, .. } = event
    {
        let person = everyone().into_iter().find(|person| person.root == *peer).unwrap();
        assert!(person.has_leaf(key(signer).public_key()), "{event:?}");
    }
}

impl Sealing {
    fn packet(&self, body: &[u8], signer: usize) -> Vec<u8> {
        let mut body = body.to_vec();
        if let Some((label, transcript)) = &self.signed {
            body.extend(key(signer).sign(&statement(label, &[transcript, &body[..]].concat())));
        }
        if self.is_padded {
            // With the count and the tag.
            let size = self.prefix.len() + body.len() + 4 + 16;
            let step = 1 << (size.ilog2() - size.ilog2().ilog2() - 1);
            let zeros = size.next_multiple_of(step).max(192) - size;
            body.resize(body.len() + zeros, 0);
            body.extend((zeros as u32).to_be_bytes());
        }
        [&self.prefix[..], &seal(&self.key, &self.nonce, bound(&self.prefix), &body)].concat()
    }

    /// The sealing of a packet, if this is its key.
    fn under(key: Key, packet: &[u8], start: usize) -> Option<Self> {
        let (prefix, sealed) = packet.split_at(start);
        let nonce = if packet[1] == 5 { &prefix[18..] } else { &[0; 12] };
        let body = open(&key, nonce, bound(prefix), sealed)?;
        let (nonce, prefix) = (nonce.into(), prefix.into());
        Some(Self { key, nonce, prefix, signed: None, is_padded: false, body })
    }

    /// Every body that is signed is padded too.
    fn signed_over(mut self, label: &'static str, transcript: Vec<u8>) -> Self {
        let (rest, zeros) = self.body.split_last_chunk().unwrap();
        self.body.truncate(rest.len() - u32::from_be_bytes(*zeros) as usize);
        Self { signed: Some((label, transcript)), is_padded: true, ..self }
    }
}

fn bound(prefix: &[u8]) -> &[u8] {
    if matches!(prefix[1], 2 | 6) { prefix } else { &[] }
}

/// Bob's farewell, at an Alice who still has the bond and at one who has revoked it too. Its
/// prefix serves for the other notices, of which two are not signed.
fn notices() -> Vec<Scene> {
    let mut both = bonded([&ALICE, &BOB]);
    let bonded = both[0].saved.clone();
    for (party, peer) in both.iter_mut().zip([BOB.root, ALICE.root]) {
        party.call(|agent, now| agent.revoke(now, peer)).unwrap();
    }
    // The first try is a frame in the stream.
    both[1].wait(HOUR);
    let packet = both[1].packets.pop().unwrap().bytes;
    let stored = open_store(&both[1].saved).into_values().flatten().collect::<Vec<_>>();
    let sealing = |window: &[u8]| {
        let (secret, selector) = window.split_at(32);
        let sealing = Sealing::under(kdf(&packet[2..14], secret, "notice"), &packet, 30)?;
        Some(sealing.signed_over("farewell", selector.into()))
    };
    let farewell = stored.windows(48).find_map(sealing).unwrap();
    let scene = |name: &str, recipient: &Saved, sealing: Sealing, packet| Scene {
        name: name.into(),
        recipient: recipient.clone(),
        sealing: Some(sealing),
        packet,
    };
    let unsigned = |name, body: Vec<u8>| {
        let sealing = Sealing { signed: None, body, ..farewell.clone() };
        let packet = sealing.packet(&sealing.body, 0);
        scene(name, &both[0].saved, sealing, packet)
    };
    vec![
        scene("farewell", &bonded, farewell.clone(), packet.clone()),
        scene("revoked-farewell", &both[0].saved, farewell.clone(), packet.clone()),
        unsigned("revoked-superseded", [1; 17].into()),
        unsigned("revoked-answer", [&[3; 191][..], &[0; 4]].concat()),
    ]
}

/// Runs one handshake between two agents, and keeps each packet of it.
fn scenes(source: u8) -> Vec<Scene> {
    let (mut both, mut scenes) = (begin(source), Vec::new());
    let mut tap = Tap { source, transcript: Vec::new(), master: Vec::new() };
    while let Some(side) = both.iter().position(|party| !party.packets.is_empty()) {
        let packet = both[side].packets.remove(0).bytes;
        if let Some(kind) =
            ["hello", "hello", "reply", "finish", "verdict"].get(usize::from(packet[1]) - 1)
        {
            let sealing = tap.follow(&packet, &both[side].saved);
            let name = format!("{}-{kind}", SOURCES[usize::from(source)]);
            let recipient = both[1 - side].saved.clone();
            scenes.push(Scene { name, recipient, packet: packet.clone(), sealing });
        }
        let _ = both[1 - side].receive(&packet);
        both.iter_mut().for_each(Party::approve_all);
    }
    scenes
}

fn begin(source: u8) -> [Party; 2] {
    let [mut alice, mut bob] = [&*ALICE, &BOB].map(Party::new);
    let link = match SOURCES[usize::from(source)] {
        "invite" => {
            for party in [&mut alice, &mut bob] {
                let commitment =
                    party.saved.person.commitment(party.saved.person.leaf.seed[0], None);
                party.call(|agent, now| agent.add_commitment(now, commitment)).unwrap();
            }
            alice.call(|it, now| it.create_invite(now, Default::default())).unwrap().link
        }
        "card" => alice.agent.card(),
        "code" => {
            let mut both = [alice, bob];
            meet(&mut both).unwrap();
            return both;
        }
        _ => {
            [alice, bob] = bonded([&ALICE, &BOB]);
            act(&mut bob, ALICE.root, &action_step(0, "renew")[1..]).unwrap();
            bob.wait(HOUR / 3600);
            return [alice, bob];
        }
    };
    let proposal =
        Proposal { scope: "trips".into(), single_negotiation: false, note: "hello".into() };
    bob.call(|agent, now| agent.follow_link(now, &link, proposal)).unwrap();
    [alice, bob]
}

/// Follows `spec/handshake.md`, with the secrets that it finds in each sender's store.
struct Tap {
    source: u8,
    transcript: Vec<u8>,
    master: Vec<u8>,
}

impl Tap {
    const HELLO_PREFIX: usize = 2 + 12 + 16 + 1216;
    const REPLY_PREFIX: usize = 2 + 16 + 1120;
    const POINT: usize = 32;

    fn follow(&mut self, packet: &[u8], sender: &Saved) -> Option<Sealing> {
        let find = |salt: &[u8], label, start| {
            let records =
                open_store(sender).into_iter().filter(|(name, _)| !name.starts_with("host"));
            let stored: Vec<u8> = records.flat_map(|(_, plain)| plain).collect();
            let opens = |secret: &[u8]| {
                Some((secret.to_vec(), Sealing::under(kdf(salt, secret, label), packet, start)?))
            };
            stored.windows(32).rev().find_map(opens).expect("the sender's secret")
        };
        match packet[1] {
            1 => {
                self.start(&[0; 16], packet);
                None
            }
            2 => {
                let (psk, sealing) = find(&packet[2..14], "hello", Self::HELLO_PREFIX);
                self.start(&kdf(&[], &psk, "selector")[..16], packet);
                let prefix = sealing.prefix.clone();
                Some(if self.source == 3 { sealing.signed_over("hello", prefix) } else { sealing })
            }
            3 => {
                let start = Self::REPLY_PREFIX + if self.source == 0 { Self::POINT } else { 0 };
                let (master, sealing) = find(&[], "reply", start);
                self.master = master;
                self.absorb(&sealing.prefix);
                Some(self.signed("responder", sealing))
            }
            4 => {
                let sealing = Sealing::under(kdf(&[], &self.master, "finish"), packet, 18);
                Some(self.signed("initiator", sealing.unwrap()))
            }
            _ => ["verdict i", "verdict r"].into_iter().find_map(|label| {
                Sealing::under(kdf(&self.transcript, &self.master, label), packet, 30)
            }),
        }
    }

    fn start(&mut self, selector: &[u8], hello: &[u8]) {
        self.transcript = [b"handfast/1 transcript", &[self.source][..], selector].concat();
        self.absorb(hello);
    }

    fn signed(&mut self, label: &'static str, sealing: Sealing) -> Sealing {
        let sealing = sealing.signed_over(label, self.transcript.clone());
        self.absorb(&sealing.body);
        sealing
    }

    fn absorb(&mut self, bytes: &[u8]) {
        self.transcript = Digest::of(&[&self.transcript, bytes].concat()).as_bytes().into();
    }
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let genuine = SCENES.iter().zip(0..).map(|(Scene { name, packet, sealing, .. }, verb)| {
        let bytes = sealing.as_ref().map_or(vec![KEYS as u8], |sealing| {
            let body =
                &sealing.body[..sealing.body.len() - sealing.signed.as_ref().map_or(0, |_| 64)];
            let signer = (0..KEYS).find(|signer| sealing.packet(body, *signer) == *packet).unwrap();
            step(signer as u8, template_of(body))
        });
        seed(&format!("{verb:02}-{name}"), &[step(verb, bytes)])
    });
    genuine.chain([seed("tampered", &[step(1, [KEYS as u8, 0, 0, 99, 1, 7])])]).collect()
}
