// Moving, changing relay, recovering and restoring.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Agent } from "handfast";
import {
  handOver,
  keyApprover,
  recover,
  restore,
  takeOver,
  terminalApprover,
} from "handfast/client";
import { FileStore } from "handfast/stores/file";
import { alwaysApproves } from "handfast/testing";

import { eventually, take, World } from "./world.mjs";

async function talk(alice, bob) {
  for (const [from, to] of [
    [alice, bob],
    [bob, alice],
  ]) {
    const id = await from.contacts.get(to.root).send("hello");
    for await (const message of to.messages()) if (message.id === id) break;
  }
}

/** Answers with whatever `answer` is set to. */
function person(fill) {
  const it = { answer: true, asked: [] };
  const ask = (text) => (it.asked.push(text), it.answer);
  return Object.assign(it, { approver: keyApprover({ key: new Uint8Array(32).fill(fill), ask }) });
}

test("a move carries everything, and stops the old host", async (t) => {
  const [world, { approver, asked }] = [await World.withRelay(t), person(1)];
  const { alice, bob, toBob, toAlice } = await world.pair({ approver });
  await alice.agree("tea", [toBob]);
  await toBob.rename("My plumber");
  await toBob.sendFile(Uint8Array.of(7), { name: "menu" });
  const [{ file }] = await take(bob);
  await alice.close();
  await toAlice.send("waiting");
  // A leaf must start in a later second than the one that it replaces.
  await sleep(1000);
  const move = () => {
    const fetch = (request) => handOver({ home: world.path("Alice"), request });
    return world.connect("Alice", { home: world.path("new"), approver, fetch }, takeOver);
  };
  const moved = await move();
  const [id] = fs.readdirSync(world.path("Alice/parts"));
  const part = (home) => fs.readFileSync(world.path(`${home}/parts/${id}/0`));
  assert.deepEqual(part("new"), part("Alice"));
  assert.equal((await take(moved))[0].text, "waiting");
  assert.deepEqual(await file.read(), Uint8Array.of(7));
  await assert.rejects(move(), /reached this home/);
  assert.match(asked.at(-1), /^Take over.*My plumber/s);
  await assert.rejects(world.connect("Alice", { approver }), { code: "handed_over" });
  assert.equal(moved.agreements()[0].state, "agreed");
  await talk(moved, bob);
  const plumber = moved.contacts.get("my plumber");
  assert.ok(plumber.givenName === "My plumber" && plumber.lastHeard instanceof Date);
});

test("a change of relay that was declined is asked about again", async (t) => {
  const [world, his, local] = [await World.withRelay(t), person(2), { allowLocalAddresses: true }];
  const { url } = await world.startRelay({ name: "other" });
  const { alice, bob, toAlice } = await world.pair(local, { ...local, approver: his.approver });
  await assert.rejects(alice.changeRelay(`${url}/typo`), { code: "unknown_route" });
  his.answer = false;
  await alice.changeRelay(url);
  await eventually(() => /new address/.test(his.asked.at(-1)) && bob.questions().length === 0);
  assert.equal(toAlice.state, "moving");
  his.answer = true;
  await bob.askAgain();
  await talk(alice, bob);
});

test("a call that the person declines is an error", async (t) => {
  const [world, hers] = [await World.withRelay(t), person(1)];
  const { alice, toBob } = await world.pair({ approver: hers.approver });
  await alice.agree("tea", [toBob]);
  hers.answer = false;
  await assert.rejects(toBob.rename("Mum"), { code: "declined" });
  await assert.rejects(alice.deleteHistory(), { code: "declined" });
  assert.deepEqual([toBob.givenName, alice.agreements().length], [null, 1]);
});

test("a recovery ends the stolen copy, even if it is cut short", async (t) => {
  const world = await World.withRelay(t);
  const { alice, bob } = await world.pair();
  await alice.invite();
  await alice.close();
  fs.cpSync(world.path("Alice"), world.path("stolen"), { recursive: true });
  const [key, stolenKey] = ["Alice", "stolen"].map((home) => world.path(home, "store.key"));
  const safe = await world.connect("Alice", {}, recover);
  assert.deepEqual(safe.pairings(), []);
  assert.notDeepEqual(fs.readFileSync(key), fs.readFileSync(stolenKey));
  await safe.close();

  fs.renameSync(key, world.path("Alice/next-keys/late"));
  fs.writeFileSync(world.path("Alice/next-keys/another's"), new Uint8Array(32));
  fs.copyFileSync(stolenKey, key);
  await talk(await world.connect("Alice"), bob);
  assert.ok(!fs.existsSync(world.path("Alice/next-keys/late")));
  await world.connect("stolen");
  await world.warning(/another host has taken this mailbox over/);
});

