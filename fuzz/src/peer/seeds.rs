//! Seeds from real journeys, and by hand for what no journey says.

use handfast::stream::{Extras, Payload, Position, Rider};

use super::Line;
use crate::kit::actions::{JOURNEYS, action_step, journey};
use crate::kit::people::{BOB, NOW};
use crate::kit::script::{seed, step};
use crate::kit::template::template_of;

pub fn seeds() -> Vec<(String, Vec<u8>)> {
    let mut seeds = vec![frames(), http(), rollover(), approvers(), answers()];
    for (name, written) in JOURNEYS.iter().chain(MORE_JOURNEYS) {
        let starts = match *name {
            "negotiation" => &[0, 2][..],
            "approver" => &[4],
            _ => &[0],
        };
        for &start in starts {
            for (steps, start) in bridged(start, written).iter().zip(start..) {
                let (name, input) = seed(&format!("{name}-{start}"), steps);
                seeds.push((name, step(start as u8, input)));
            }
        }
    }
    seeds
}

/// These need a liar, or a link. A single letter is a step of that verb, and what follows a `!` is
/// never passed on.
const MORE_JOURNEYS: &[(&str, &str)] = &[
    ("approver", "g; loosen; >answer:128; loosen; >answer; >g; unlink; approve"),
    (
        "catching-up",
        "propose; approve; >approve:128; attest; revise:0:[1]; !approve:128; !propose:0:[2]; \
         approve; negotiate; approve; >approve; !offer; >grant; >approve; !request; >g; g",
    ),
    ("strangers", ">propose:1; >approve; approve; attest; >attest; g; leave"),
];

/// Runs a journey between two victims, whose liars pass on what they hear. Gives what each did and
/// was told.
fn bridged(start: usize, written: &str) -> [Vec<Vec<u8>>; 2] {
    let (mut lines, mut scripts) = ([start, start + 1].map(Line::new), [vec![], vec![]]);
    for (side, action) in journey(written) {
        let (is_lost, action) = (action.starts_with('!'), action.trim_start_matches('!'));
        let first = match action.as_bytes() {
            &[verb] => step(verb, [6]),
            _ => action_step(b'a', action),
        };
        let mut waiting = std::collections::VecDeque::from([(side, first)]);
        while let Some((side, next)) = waiting.pop_front() {
            let mut heard = lines[side].step(next[0], &next[1..]);
            heard.retain(|_| !is_lost);
            waiting
                .extend(heard.iter().map(|content| (1 - side, step(b'c', template_of(content)))));
            scripts[side].push(next);
        }
    }
    scripts
}

/// Every kind of frame, to someone who shares the service that the request names.
fn http() -> (String, Vec<u8>) {
    let text = |it: &str| [&(it.len() as u32).to_be_bytes(), it.as_bytes()].concat();
    let (one, number) = (1u32.to_be_bytes().to_vec(), |it: u64| it.to_be_bytes().to_vec());
    let headers = [one.clone(), text("accept"), text("*/*")].concat();
    let times = [NOW.as_millis() + 30_000, 30_000].map(number).concat();
    let parts = [
        vec![],
        [number(0), one.clone(), text("a"), vec![0; 8]].concat(),
        [times, ["a", "GET", "/b%20c?d"].map(text).concat(), headers.clone(), vec![0]].concat(),
        [200u32.to_be_bytes().to_vec(), headers].concat(),
        [number(0), vec![1], text("body")].concat(),
        number(1 << 20),
        vec![4],
    ];
    let mut steps = vec![action_step(b'a', "share:0:a"), action_step(b'a', "approve")];
    steps.extend((0..).zip(parts).map(|(kind, rest)| {
        step(b'c', template_of([vec![0x10], one.clone(), number(7), vec![kind], rest].concat()))
    }));
    steps.extend([step(b'r', []), step(b'w', [12])]);
    let (name, input) = seed("http", &steps);
    (name, step(0, input))
}

/// An offer of new keys, and an answer to the victim's.
fn rollover() -> (String, Vec<u8>) {
    let liar = Line::new(0).liar;
    let with = |rider| {
        step(
            b'f',
            liar.head_with(&Extras { rider: Some(rider), ..Default::default() }, &Payload::Ack),
        )
    };
    let (offer, answer) = (with(Rider::Offer(&[0; 1216])), with(Rider::Answer(&[9; 1120])));
    let send = action_step(b'a', "send:0:hi");
    let (name, input) = seed("rollover", &[step(b'w', [14]), send, answer, offer]);
    (name, step(0, input))
}

/// Bob's list of the approvers that he keeps.
fn approvers() -> (String, Vec<u8>) {
    let header = r#"{"alg":"EdDSA","typ":"handfast-approvers+jws"}"#;
    let list = format!(r#"{{"iss":"{}","keep":["{}"],"number":7}}"#, BOB.root, "ab".repeat(32));
    let content = [&[13][..], format!("%%(%%({header}\n{list}%%1%%)").as_bytes()].concat();
    let (name, input) = seed("approvers", &[step(b'c', content)]);
    (name, step(0, input))
}

/// What the journeys never come to say about an agreement: `More`, `Lacks` and `Proof`.
fn answers() -> (String, Vec<u8>) {
    let mut steps = ["propose", "approve"].map(|action| action_step(b'a', action)).to_vec();
    let mut line = Line::new(0);
    steps.iter().for_each(|it| drop(line.step(it[0], &it[1..])));
    let context = format!("%%({}%%)", line.victim.agent.agreements()[0].context);
    let header = r#"{"alg":"EdDSA","typ":"handfast-confirmation+jws"}"#;
    let claims = format!(r#"{{"at":1,"iss":"{}","tree":"{}"}}"#, BOB.root, "ab".repeat(32));
    let confirmation = format!("%%(%%({header}\n{claims}%%1%%)");
    let version = 1u64.to_be_bytes();
    let proof = [&version[..], BOB.root.as_bytes(), &[7; 32], confirmation.as_bytes(), &[0; 4]];
    for (kind, rest) in [(3, vec![]), (5, version.into()), (6, proof.concat())] {
        steps.push(step(b'c', [&[4, kind], context.as_bytes(), &rest].concat()));
    }
    let (name, input) = seed("answers", &steps);
    (name, step(0, input))
}

fn frames() -> (String, Vec<u8>) {
    let mut line = Line::new(0);
    let send = action_step(b'a', "send:0:hi");
    line.step(send[0], &send[1..]);
    line.liar.received = Position::default();
    let liar = &mut line.liar;
    let [first, second] = [[0; 20], [3; 20]].map(|content| step(b'f', liar.next_frame(&content)));
    let frame = |payload| step(b'f', liar.head(&payload));
    let far = Position { count: 9, link: [9; 8] };
    let withdrawal =
        handfast::consent::sign_withdrawal(NOW, &BOB.leaf.chain, &BOB.leaf.key, "a", 1);
    let close = liar.head(&Payload::Close { withdrawals: vec![withdrawal.unwrap()] });
    let mut steps =
        vec![send, step(b'e', [0, 0, 40, 1, 7]), second, step(b'r', []), first, step(b'w', [8])];
    steps.push(frame(Payload::Report { sent: 1, round: 0 }));
    steps.push(frame(Payload::Probe { base: far, sent: 12, round: 0 }));
    liar.received = far;
    steps.extend([step(b'f', liar.head(&Payload::Ack)), step(b'f', template_of(close))]);
    let (name, input) = seed("frames", &steps);
    (name, step(0, input))
}
