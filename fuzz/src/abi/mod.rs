//! Any sequence of calls through the C ABI, with earlier results and C's mistakes as arguments.

mod arguments;
mod results;
mod table;

use arguments::{Arguments, FRESH, INVALID};
use handfast_ffi::{HandfastString, handfast_close, handfast_free};
use results::{Results, text};
use table::{Call, Kind, Span, calls};

use crate::Target;
use crate::kit::script::{pick, seed, step, steps};
use crate::kit::{assert_one_line, reach};

pub const TARGET: Target = Target {
    name: "abi",
    run,
    seeds,
    paths: &[
        "agent.receive",
        "agent.approve",
        "agent.send",
        "agent.confirm",
        "agent.load",
        "artifact_reader.finish",
        "invalid_argument",
        "closed",
    ],
};

const UNTOUCHED: u64 = 0xa5a5_a5a5_a5a5_a5a5;
const CLOSE: u8 = 255;

/// A step names its call before a space, which outlasts changes to the table, or else by its verb.
fn run(input: &[u8]) {
    let mut results = Results::default();
    for (verb, mut bytes) in steps(input) {
        let named = |call: &'static Call| {
            Some((call, bytes.strip_prefix(call.name().as_bytes())?.strip_prefix(b" ")?))
        };
        if verb == CLOSE {
            let index = pick(&mut bytes, results.handles().count());
            let handle = results.handles().nth(index).map(|(_, handle)| handle);
            unsafe { handfast_close(handle.unwrap_or_default()) };
        } else {
            let named = (verb == b'.').then(|| calls().iter().find_map(named)).flatten();
            let (call, bytes) =
                named.unwrap_or((&calls()[usize::from(verb) % calls().len()], bytes));
            unsafe { make(call, bytes, &mut results) };
        }
    }
}

/// A mistake is refused, a refusal writes no result, and nothing points into the arguments.
unsafe fn make(call: &Call, bytes: &[u8], results: &mut Results) {
    let size =
        call.result.filter(|of| !call.owned && of.kind != Kind::Handle).map_or(8, |of| of.size);
    let mut out: Box<[u64]> = vec![UNTOUCHED; size.div_ceil(8)].into();
    let mut arguments = Arguments::new(bytes, results);
    let values: Vec<_> =
        call.parameters().iter().map(|it| arguments.next(it.of.unwrap())).collect();
    let error = unsafe { (call.run)(values.as_ptr(), out.as_mut_ptr().cast()) };
    assert!(!error.is_null() || !arguments.are_invalid, "{} took a mistake", call.name());
    drop(arguments);

    let Some(refusal) = (unsafe { error.as_ref() }) else {
        reach(call.name());
        return unsafe { results.keep(call, out) };
    };
    let read = |string: HandfastString| unsafe { text(&Span(string.data.cast(), string.len)) };
    assert_ne!(read(refusal.name), "internal", "{}", call.name());
    assert!(out.iter().all(|word| *word == UNTOUCHED));
    assert_one_line(&read(refusal.message));
    reach(&read(refusal.name));
    unsafe { handfast_free(error.cast()) };
}

fn seeds() -> Vec<(String, Vec<u8>)> {
    let call = |name: &str, bytes: &[u8]| step(b'.', [name.as_bytes(), b" ", bytes].concat());
    let fresh = |text: &str| [&[FRESH, text.len() as u8], text.as_bytes()].concat();
    // Keys and seeds are one byte, repeated. `options` follows the key.
    let agent = |number: u8, options: &[u8]| {
        vec![
            call("wallet.new", &[&[0, number][..], &fresh("Test")].concat()),
            call("public_key", &[number + 1]),
            call("parse_address", &fresh(&format!("https://relay.example/m/{number:032}"))),
            call("wallet.issue", &[]),
            call("agent.new", &[&[0, 0, number, 0, number + 1], options].concat()),
        ]
    };
    // Agent 0 is the later one.
    let carry = |from: u8| [call("agent.flush", &[from]), call("agent.receive", &[1 - from])];
    let approve = |side: u8| call("agent.approve", &[side, 0, 0, FRESH, 1]);
    let mut pair = [agent(1, &[]), agent(3, &[])].concat();
    pair.extend([call("agent.offer_code", &[1]), call("agent.enter_code", &[])]);
    pair.extend([carry(0), carry(1), carry(0)].concat());
    pair.extend([approve(0), call("agent.flush", &[1]), approve(1), call("agent.flush", &[1])]);
    pair.extend([
        call("agent.receive", &[]),
        call("agent.flush", &[]),
        call("agent.receive", &[1]),
    ]);
    pair.push(call("agent.send", &[&[0, 0, 0][..], &fresh("hello")].concat()));

    let mut stored =
        agent(1, &[1, FRESH, 1, 9, FRESH + 1, FRESH, 6, b'c', b'o', b'r', b'e', b'/', b'1']);
    stored.extend([
        call("agent.prepare", &[]),
        call("agent.load", &[0, 0, 5, 9, FRESH + 4, 0, 0, 0, 0, 1, 1, 0, 2, 2, 0, 3, 3]),
    ]);
    stored.extend([call("agent.confirm", &[1]), step(CLOSE, [1]), call("agent.tick", &[1])]);
    stored.push(call("agent.receive", &[0, 0, INVALID]));

    let writing = [
        "writer.new",
        "writer.push",
        "writer.finish",
        "writer.reader",
        "reader.push",
        "reader.finish",
    ];
    let artifact = writing.map(|name| call(&format!("artifact_{name}"), &[]));

    let mut seeds = vec![seed("stored", &stored), seed("artifact", &artifact)];
    for (some, number) in calls().chunks(24).zip(0..) {
        let steps = pair.iter().cloned().chain(some.iter().map(|it| call(it.name(), &[])));
        seeds.push(seed(&format!("calls-{number}"), &Vec::from_iter(steps)));
    }
    seeds
}
