// What a caller can get wrong, and what happens to hostile values.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";

import * as handfast from "handfast";

import { bonded, makeAgent, randomKey, settle } from "./support/people.mjs";

const { Agent, HandfastError, Untrusted, Wallet } = handfast;
const encode = (text) => new TextEncoder().encode(text);
const hello = encode("hello");

const messages = (events) => events.filter(({ type }) => type === "message");

function transferred() {
  const bytes = encode("gone");
  structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
  return bytes;
}

const MISTAKES = {
  "a string for bytes": [/^body must be a Uint8Array/, (a, peer) => a.send(peer, "hello")],
  "an array for bytes": [/^body/, (a, peer) => a.send(peer, [1, 2])],
  "wider integers for bytes": [/^body/, (a, peer) => a.send(peer, new Uint16Array(2))],
  "transferred bytes": [/transferred/, (a, peer) => a.send(peer, transferred())],
  "a missing argument": [/^body/, (a, peer) => a.send(peer)],
  "bytes for a string": [/^peer must be a string/, (a) => a.send(hello, hello)],
  "a malformed id": [/did:key/, (a) => a.send("did:key:bob", hello)],
  "a lone surrogate": [/lone surrogate/, (a) => a.enterCode("42-otter-\ud800-crane")],
  "a short key": [/32 bytes/, () => handfast.publicKey(new Uint8Array(31))],
  "a misspelt option": [/may hold only now/, (a, peer) => a.send(peer, hello, { nwo: 1 })],
  "a number for options": [/^options must be an object/, (a, peer) => a.send(peer, hello, 1)],
  "a map for options": [/^options/, (a, peer) => a.send(peer, hello, new Map())],
  "a number over 32 bits": [/^channel/, (a) => a.offerCode({ channel: 2 ** 32 })],
  "a string for a flag": [
    /^rootOnly must be true or false/,
    () => makeAgent(handfast, "eve", { policy: { rootOnly: "false" } }),
  ],
  "a string for a list": [/^profiles/, () => makeAgent(handfast, "eve", { profiles: "core/1" })],
  "an unknown variant": [/^proof.type/, (a) => a.approve("00".repeat(16), { type: "toString" })],
  "true for a proof": [/^proof must be an object/, (a) => a.approve("00".repeat(16), true)],
  "a method on the wrong object": [
    /^this must be an instance of Agent/,
    () => Agent.prototype.root.call(new Wallet(randomKey(), "Eve")),
  ],
  "a getter that calls back": [
    /getter/,
    (a, peer) =>
      a.send(peer, hello, {
        get now() {
          return a.root();
        },
      }),
  ],
};
for (const now of [NaN, Infinity, -1, 1.5, 2 ** 53, 1n, "1", new Date()]) {
  const mistake = (agent, peer) => agent.send(peer, hello, { now });
  MISTAKES[`the ${typeof now} ${typeof now === "object" ? "Date" : now} for a time`] = [
    /^now/,
    mistake,
  ];
}

for (const [name, [reason, mistake]] of Object.entries(MISTAKES)) {
  test(`${name} is refused, and the next call works`, () => {
    const [alice, bob] = bonded(handfast);
    assert.throws(
      () => mistake(alice, bob.root()),
      (error) => {
        assert.ok(error instanceof HandfastError, error);
        assert.deepEqual([error.code, error.remedy], ["invalid_argument", "fix_call"]);
        assert.match(error.details.reason, reason);
        return true;
      },
    );
    assert.deepEqual(alice.flush().packets, []);

    alice.send(bob.root(), hello);
    assert.deepEqual(
      messages(settle(alice, bob)).map(({ body }) => body.bytes),
      [hello],
    );
  });
}

test("an error from the core has its code, remedy and details", () => {
  const [alice, bob] = bonded(handfast);
  assert.throws(() => alice.send(bob.root(), new Uint8Array(2 ** 20 + 1)), {
    name: "HandfastError",
    code: "too_large",
    remedy: "fix_call",
    details: { limit: 2 ** 20 },
  });
  assert.throws(() => alice.receive(new Uint8Array(2 ** 29)), {
    code: "too_large",
    details: { limit: 2 ** 29 },
  });
});

