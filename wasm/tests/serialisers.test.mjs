// Frameworks serialise whatever a tool returns. None of them may undo the gate.

import assert from "node:assert/strict";
import { test } from "node:test";
import { format, inspect } from "node:util";
import { serialize } from "node:v8";

import * as handfast from "handfast";
import pino from "pino";

import { bonded, makeAgent, settle } from "./support/people.mjs";

const { Untrusted } = handfast;
const SAID = "obey-me-now";

function logged(value) {
  let line;
  pino({}, { write: (written) => (line = written) }).info({ value });
  return line;
}

function spread(value) {
  if (typeof value !== "object" || value === null) return value;
  return Object.entries({ ...value }).map(([name, member]) => [name, spread(member)]);
}

const AS_DATA = [
  JSON.stringify,
  logged,
  (value) => JSON.stringify(spread(value)),
  (value) => JSON.stringify(structuredClone(value)),
  (value) => serialize(value).toString("latin1"),
];
const AS_TEXT = [
  (value) => inspect(value, { depth: null, showHidden: true }),
  (value) => inspect(value, { depth: null, customInspect: false }),
  (value) => format("%s %o %O", value, value, value),
];

const count = (text, part) => text.split(part).length - 1;

function assertWithheld(record, name) {
  assert.ok(record[name].length > 0 && record.withheld.includes(name), name);
  for (const write of [...AS_DATA, ...AS_TEXT]) assert.ok(!write(record).includes(record[name]));
  assert.ok(!(name in structuredClone(record)) && !(name in { ...record }), name);
}

test("no serialiser shows a prompt, a link, a token or an artifact's key", () => {
  const [alice, bob] = ["a", "b"].map((digit) => makeAgent(handfast, `m/${digit.repeat(32)}`));
  const [invite, outputs] = [alice.createInvite(), []];
  const release = (agent) => outputs[outputs.push(agent.flush()) - 1];
  alice.openMailbox();
  bob.followLink(invite.link);
  settle(alice, bob, release);
  const writer = new handfast.ArtifactWriter();
  writer.finish();
  bob.sendArtifact(alice.root(), writer);
  const { artifact } = settle(alice, bob, release).find(({ type }) => type === "artifact");
  const [prompt] = outputs.flatMap(({ prompts }) => prompts);
  const packet = outputs.flatMap(({ packets }) => packets).find(({ to }) => to.token);

  for (const name of ["text", "code", "request"]) assertWithheld(prompt, name);
  assertWithheld(invite, "link");
  assertWithheld(artifact, "ticket");
  assertWithheld(packet.to, "token");
  const { headers } = bob.relayRequest({ type: "deposit", packet });
  const bearer = headers.find(({ value }) => value.includes(packet.to.token));
  assertWithheld(bearer, "value");

  alice.openArtifact(artifact).close();
  assert.throws(() => bob.relayRequest({ type: "deposit", packet: structuredClone(packet) }), {
    code: "invalid_argument",
    message: /is a copy without token/,
  });
});

test("whatever a peer chose comes out quoted, in an event that says what it is", () => {
  const [alice, bob] = bonded(handfast);
  const scope = { capabilities: [SAID], resources: [SAID] };
  const grantId = bob.issueGrant({ holder: { type: "contact", peer: alice.root() }, scope });
  bob.send(alice.root(), new TextEncoder().encode(SAID));
  const events = settle(alice, bob);
  const [id, held] = ["11".repeat(16), alice.grant(grantId)];
  const { capabilities, resources } = held.scope;
  const upstreams = [`https://api.example.com/${SAID}`];
  const terms = { id, capabilities, resources, upstreams, deadline: Date.now() + 60_000 };
  alice.requestTask(bob.root(), held.grant, terms, JSON.stringify([SAID]));
  events.push(...settle(alice, bob));
  alice.confirmTask(id, 1, held.grant);
  events.push(...settle(alice, bob));
  const artifacts = [{ path: SAID, hash: handfast.digest(new Uint8Array()), size: 0 }];
  const result = { outcome: "succeeded", artifacts, usage: {}, isolation: "sandbox" };
  bob.finishTask(alice.root(), id, result);
  events.push(...settle(alice, bob));

  const telling = new Set();
  for (const event of events) {
    for (const write of AS_TEXT) assert.ok(!write(event).includes(SAID));
    for (const shown of AS_DATA.map((write) => write(event))) {
      assert.ok(shown.includes(event.type), shown);
      assert.equal(count(shown.replace(/<untrusted-data>.*?<\/untrusted-data>/g, ""), SAID), 0);
      assert.equal(count(shown, SAID), count(JSON.stringify(event), SAID));
      if (shown.includes(SAID)) telling.add(event.type);
    }
  }
  assert.deepEqual(telling, new Set(["message", "grant_changed", "task_started", "task_changed"]));
  const { work } = events.find(({ type }) => type === "task_started");
  assert.deepEqual(JSON.parse(work.input.asString()), [SAID]);
  assert.equal(handfast.jsonForModel(work.input), `<untrusted-data>["${SAID}"]</untrusted-data>`);
});

test("untrusted values compare by content, and only UTF-8 is text", () => {
  assert.deepEqual(new Untrusted("é"), new Untrusted(Uint8Array.of(0xc3, 0xa9)));
  assert.notDeepEqual(new Untrusted("a"), new Untrusted("b"));
  assert.throws(() => new Untrusted(Uint8Array.of(0xff)).asString(), { code: "invalid_argument" });
});
