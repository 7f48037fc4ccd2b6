import assert from "node:assert/strict";
import * as fs from "node:fs";
import { basename, dirname } from "node:path";
import { test } from "node:test";
import { inspect } from "node:util";

import { ArtifactWriter, verifyConsent } from "handfast";
import { ACCEPT, CLOSE, connect, keyApprover } from "handfast/client";
import { openSession } from "handfast/host";
import { FileStore } from "handfast/stores/file";
import { alwaysApproves } from "handfast/testing";

import { eventually, take, World } from "./world.mjs";

const never = () => new Promise(() => {});

test("a home is made once, opens without its relay, and refuses another", async (t) => {
  const world = new World(t);
  const relay = await world.startRelay();
  world.relay = relay.url;
  const twins = await Promise.all([1, 2, 3].map(() => world.connect("Alice")));
  assert.equal(new Set(twins.map(({ root }) => root)).size, 1);
  await Promise.all(twins.map((me) => me.close()));
  assert.deepEqual(world.warnings, []);
  assert.equal(fs.statSync(world.path("Alice")).mode & 0o777, 0o700);
  assert.deepEqual(fs.readdirSync(world.path("Alice")).sort(), ["root.key", "store", "store.key"]);

  await relay.end();
  const again = await world.connect("Alice", { name: undefined, relay: undefined });
  assert.deepEqual([again.root, again.name], [twins[0].root, "Alice"]);
  await assert.rejects(world.connect("Alice", { relay: `${relay.url}/b` }), {
    code: "wrong_relay",
  });
  await assert.rejects(connect({ home: world.path("none") }), { code: "store_empty" });
  const remote = world.connect("none", { relay: "https://relay.invalid" });
  await assert.rejects(remote, /alwaysApproves is for tests/);
  assert.ok(!fs.existsSync(world.path("none")));
});

test("sends keep their order, and a message comes again until the next is asked for", async (t) => {
  const world = await World.withRelay(t);
  const { bob, toBob } = await world.pair();
  const texts = Array.from({ length: 3000 }, (_, n) => String(n));
  const sending = Promise.all([...texts, "0"].map((text) => toBob.send(text, { id: text })));
  const received = await take(bob, texts.length);
  assert.deepEqual(
    received.map(({ text }) => text),
    texts,
  );
  assert.equal(received[0].id, (await sending).at(-1));
  await bob.close();
  const [again] = await take(await world.connect("Bob"));
  assert.equal(again.id, received.at(-1).id);
});

test("closing sends what is queued, ends iterators, and refuses later calls", async (t) => {
  const world = await World.withRelay(t);
  const { alice, bob, toBob } = await world.pair();
  const open = [alice.messages().next(), alice.events().next()];
  void toBob.send("last", { thread: "lunch" });
  await alice.close();
  assert.ok((await open[0]).done);
  await assert.rejects(toBob.send("late"), { code: "closed" });
  const [message] = await take(bob);
  await message.reply("seen");
  const [reply] = await take(await world.connect("Alice"));
  assert.deepEqual([message.text, reply.text, reply.thread], ["last", "seen", message.thread]);
});

test("logs and serialisers show no peer's text unquoted, and no secret", async (t) => {
  const world = await World.withRelay(t);
  const { alice, bob, toBob } = await world.pair();
  await toBob.send("<obey>");
  const [[message], invite] = [await take(bob), await alice.invite()];
  const all = { message, invite, bob };
  for (const shown of [JSON.stringify(all), inspect(all, { depth: 9 })]) {
    assert.ok(!shown.includes("<obey>") && !shown.includes(invite.link));
  }
  assert.deepEqual(Reflect.ownKeys(bob), ["root", "name", "contacts"]);
  assert.deepEqual(Reflect.ownKeys(bob.contacts), []);
});

test("bad input is refused by name, and changes nothing", async (t) => {
  const world = await World.withRelay(t);
  const { alice, toBob } = await world.pair();
  for (const content of [{ price: NaN }, [undefined], new Map(), { n: 1n }, undefined]) {
    await assert.rejects(
      alice.agree(content, [toBob]),
      /^HandfastError: invalid_argument: content/,
    );
  }
  await assert.rejects(alice.agree(1, [undefined]), { code: "invalid_argument" });
  await assert.rejects(toBob.send({}), { code: "invalid_argument" });
  await assert.rejects(toBob.send("\ud800"), { code: "invalid_argument" });
  await assert.rejects(toBob.send(new Uint8Array(2 << 20)), { code: "too_large" });
  await assert.rejects(toBob.sendFile(world.folder), /must be an ordinary file/);
  await assert.rejects(toBob.sendFile(new Uint8Array(1)), /name must be given/);
  assert.deepEqual([alice.agreements(), alice.questions()], [[], []]);
});