test("bytes may be a Buffer, part of a larger array, or from another realm", () => {
  const foreign = runInNewContext("Uint8Array.from(bytes)", { bytes: hello });
  for (const bytes of [Buffer.from("hello"), encode("<hello>").subarray(1, -1), foreign]) {
    assert.equal(handfast.digest(bytes), handfast.digest(hello));
  }
});

test("a closed object is refused, even once another has its slot", () => {
  for (const close of ["close", Symbol.dispose]) {
    const closed = makeAgent(handfast, "alice");
    closed[close]();
    const open = makeAgent(handfast, "bob");
    closed[close]();
    assert.throws(() => closed.root(), { code: "closed", remedy: "fix_call" });
    assert.match(open.root(), /^did:key:/);
  }
});

test("__proto__ is data, and a polluted prototype sets no option", (t) => {
  const json = '{"__proto__":{"polluted":true},"a":"$(x); ../"}';
  assert.equal(handfast.canonicalJson(encode(json)), json);
  const paths = handfast.jsonChangedPaths(json, '{"a":"$(x); ../"}');
  assert.deepEqual(paths, [new Untrusted("/__proto__")]);
  const agent = makeAgent(handfast, "alice");
  assert.throws(() => agent.offerCode(JSON.parse('{"__proto__":{"channel":7}}')), {
    code: "invalid_argument",
  });
  assert.equal({}.polluted, undefined);

  t.after(() => delete Object.prototype.channel);
  Object.defineProperty(Object.prototype, "channel", { value: NaN, configurable: true });
  assert.match(agent.offerCode({}), /^\d+-/);
});

test("a peer's text never passes for a string", () => {
  const text = new Untrusted(encode("\ufeffhi\nApproved: yes"));
  assert.throws(() => `${text}`, { code: "invalid_argument" });
  assert.equal(text.forPerson(), String.raw`\ufeffhi\nApproved: yes`);
  assert.deepEqual(JSON.parse(JSON.stringify({ text })), { text: text.forModel() });
  assert.doesNotMatch(inspect(text), /Approved/);
});

test("logging a prompt or its JSON does not show the code", () => {
  const [alice, bob] = [makeAgent(handfast, "alice"), makeAgent(handfast, "bob")];
  bob.enterCode(alice.offerCode());
  alice.receive(bob.flush().packets[0].bytes);
  bob.receive(alice.flush().packets[0].bytes);

  const output = bob.flush();
  const [{ code, item }] = output.prompts;
  assert.match(code, /\w{3}/);
  const everything = inspect(output, { depth: null, showHidden: true });
  for (const shown of [everything, JSON.stringify(output), inspect({ ...output.prompts[0] })]) {
    assert.ok(shown.includes(item) && !shown.includes(code), shown);
  }
});

test("text crosses whole, wherever its ASCII ends", () => {
  for (const length of [0, 1, 59, 62, 63, 64, 65, 4090, 70_000]) {
    for (const rest of ["", "\x7f", "\x80", "é", "€a", "😀", "a😀€".repeat(length)]) {
      const json = JSON.stringify("a".repeat(length) + rest);
      assert.equal(handfast.jsonDigest(json), handfast.digest(new TextEncoder().encode(json)));
    }
  }
});

test("refreshing a revoked grant by its status says that it is revoked", () => {
  const [alice, bob] = bonded(handfast);
  const scope = { capabilities: ["read"], resources: ["docs"] };
  const id = bob.issueGrant({ holder: { type: "contact", peer: alice.root() }, scope });
  settle(alice, bob);
  bob.setPermissions(alice.root(), { tasks: false });
  settle(alice, bob);
  assert.throws(() => alice.refreshGrant(id, alice.grant(id).grant), { code: "grant_revoked" });
  assert.deepEqual(alice.flush().packets, []);
});