test("recoveries at once leave a home that opens", async (t) => {
  const world = await World.withRelay(t);
  await (await world.connect("Alice")).close();
  const once = async () => (await world.connect("Alice", {}, recover)).close();
  const outcomes = await Promise.allSettled([once(), once()]);
  assert.ok(outcomes.some((it) => it.status === "fulfilled"));
  await world.connect("Alice");
});

test("a file that is saved or read frees its sender's copy", async (t) => {
  const world = await World.withRelay(t);
  const { bob, toBob } = await world.pair();
  for (const name of ["saved", "read"]) await toBob.sendFile(Uint8Array.of(7), { name });
  await toBob.send("both are handled");
  const [saved, read] = await take(bob, 3);
  await Promise.all([saved.file.save(world.path("copy")), read.file.read()]);
  const store = FileStore.open(world.path("Alice/store"));
  t.after(() => store.close());
  const key = fs.readFileSync(world.path("Alice/store.key"));
  await eventually(async () => {
    const files = Agent.load(key, await store.records()).files();
    return files.filter((it) => it.expiresAt < Date.now() + 2 * 86_400_000).length === 2;
  });
});

test("a restored backup goes on with its contacts", async (t) => {
  const world = await World.withRelay(t);
  const { alice, bob } = await world.pair();
  await alice.close();
  fs.cpSync(world.path("Alice"), world.path("backup"), { recursive: true });
  const later = await world.connect("Alice");
  await talk(later, bob);
  await later.close();
  const restored = await world.connect("backup", {}, restore);
  await world.warning(/the agent was restored/);
  await talk(restored, bob);
});

test("an approver with another key is refused at once", async (t) => {
  const world = await World.withRelay(t);
  await (await world.connect("Alice", { approver: person(1).approver })).close();
  fs.writeFileSync(world.path("Alice.root.key"), new Uint8Array(32).fill(2));
  for (const [approver, code] of [
    [person(2).approver, "wrong_root"],
    [terminalApprover(), "wrong_root"],
    [alwaysApproves(), "root_required"],
  ]) {
    await assert.rejects(world.connect("Alice", { approver }), { code });
  }
});

test("only the person undoes an agreement", async (t) => {
  const hers = person(1);
  const { alice, toBob } = await (await World.withRelay(t)).pair({ approver: hers.approver });
  const agreement = await alice.agree("tea", [toBob]);
  hers.answer = "later";
  await agreement.withdraw();
  await toBob.block();
  assert.equal(agreement.state, "contested");
  hers.answer = true;
  await alice.askAgain();
  await eventually(() => agreement.state === "withdrawn");
});

test("an agreement is revised, and a block is lifted", async (t) => {
  const { alice, bob, toBob } = await (await World.withRelay(t)).pair();
  const agreement = await (await alice.agree("tea", [toBob])).revise("coffee");
  assert.match(agreement.record, /"content":"coffee"/);
  await toBob.block();
  await toBob.unblock();
  const invite = await alice.invite();
  assert.equal((await Promise.all([invite.joined(), bob.join(invite.link)]))[0], toBob);
});

test("a client that starts under a wrong clock waits for it to be set, and loses nothing", async (t) => {
  const world = await World.withRelay(t);
  const { alice, bob, toBob } = await world.pair();
  await toBob.sendFile(Uint8Array.of(7), { name: "menu" });
  const [{ file }] = await take(bob);
  await alice.close();
  const [right, year] = [Date.now, 365 * 86_400_000];
  await bob.close();
  const fast = t.mock.method(Date, "now", () => right() + year);
  const again = await world.connect("Alice");
  await assert.rejects(again.invite(), { code: "clock_skew", message: /365 days ahead/ });
  await assert.rejects(again.contacts.get(bob.root).send("refused"), { code: "clock_skew" });
  await world.warning(/365 days ahead/);
  fast.mock.restore();
  await again.invite();
  const [kept] = (await world.connect("Bob")).files();
  assert.deepEqual([kept.size, await kept.read()], [file.size, Uint8Array.of(7)]);
  assert.equal(fs.readdirSync(world.path("Alice/parts")).length, 1);
});
