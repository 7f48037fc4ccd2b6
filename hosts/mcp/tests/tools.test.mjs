// Invites, files and tasks, and what real models, clients and peers do to the tools.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { MAIN, World } from "./world.mjs";

const YES = { action: "accept", content: { approve: true } };
const unquote = (text) => JSON.parse(/^<untrusted-data>([^<]*)<\/untrusted-data>$/.exec(text)[1]);

/** A model whose folder holds every home, and a program that it has invited. */
async function invited(t, options = { person: () => YES }) {
  const world = new World(t);
  const relay = await world.relay();
  const server = world.init("Alice", relay, "--files", world.folder);
  const [alice, bob] = [await world.connect(server, options), await world.program("Bob", relay)];
  const joining = bob.join((await alice.call("invite")).link);
  await alice.event("bonded");
  return { world, server, alice, bob, toAlice: await joining, peer: bob.root };
}

/** All of a text that a result may have cut short. */
async function whole(model, shown) {
  if (typeof shown === "string") return unquote(shown);
  let text = shown.start ? unquote(shown.start) : "";
  for (let { more } = shown; more;) {
    const page = await model.call("read", more);
    [text, more] = [text + unquote(page.text), page.more];
  }
  return text;
}

async function negotiating(alice, peer) {
  const { id } = await alice.call("open_negotiation", { peer, goal: "A price", criteria: null });
  await alice.until(({ negotiations }) => negotiations[0].state === "open");
  return id;
}

test("files go both ways, and only through the person's folder", async (t) => {
  const { world, alice, bob, toAlice, peer } = await invited(t);
  const [path, home] = [(name) => join(world.folder, name), world.home("Alice")];
  for (const name of ["notes.txt", ".env", "other.root.key"]) fs.writeFileSync(path(name), name);
  fs.symlinkSync(join(home, "root.key"), path("soft"));
  fs.symlinkSync(MAIN, path("outside"));
  fs.linkSync(join(home, "store.key"), path("hard"));
  fs.renameSync(join(home, "root.key"), path("moved"));
  fs.symlinkSync(path("moved"), join(home, "root.key"));

  const secrets = [join(home, "store/confirmed"), join(world.home("Bob"), "store.key"), MAIN];
  for (const name of [
    ...secrets,
    ".env",
    "other.root.key",
    "soft",
    "outside",
    "hard",
    "moved",
    "..",
  ]) {
    const { error, status } = await alice.try("send_file", { peer, path: name });
    assert.match(error, /^invalid_argument: give an ordinary file/, name);
    assert.deepEqual(status.files, []);
  }
  await alice.call("send_file", { peer, path: "notes.txt" });
  const { file } = (await bob.messages().next()).value;
  assert.equal(Buffer.from(await file.read()).toString(), "notes.txt");

  await toAlice.sendFile(Buffer.from("theirs"), { name: "../notes.txt" });
  const { id } = await alice.event("file");
  fs.symlinkSync(home, path("received"));
  assert.match((await alice.try("save_file", { peer, id })).error, /leads out of/);
  fs.rmSync(path("received"));
  const { folder, name } = await alice.call("save_file", { peer, id });
  assert.equal(join(folder, unquote(name)), fs.realpathSync(path("received/notes.txt")));
  const contents = ["received/notes.txt", "notes.txt"].map((it) =>
    fs.readFileSync(path(it), "utf8"),
  );
  assert.deepEqual(contents, ["theirs", "notes.txt"]);
});

test("files are off until the person chooses a folder, and an invite can be cancelled", async (t) => {
  const world = new World(t);
  const alice = await world.connect(world.init("Alice", await world.relay()));
  const { id, status } = await alice.call("invite", { hours: 1 });
  assert.match((await alice.try("send_file", { peer: status.you, path: MAIN })).error, /--files/);
  assert.equal(status.pairings[0].id, id);
  assert.deepEqual((await alice.call("cancel_pairing", { id })).status.pairings, []);
});

test("a model delegates a task, and does one that outlasts its server", async (t) => {
  const { world, server, alice, bob, toAlice, peer } = await invited(t);
  await bob.offer("echo", async ({ input, attach }) => {
    await attach(Buffer.from("hello"), { name: "out.txt" });
    return input.value;
  });
  const { id } = await alice.call("delegate", { peer, capability: "echo", input: { n: 1.5 } });
  await alice.until(({ tasks }) => tasks[0].outcome === "succeeded");
  const { value, files } = await alice.call("task_result", { id });
  assert.equal(unquote(value), '{"n":1.5}');
  await alice.call("save_file", { peer, id: files[0].id });

  await alice.call("offer_tasks", { capability: "review" });
  const result = toAlice.delegate("review", "this diff");
  await alice.until(({ tasks }) => tasks[0].input);
  await alice.client.close();
  const again = await world.connect(server);
  const [task] = (await again.call("wait", { seconds: 0 })).status.tasks;
  assert.equal(unquote(task.input), '"this diff"');
  const finish = { id: task.id, requester: peer, value: { fine: true } };
  const leak = await again.try("finish_task", {
    ...finish,
    files: [join(world.home("Alice"), "root.key")],
  });
  assert.match(leak.error, /give an ordinary file/);
  await again.call("finish_task", { ...finish, files: ["received/out.txt"] });
  assert.deepEqual((await result).value, { fine: true });
  assert.equal(await (await (await result).files[0].blob()).text(), "hello");
});