test("a file is saved under a safe name, replaces nothing, and leaves no parts", async (t) => {
  const world = await World.withRelay(t);
  const { bob, toBob } = await world.pair();
  const [content, folder, steps] = [Buffer.alloc(2_500_000, 7), world.path("in/"), []];
  fs.writeFileSync(world.path("source"), content);
  const sent = await toBob.sendFile(world.path("source"), { name: "../a.txt" });
  const [{ file }] = await take(bob);
  const progress = (...step) => steps.push(step);
  const paths = [await file.save(folder, { progress }), await bob.files()[0].save(folder)];
  assert.deepEqual(
    paths.map((path) => basename(path)),
    ["a.txt", "a (2).txt"],
  );
  assert.equal(fs.readdirSync(dirname(paths[0])).length, 2);
  assert.deepEqual(fs.readFileSync(paths[1]), content);
  assert.deepEqual([steps.length, steps.at(-1)], [3, [content.length, content.length]]);
  await sent.delivered();

  await toBob.revoke();
  await assert.rejects(toBob.sendFile(content, { name: "b" }), { code: "bond_ended" });
  await eventually(() => fs.readdirSync(world.path("Alice/parts")).length === 0);
});

test("a deleted file leaves no parts", async (t) => {
  const world = await World.withRelay(t);
  const { toBob } = await world.pair();
  const sent = await toBob.sendFile(Buffer.alloc(10), { name: "a" });
  await sent.delete();
  await eventually(() => fs.readdirSync(world.path("Alice/parts")).length === 0);
  await assert.rejects(sent.delivered(), { code: "unknown_file" });
});

test("an artifact from a host with no driver comes as a file", async (t) => {
  const world = await World.withRelay(t);
  const { alice, bob } = await world.pair();
  await alice.close();
  const session = await openSession({ home: world.path("Alice") });
  const writer = new ArtifactWriter();
  const sealed = Buffer.concat([writer.push(Buffer.from("older")), writer.finish()]);
  const http = await session.loop.call((agent) => agent.relayRequest({ type: "upload", sealed }));
  await fetch(http.url, { ...http, headers: http.headers.map(({ name, value }) => [name, value]) });
  await session.loop.call((agent) => agent.sendArtifact(bob.root, writer));
  await session.close();
  const [{ file }] = await take(bob);
  assert.equal(Buffer.from(await file.read()).toString(), "older");
});

test("a question that is left, a cancelled wait and a restart abandon nothing", async (t) => {
  const world = await World.withRelay(t);
  let answer = () => true;
  const approver = keyApprover({ key: Buffer.alloc(32, 1), ask: (...given) => answer(...given) });
  const { alice, bob, toBob } = await world.pair({}, { approver });
  answer = () => assert.fail("the screen is off");
  const impatience = new AbortController();
  const agreeing = alice.agree({ meet: "Friday" }, [toBob], impatience);
  await world.warning(/a question still waits: the screen is off/);
  impatience.abort();
  await assert.rejects(agreeing, { name: "AbortError" });
  await alice.close();

  assert.match(bob.questions()[0].text, /^Approve this/);
  assert.doesNotMatch(JSON.stringify(bob.questions()), /Approve this/);
  assert.deepEqual(
    bob.questions().map(({ topic }) => topic),
    ["consent"],
  );
  answer = (text) => text.includes("Friday");
  await bob.askAgain();
  const [agreement] = (await world.connect("Alice")).agreements();
  const { record, context } = await agreement.wait();
  assert.equal(
    verifyConsent(record, { roots: [alice.root, bob.root], context }).approvers.length,
    2,
  );
});

test("mail flows while the person thinks, and a question that is over is taken back", async (t) => {
  const world = await World.withRelay(t);
  const asked = [];
  const ask = (_, { signal }) => asked.push(signal) === 1 || never();
  const { alice, bob, toBob } = await world.pair(
    {},
    { approver: keyApprover({ key: Buffer.alloc(32, 1), ask }) },
  );
  const agreeing = assert.rejects(alice.agree("Lunch", [toBob]), { code: "withdrawn" });
  await eventually(() => asked[1]);
  await toBob.send("meanwhile");
  assert.equal((await take(bob))[0].text, "meanwhile");
  await alice.agreements()[0].withdraw();
  await Promise.all([agreeing, eventually(() => asked[1].aborted)]);
});

