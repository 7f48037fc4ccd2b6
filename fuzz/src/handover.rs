//! Handovers in which a former host has sealed and signed anything, and requests for one.

use std::sync::LazyLock;

use handfast::driver::handover_luggage;
use handfast::{Agent, export_handover, handover_request, handover_summary, wallet};
use x_wing::{CIPHERTEXT_SIZE, Decapsulate, DecapsulationKey};

use crate::Target;
use crate::kit::actions::action_step;
use crate::kit::party::{Party, Saved, options};
use crate::kit::people::{BOB, Leaf};
use crate::kit::script::{edited, pick, seed, step, steps};
use crate::kit::sealing::{Key, kdf, open, seal, statement};
use crate::kit::stored::{BUSY, kind_of};
use crate::kit::template::{Filled, template_of, with_length};
use crate::kit::{accepted, assert_lines, lossy, reach};

pub const TARGET: Target = Target {
    name: "handover",
    run,
    seeds,
    paths: &["request", "summary", "luggage", "taken over", "tampered"],
};

const SIGNATURE: usize = 64;

static GENUINE: LazyLock<Handover> = LazyLock::new(Handover::genuine);

/// From Bob's first leaf to his next.
#[derive(Clone)]
struct Handover {
    prefix: Vec<u8>,
    key: Key,
    /// What comes before the records, and then each record with its name.
    pieces: Vec<Vec<u8>>,
}

fn run(input: &[u8]) {
    let (mut handover, mut later) = (GENUINE.clone(), Vec::new());
    for (verb, mut bytes) in steps(input).take(16) {
        let pieces = &mut handover.pieces;
        let mut place = || pick(&mut bytes, pieces.len());
        match verb {
            b'r' => return drop(accepted("request", export(&signed_request(bytes)))),
            b'k' => return without_the_keys(bytes),
            b'e' => {
                let place = place();
                pieces[place] = edited(&pieces[place], bytes);
            }
            b'p' => {
                let place = place();
                pieces[place] = Filled::new(bytes).bytes;
            }
            _ => later.push((verb, bytes)),
        }
    }
    if let Some(agent) = take_over(&handover.sealed()) {
        let mut party = Party::around(agent, Saved { now: BUSY.saved.now, ..Saved::empty(&BOB) });
        party.reload();
        BUSY.carry_on(party, &later);
    }
}

/// Whatever has a summary can be shown to its person, and signed.
fn take_over(handover: &[u8]) -> Option<Agent> {
    let (now, Leaf { chain, key, .. }) = (BUSY.saved.now, &BOB.next_leaf);
    let summary = accepted("summary", handover_summary(now, chain.clone(), key.clone(), handover))?;
    if !handover_luggage(key.clone(), handover).unwrap().is_empty() {
        reach("luggage");
    }
    let review = wallet::review(now, BOB.root, &summary).unwrap();
    assert_lines(&review.text);
    let (seed, signature) = ([0; 32].into(), BOB.root_key.sign(&review.to_sign));
    let (chain, key) = (chain.clone(), key.clone());
    let agent = Agent::from_handover(now, seed, chain, key, options(), handover, &signature);
    accepted("taken over", agent)
}

fn without_the_keys(edit: &[u8]) {
    let genuine = GENUINE.sealed();
    let changed = edited(&genuine, edit);
    if changed != genuine {
        assert!(take_over(&changed).is_none());
        reach("tampered");
    }
}

fn signed_request(template: &[u8]) -> Vec<u8> {
    let bytes = Filled::new(template).bytes;
    [&bytes[..], &BOB.next_leaf.key.sign(&statement("handover request", &bytes))].concat()
}

fn genuine_request() -> Vec<u8> {
    handover_request(&BOB.next_leaf.chain, &BOB.next_leaf.key).unwrap()
}

fn export(request: &[u8]) -> handfast::Result<Vec<u8>> {
    let saved = &BUSY.saved;
    export_handover(saved.now, [0; 32].into(), saved.store_key.into(), saved.records(), request)
}

impl Handover {
    /// Follows `spec/moving.md`.
    fn genuine() -> Self {
        let (bytes, chain) = (export(&genuine_request()).unwrap(), &BOB.leaf.chain);
        let chain = [chain.leaf_der(), chain.root_der()].map(with_length).concat();
        let start = b"handfast handover\x01".len() + chain.len() + CIPHERTEXT_SIZE;
        let (prefix, sealed) = bytes[..bytes.len() - SIGNATURE].split_at(start);
        let ciphertext: &[u8; CIPHERTEXT_SIZE] = prefix.last_chunk().unwrap();
        let kem_key = DecapsulationKey::from(kdf(&[], &BOB.next_leaf.seed, "handover"));
        let key = kdf(&[], &kem_key.decapsulate(ciphertext.into()), "handover");
        let plain = open(&key, &[0; 12], prefix, sealed).unwrap();

        let first = plain.windows(9).position(|it| it.ends_with(b"wire/")).unwrap();
        let (head, mut rest) = plain.split_at(first);
        let mut pieces = vec![head.to_vec()];
        while !rest.is_empty() {
            pieces.push([field(&mut rest), field(&mut rest)].map(with_length).concat());
        }
        Self { prefix: prefix.into(), key, pieces }
    }

    fn sealed(&self) -> Vec<u8> {
        let sealed = seal(&self.key, &[0; 12], &self.prefix, &self.pieces.concat());
        let signed = [&self.prefix[..], &sealed].concat();
        [&signed[..], &BOB.leaf.key.sign(&statement("handover", &signed))].concat()
    }
}

fn field<'a>(bytes: &mut &'a [u8]) -> &'a [u8] {
    let length = u32::from_be_bytes(bytes.split_off(..4).unwrap().try_into().unwrap());
    bytes.split_off(..length as usize).unwrap()
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let after = [step(b'w', [1]), step(b'y', []), action_step(b'a', "send"), step(b'w', [17])];
    let put = |place: usize, template: &[u8]| {
        [&[step(b'p', step(place as u8, template))][..], &after].concat()
    };
    let (request, last) = (genuine_request(), GENUINE.pieces.len() - 1);
    let luggage = [&template_of(&GENUINE.pieces[last])[..], b"%%(luggage/a%%)%%(b%%)"].concat();
    let mut seeds = vec![
        seed("request", &[step(b'r', template_of(&request[..request.len() - SIGNATURE]))]),
        seed("no-keys", &[step(b'k', [0, 9, 0, 1, 7])]),
        seed("head", &put(0, &template_of(&GENUINE.pieces[0]))),
        seed("luggage", &put(last, &luggage)),
    ];
    let mut earlier = String::new();
    for (place, mut piece) in GENUINE.pieces.iter().map(Vec::as_slice).enumerate().skip(1) {
        let (name, value) = (lossy(field(&mut piece)), template_of(field(&mut piece)));
        if std::mem::replace(&mut earlier, kind_of(&name).into()) != earlier {
            let template = [format!("%%({name}%%)%%(").as_bytes(), &value, b"%%)"].concat();
            seeds.push(seed(&format!("{place:02}-{earlier}"), &put(place, &template)));
        }
    }
    seeds
}
