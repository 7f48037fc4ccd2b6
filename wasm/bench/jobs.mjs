// The jobs of core/bench, through the package, in Node or in a browser.
// Each gives a step, which does the job once and checks the result.

import { bonded, makeAgent, randomKey, settle } from "../tests/support/people.mjs";
import { check, hasSameEnds } from "./timing.mjs";

const MINUTE = 60_000;
const PIECE = 1 << 18;

export const text = (bytes) => new TextDecoder().decode(bytes);

export function stream(api, size, { durable = false } = {}) {
  const release = durable ? commit : (agent) => agent.flush();
  const [alice, bob] = ["alice", "bob"].map((name) =>
    makeAgent(api, name, { storeKey: durable ? randomKey() : null }),
  );
  bob.enterCode(alice.offerCode());
  settle(alice, bob, release);
  const [peer, body] = [bob.root(), new Uint8Array(size).fill(97)];
  return () => {
    body[size - 1] = ++body[0];
    alice.send(peer, body);
    for (const packet of release(alice).packets) bob.receive(packet.bytes);
    const { packets, events } = release(bob);
    check(events.length === 1 && hasSameEnds(events[0].event.body.bytes, body));
    for (const acknowledgement of packets) alice.receive(acknowledgement.bytes);
  };
}

/** Seals a batch, and writes it nowhere. */
function commit(agent, batch = agent.prepare()) {
  if (batch === null) return { packets: [], events: [], prompts: [] };
  const output = agent.confirm(batch.revision);
  for (const { id } of output.events) agent.markHandled(id);
  return output;
}

export function rekey(api) {
  const [alice, bob] = bonded(api);
  const [peer, body, at] = [bob.root(), new Uint8Array(5), { now: Date.now() }];
  const forward = (from, to) => {
    const { packets } = from.flush();
    for (const { bytes } of packets) to.receive(bytes, at);
    return packets.reduce((sum, { bytes }) => sum + bytes.length, 0);
  };
  return () => {
    at.now += 10 * MINUTE;
    alice.send(peer, body, at);
    let replied = 0;
    while (forward(alice, bob) > 0) replied += forward(bob, alice);
    check(replied > 1120);
  };
}

export function pairing(api) {
  const pairs = Array.from({ length: 64 }, () => [makeAgent(api, "alice"), makeAgent(api, "bob")]);
  let turn = 0;
  return () => {
    const [alice, bob] = pairs[turn++ % pairs.length];
    bob.enterCode(alice.offerCode());
    check(settle(alice, bob).filter(({ type }) => type === "bonded").length === 2);
  };
}

export function load(api, bonds, [key, ...fields]) {
  const records = Array.from({ length: fields.length / 2 }, (_, index) => ({
    key: text(fields[2 * index]),
    value: fields[2 * index + 1],
  }));
  return () => {
    const agent = api.Agent.load(key, records);
    return () => {
      check(agent.contacts().length === bonds);
      agent.close();
    };
  };
}

export function grant(api, fields, { warm }) {
  const [start, principal, keySet, revocations, ...rest] = fields.map(text);
  const at = { now: Number(start) + 2 * MINUTE };
  let [verifier, turn] = [null, 0];
  return () => {
    // A verifier finds each grant new, and accepts each proof, only once.
    const next = (3 * turn++) % rest.length;
    if (next === 0) {
      verifier?.close();
      verifier = new api.GrantVerifier(principal, keySet, revocations, { now: Number(start) });
    }
    const headers = [
      { name: "Authorization", value: rest[next + 1] },
      { name: "DPoP", value: rest[next + 2] },
    ];
    const request = { method: "GET", url: "https://api.example/docs/plan", headers };
    const found = warm
      ? verifier.authorize(request, "read", "docs/plan", at).grant
      : verifier.verify(rest[next], at);
    check(found.links.length === 3);
  };
}

export function chain(api) {
  const agent = makeAgent(api, "alice");
  const [pem, root] = [agent.chain(), agent.root()];
  const certificates = api.readCertificates(new TextEncoder().encode(pem));
  return () => check(api.verifyChain(certificates, { root }) === pem);
}

export function consent(api, fields) {
  const [record, ...roots] = fields.map(text);
  return () =>
    check(api.verifyConsent(record, { roots, context: "bench" }).approvers.length === roots.length);
}

export function auditCommit(api) {
  const agent = makeAgent(api, "alice", { storeKey: randomKey() });
  return () => {
    agent.decline(agent.setPolicy({ acceptRequests: true }));
    const batch = agent.prepare();
    check(batch.changes.some(({ key }) => key.startsWith("log/")));
    commit(agent, batch);
  };
}

export function auditVerify(api, [root, log]) {
  return () => {
    const verifier = new api.AuditVerifier(text(root), { allowUnsigned: true });
    verifier.push(log);
    check(verifier.finish().head.count === 1000);
    verifier.close();
  };
}

export function artifact(api, size) {
  const content = new Uint8Array(size).map((_, index) => index % 251);
  return () => {
    const [writer, sealed] = [new api.ArtifactWriter(), []];
    for (let at = 0; at < size; at += PIECE)
      sealed.push(writer.push(content.subarray(at, at + PIECE)));
    sealed.push(writer.finish());
    const reader = writer.reader();
    let done = 0;
    const take = (piece) =>
      check(hasSameEnds(piece, content.subarray(done, (done += piece.length))));
    for (const piece of sealed) take(reader.push(piece));
    take(reader.finish());
    check(done === size);
    reader.close();
    writer.close();
  };
}

export function negotiation(api, [offer, counter]) {
  const [alice, bob] = bonded(api);
  const texts = { goal: "goal", criteria: "criteria", discretion: "discretion" };
  const demand = { rootRequired: false, least: "host" };
  const brief = { ...texts, turns: 2, deadline: Date.now() + 60 * MINUTE, ...demand };
  return () => {
    const id = alice.openNegotiation(bob.root(), brief);
    settle(alice, bob);
    alice.makeProposal(id, offer);
    settle(alice, bob);
    const version = bob.makeProposal(id, counter);
    settle(alice, bob);
    alice.acceptProposal(id, version);
    settle(alice, bob);
    check(alice.negotiation(id).state === "agreed");
  };
}

export function task(api, [input]) {
  const [alice, bob] = bonded(api);
  const [requester, worker, deadline] = [alice.root(), bob.root(), Date.now() + 60 * MINUTE];
  const scope = { capabilities: ["read", "write"], resources: ["docs"] };
  const issued = bob.issueGrant({ holder: { type: "contact", peer: requester }, scope });
  settle(alice, bob);
  const held = alice.grant(issued).grant;
  const result = { outcome: "succeeded", artifacts: [], usage: {}, isolation: "sandbox" };
  let count = 0;
  return () => {
    const id = String(++count).padStart(32, "0");
    alice.requestTask(worker, held, { ...scope, id, deadline }, input);
    settle(alice, bob);
    alice.confirmTask(id, 1, held);
    settle(alice, bob);
    bob.finishTask(requester, id, result);
    settle(alice, bob);
    check(alice.task(requester, id).state === "finished");
  };
}