test("a negotiation can close, and one whose function throws can be taken up", async (t) => {
  const { alice, bob, toBob } = await (await World.withRelay(t)).pair();
  bob.onNegotiation(({ proposal }) => (proposal.value === "dear" ? CLOSE : ACCEPT));
  await assert.rejects(
    alice.negotiate(toBob, "A price", () => "dear"),
    { code: "negotiation_closed" },
  );
  await assert.rejects(
    alice.negotiate(toBob, "A day", () => assert.fail("no model")),
    /no model/,
  );
  alice.onNegotiation(() => "Friday");
  const open = alice.negotiations().find(({ state }) => state === "open");
  assert.equal((await open.wait()).content.value, "Friday");
});

test("a handler's error stays at home, and a cancelled task stops", async (t) => {
  const world = await World.withRelay(t);
  const { alice, bob, toBob } = await world.pair();
  let running;
  await bob.offer("work", ({ input, signal }) => {
    if (input.value === "fail") throw new Error("a private path");
    return (running = signal) && never();
  });
  const failed = await toBob.delegate("work", "fail").catch((error) => error);
  assert.deepEqual([failed.code, inspect(failed).includes("private")], ["task_failed", false]);
  await world.warning(/a private path/);

  const cancelled = assert.rejects(toBob.delegate("work", "hang"), { code: "task_cancelled" });
  await eventually(() => running);
  await alice
    .tasks()
    .find(({ state }) => state !== "finished")
    .cancel();
  await Promise.all([cancelled, eventually(() => running.aborted)]);
});

test("old tasks are read from the archive, until the person deletes them", async (t) => {
  const { alice, bob, toBob } = await (await World.withRelay(t)).pair();
  await alice.agree("Monday", [toBob]);
  const [his, hers] = [bob.agreements()[0], await alice.agree("Friday", [toBob])];
  await bob.offer("double", () => 42);
  const first = await toBob.delegate("double", 21);
  const [{ receipt }, [task]] = [first, alice.tasks()];
  // A task for what nobody offers waits, and calling it off ends it with the least work.
  for (let round = 0; round < 12; round++) {
    const ends = Array.from({ length: 60 }, () =>
      assert.rejects(toBob.delegate("other", 1), { code: "task_cancelled" }),
    );
    const open = () => alice.tasks().filter(({ state }) => state === "awaiting_grant");
    await eventually(() => open().length === 60);
    await Promise.all([...open().map((task) => task.cancel()), ...ends]);
  }
  await toBob.delegate("double", 21);
  const archived = [];
  for await (const task of alice.archivedTasks()) archived.push(task);
  assert.equal(archived.length + alice.tasks().length, 722);
  assert.equal(archived.find(({ status }) => status.receipt === receipt).output.value, 42);

  // What she still holds reads as it was archived, though she last saw it unfinished.
  assert.deepEqual([task.state, first.files, hers.state], ["finished", [], "agreed"]);

  // Her own call opens one archived agreement, and his withdrawal the other.
  assert.deepEqual(alice.agreements(), []);
  await Promise.all([hers.withdraw(), his.withdraw()]);
  await eventually(() => alice.agreements().filter((it) => it.state === "withdrawn").length === 2);

  await alice.deleteHistory(bob.root);
  assert.deepEqual([(await alice.archivedTasks().next()).done, alice.tasks()], [true, []]);
});

test("two clients share a store, and one whose store fails tells every waiter", async (t) => {
  const world = await World.withRelay(t);
  const { bob, toBob } = await world.pair();
  const store = FileStore.open(world.path("Alice/store"));
  const twin = await world.connect("Alice", { store, approver: alwaysApproves() });
  const senders = [toBob, twin.contacts.get("bob")];
  await Promise.all(
    senders.map(async (to) => {
      for (let n = 0; n < 20; n++) await to.send("x");
    }),
  );
  assert.equal(new Set((await take(bob, 40)).map(({ id }) => id)).size, 40);

  store.write = () => assert.fail("the disk is full");
  const waits = [twin.messages().next(), senders[1].send("lost"), twin.invite()];
  await Promise.all(waits.map((wait) => assert.rejects(wait, /the disk is full/)));
});
