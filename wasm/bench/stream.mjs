// The job `stream`: one message sent, carried and opened, in Node or in a browser.
// A contender takes a size, and gives a function that exchanges and checks so many messages.

import { bonded } from "../tests/support/people.mjs";

const SIZES = [64, 1024, 16384, 61440];
const ROUNDS = 150;
const ROUND_MS = 10;

/** Rows of size, our nanoseconds, and the fastest peer's name and nanoseconds. */
export async function compare(api, peers) {
  const rows = [];
  for (const size of SIZES) {
    const contenders = [["ours", handfast(api)], ...Object.entries(peers)];
    const runs = [];
    for (const [name, start] of contenders)
      runs.push({ name, exchange: await start(size), best: Infinity, count: 8 });
    // Taking turns gives each the same share of a busy machine.
    for (let round = 0; round < ROUNDS; round++) for (const run of runs) await time(run);
    const [ours, ...others] = runs;
    const [peer] = others.sort((a, b) => a.best - b.best);
    rows.push([size, Math.round(ours.best), peer.name, Math.round(peer.best)]);
  }
  return rows;
}

export async function compareInBrowser(api) {
  const folder = "/bench/node_modules/@matrix-org/olm/";
  await new Promise((onload, onerror) => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { src: `${folder}olm.js`, onload, onerror }));
  });
  await globalThis.Olm.init({ locateFile: (name) => folder + name });
  return compare(api, { "@matrix-org/olm": olm(globalThis.Olm) });
}

async function time(run) {
  const start = performance.now();
  await run.exchange(run.count);
  const elapsed = performance.now() - start;
  // A browser's clock is too coarse for a short round.
  if (elapsed < ROUND_MS) run.count *= 2;
  else run.best = Math.min(run.best, (elapsed * 1e6) / run.count);
}

function handfast(api) {
  return (size) => {
    const [alice, bob] = bonded(api);
    const [peer, body] = [bob.root(), new Uint8Array(size).fill(97)];
    return (count) => {
      let received = 0;
      for (let sent = 0; sent < count; sent++) {
        body[0] = body[size - 1] = sent;
        alice.send(peer, body);
        for (const packet of alice.flush().packets) bob.receive(packet.bytes);
        const { packets, events } = bob.flush();
        for (const { event } of events) {
          if (event.type === "message" && hasSameEnds(event.body.bytes, body)) received += 1;
        }
        for (const acknowledgement of packets) alice.receive(acknowledgement.bytes);
      }
      check(received === count);
    };
  };
}

export function olm(Olm) {
  return (size) => {
    const [alice, bob] = [new Olm.Account(), new Olm.Account()];
    const [outbound, inbound] = [new Olm.Session(), new Olm.Session()];
    alice.create();
    bob.create();
    bob.generate_one_time_keys(1);
    const [oneTimeKey] = Object.values(JSON.parse(bob.one_time_keys()).curve25519);
    outbound.create_outbound(alice, JSON.parse(bob.identity_keys()).curve25519, oneTimeKey);
    const first = outbound.encrypt("hello");
    inbound.create_inbound(bob, first.body);
    inbound.decrypt(first.type, first.body);
    // Until it has a reply, the sender repeats the keys of its first message.
    const reply = inbound.encrypt("hello");
    outbound.decrypt(reply.type, reply.body);

    const text = "a".repeat(size);
    return (count) => {
      for (let sent = 0; sent < count; sent++) {
        const { type, body } = outbound.encrypt(text);
        check(hasSameEnds(inbound.decrypt(type, body), text));
      }
    };
  };
}

/** Each contender authenticates the whole body. Comparing it all in JavaScript would cost more. */
export function hasSameEnds(received, sent) {
  return (
    received.length === sent.length && received[0] === sent[0] && received.at(-1) === sent.at(-1)
  );
}

export function check(holds) {
  if (!holds) throw new Error("a message did not arrive as it was sent");
}
