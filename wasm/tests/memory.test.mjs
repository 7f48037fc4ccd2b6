// What the module's memory holds, and what happens when it traps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import * as handfast from "handfast/slim";

import { bonded, makeAgent, randomKey, settle } from "./support/people.mjs";

let memory;
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    memory = instance.exports.memory;
    return instance;
  },
});
const holds = (bytes) => Buffer.from(memory.buffer).includes(bytes);

test("handfast/slim must be started first", () => {
  assert.throws(() => handfast.publicKey(randomKey()), { message: /call init or initSync first/ });
  handfast.initSync(readFileSync(new URL("../dist/handfast.wasm", import.meta.url)));
  assert.match(handfast.publicKey(randomKey()), /^[0-9a-f]{64}$/);
});

test("a snapshot that is resumed twice shares no secret, nonce or id", () => {
  const [alice, bob] = bonded(handfast);
  const snapshot = new Uint8Array(memory.buffer).slice();
  const [one, other] = [0, 1].map(() => {
    new Uint8Array(memory.buffer).set(snapshot);
    const id = alice.send(bob.root(), new Uint8Array(8));
    const nonce = alice.flush().packets[0].bytes.subarray(2, 14);
    return [id, nonce, String(alice.offerCode({ channel: 1 })), alice.createInvite().id];
  });
  one.forEach((value, index) => assert.notDeepEqual(value, other[index]));
});

test("100,000 messages in one synchronous loop leave memory flat", () => {
  const [alice, bob] = bonded(handfast);
  const [peer, body] = [bob.root(), new Uint8Array(256)];
  const exchange = (count) => {
    let received = 0;
    for (let sent = 0; sent < count; sent++) {
      alice.send(peer, body);
      received += settle(alice, bob).filter(({ type }) => type === "message").length;
    }
    assert.equal(received, count);
    return memory.buffer.byteLength;
  };
  // Past the first rekey, at 65,536 envelopes, which may take one more page for good.
  const warm = exchange(70_000);
  assert.equal(exchange(100_000), warm);
});

test("results are copies, which outlive the memory's growth", () => {
  const [alice, bob] = bonded(handfast);
  const bodies = [2 ** 10, 2 ** 20].map((size) =>
    new Uint8Array(size).map((_, index) => index % 251),
  );
  const received = bodies.flatMap((body) => {
    alice.send(bob.root(), body);
    return settle(alice, bob).filter(({ type }) => type === "message");
  });
  handfast.digest(new Uint8Array(memory.buffer.byteLength));
  assert.deepEqual(
    received.map(({ body }) => body.bytes),
    bodies,
  );
});

test("keys are gone after a call, a refused call and close", () => {
  const [key, storeKey, seed] = [randomKey(), randomKey(), randomKey()];
  handfast.publicKey(key);
  assert.equal(holds(key), false);
  assert.throws(() => new handfast.Wallet(key, 7), { code: "invalid_argument" });
  assert.equal(holds(key), false);

  const agent = makeAgent(handfast, "alice", { leafKey: key, storeKey, seed });
  agent.confirm(agent.prepare().revision);
  assert.equal(holds(key), true);
  agent.close();
  assert.deepEqual([key, storeKey, seed].map(holds), [false, false, false]);
});

test("a message is gone once it is delivered and both agents are closed", () => {
  const [[alice, bob], body] = [bonded(handfast), randomKey()];
  alice.send(bob.root(), body);
  assert.equal(holds(body), true);
  settle(alice, bob);
  alice.close();
  bob.close();
  assert.equal(holds(body), false);
});

test("an object that is never closed is wiped when it is collected", async () => {
  setFlagsFromString("--expose-gc");
  const key = randomKey();
  (() => new handfast.Wallet(key, "Alice"))();
  assert.equal(holds(key), true);
  for (let tries = 0; tries < 100 && holds(key); tries++) {
    runInNewContext("gc()");
    await setImmediate();
  }
  assert.equal(holds(key), false);
});

test("after a trap every object is dead, and a stored agent loads again", () => {
  const storeKey = randomKey();
  const agent = makeAgent(handfast, "alice", { storeKey });
  const [root, { changes }, dead] = [agent.root(), agent.prepare(), memory];

  // The test breaks its own copy, since no input should be able to.
  new Uint8Array(dead.buffer).fill(0xff);
  assert.throws(
    () => agent.root(),
    (error) => {
      assert.deepEqual([error.code, error.remedy], ["internal", "check_store"]);
      return error.cause instanceof WebAssembly.RuntimeError;
    },
  );
  assert.ok(new Uint8Array(dead.buffer).every((byte) => byte === 0));

  const loaded = handfast.Agent.load(storeKey, changes);
  assert.throws(() => agent.root(), { code: "internal" });
  agent.close();
  assert.equal(loaded.root(), root);
});