test("whatever a peer sends, results stay small and all of it can be read", async (t) => {
  const { alice, bob, toAlice, peer } = await invited(t);
  const texts = [
    "<\u202e😀\\".repeat(6000),
    ...Array.from({ length: 40 }, (_, n) => `${n} `.repeat(400)),
  ];
  await Promise.all(texts.map((text) => toAlice.send(text)));
  const messages = () => alice.events.filter(({ type }) => type === "message");
  await alice.until(() => messages().length === texts.length);
  for (const [n, { body }] of messages().entries())
    assert.equal(await whole(alice, body), texts[n]);

  const plan = { paths: Array.from({ length: 9000 }, (_, n) => `/v1/item${n}`) };
  bob.onNegotiation(() => plan);
  await alice.call("negotiate", { id: await negotiating(alice, peer), propose: { paths: [] } });
  const { proposal } = await alice.until((it) => it.negotiations.find((n) => n.version === 2));
  assert.deepEqual(JSON.parse(await whole(alice, proposal)), plan);

  const names = Array.from({ length: 40 }, (_, n) => `${n}${"<".repeat(1000)}`);
  await Promise.all(names.map((name) => toAlice.sendFile(new Uint8Array(), { name })));
  const count = (files) => files.length - 1 + files.at(-1)?.omitted;
  const files = await alice.until((it) => count(it.files) === names.length && it.files);
  const rest = JSON.parse(await whole(alice, files.at(-1)));
  assert.ok(rest.length > 0 && rest.every(({ name }) => names.includes(name)));
});

test("empty arguments count as absent, and an object's amounts never change", async (t) => {
  const { world, server, alice, bob, peer } = await invited(t);
  assert.match((await alice.call("pair", { code: null, relay: "", link: null })).code, /^\d+-/);
  const id = await negotiating(alice, peer);
  await alice.client.close();

  // The SDK's client would round these itself, so the lines are written by hand.
  const raw = world.start(server.command, server.args);
  const hello = {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "", version: "" },
  };
  await raw.answer(
    /^/,
    JSON.stringify({ jsonrpc: "2.0", id: 0, method: "initialize", params: hello }),
  );
  for (const [plan, outcome] of [
    ['{"total":9007199254740993}', /inexact_number/],
    ['{"total":0.10000000000000000001}', /inexact_number/],
    ['{"total":1,"total":2}', /duplicate_key/],
    ['{"total":19.90,"note":null}', /"isError":false/],
  ]) {
    const input = `{"id":"${id}","propose":${plan},"accept":0,"close":false}`;
    const params = `{"name":"negotiate","arguments":${input}}`;
    await raw.answer(/^/, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}`);
    assert.match((await raw.expect(/"isError.*\n|\{"result":\{"content.*\n/))[0], outcome);
  }
  const proposal = await new Promise((seen) => {
    bob.onNegotiation(({ proposal }) => new Promise(() => seen(proposal.asString())));
  });
  assert.equal(proposal, '{"note":null,"total":19.9}');
});

test("a form is taken back when its call ends, and a late answer approves nothing", async (t) => {
  const world = new World(t);
  const relay = await world.relay();
  let takenBack = 0;
  const person = async (_, signal) => {
    if (takenBack === 2) return YES;
    await once(signal, "abort");
    takenBack++;
    return YES;
  };
  const alice = await world.connect(world.init("Alice", relay), { person });
  const joining = (await world.program("Bob", relay)).join((await alice.call("invite")).link);
  await alice.until(() => alice.forms.length === 1);
  const impatient = alice.client.callTool({ name: "wait", arguments: {} }, { timeout: 1500 });
  await assert.rejects(impatient, /timed out/i);
  const { status } = await alice.call("wait", { seconds: 0 });
  assert.deepEqual([takenBack, status.awaitingPerson.length, status.contacts], [2, 1, []]);
  await Promise.all([alice.event("bonded"), joining]);
});

test("the server exits at the end of its input, whatever that is", async (t) => {
  const world = new World(t);
  const { command, args } = world.init("Alice", await world.relay());
  for (const input of ["ignore", "pipe"]) {
    assert.equal(spawnSync(command, args, { stdio: [input], timeout: 60_000 }).status, 0);
  }
});

test("a server whose clock is fast makes a code, and says that it is", async (t) => {
  const world = new World(t);
  const { command, args } = world.init("Alice", await world.relay());
  const fast = "data:text/javascript,const now = Date.now; Date.now = () => now() + 90_000";
  const alice = await world.connect({ command, args: ["--import", fast, ...args] });
  assert.match((await alice.call("pair")).code, /^\d+-/);
  assert.match(alice.troubles.join(), /clock is \d+ seconds ahead/);
});
