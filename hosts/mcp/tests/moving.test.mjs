// The person's commands for ordinary life, beside a model's tools.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { verifyConsent } from "handfast";
import { ACCEPT } from "handfast/client";

import { MAIN, World } from "./world.mjs";

const person = () => ({ action: "accept", content: { approve: true } });

/** Alice's model, paired with a program of Bob's. */
async function paired(t) {
  const world = new World(t);
  const relay = await world.relay();
  const [server, bob] = [world.init("Alice", relay), await world.program("Bob", relay)];
  const alice = await world.connect(server, { person });
  const joining = bob.join((await alice.call("invite")).link);
  await alice.until((it) => it.contacts[0]?.state === "active");
  const serving = (name) => ({ ...server, args: [MAIN, "serve", "--home", world.home(name)] });
  return { world, relay, alice, bob, toAlice: await joining, serving };
}

async function reaches(model, bob) {
  const { id } = await model.call("send", { peer: bob.root, text: "hello" });
  for await (const message of bob.messages()) if (message.id === id) break;
}

async function typeCode(screen) {
  const [, code] = await screen.expect(/Type (\S+) to approve/);
  await screen.answer(/skip: /, code);
  return screen.succeed();
}

test("a move carries a name and an agreement, which no tool undoes", async (t) => {
  const { world, relay, alice, bob, toAlice, serving } = await paired(t);
  bob.onNegotiation(() => ACCEPT);
  const { id } = await alice.call("open_negotiation", { peer: bob.root, goal: "A drink" });
  await alice.until((it) => it.negotiations[0].state === "open");
  await alice.call("negotiate", { id, propose: { drink: "tea" } });
  const { context } = await alice.until((it) => it.negotiations.find((n) => n.state === "agreed"));
  await alice.try("negotiate", { id, close: true });
  await typeCode(world.command("Alice", "name", bob.root, "My plumber"));

  fs.mkdirSync(world.home("New"));
  fs.copyFileSync(join(world.home("Alice"), "root.key"), join(world.home("New"), "root.key"));
  // A leaf must start in a later second than the one that it replaces.
  await sleep(1000);
  const arriving = world.command("New", "take-over", "--name", "Alice", "--relay", relay, "--dev");
  await arriving.expect(/hand-over handfast.request/);
  await world.command("Alice", "hand-over", "handfast.request").succeed();
  await arriving.answer(/that it made: /, "handfast.handover");
  await arriving.answer(/Take over.*My plumber.*skip: /s, "sign");
  await arriving.answer(/Confirm.*skip: /s, "sign");
  assert.match(await arriving.succeed(), /mcpServers/);
  await world.command("Alice", "status").expect(/handed_over/);

  const moved = await world.connect(serving("New"));
  assert.equal((await moved.call("record", { context })).stands, true);
  await reaches(moved, bob);
  assert.match(await world.command("New", "status").succeed(), /My plumber: active.*last heard/s);
  const exporting = world.command("New", "export", "evidence");
  await exporting.answer(/Confirm.*skip: /s, "sign");
  await exporting.succeed();
  const folder = join(world.folder, "evidence");
  const record = fs.readdirSync(folder).find((name) => name.endsWith(".json"));
  const expected = {
    roots: [toAlice.root, bob.root],
    context,
    now: Date.now() + 3653 * 86_400_000,
  };
  verifyConsent(fs.readFileSync(join(folder, record), "utf8"), expected);
  await typeCode(world.command("New", "delete-history", bob.root));
  assert.ok((await moved.try("record", { context })).error);
});

test("a recovery ends the stolen copy, and a backup can be restored", async (t) => {
  const { world, alice, bob, serving } = await paired(t);
  await alice.client.close();
  const copy = (name) => fs.cpSync(world.home("Alice"), world.home(name), { recursive: true });
  copy("Thief");
  await world.command("Alice", "recover").succeed();
  assert.match(await world.command("Thief", "status").succeed(), /another host has taken/);
  copy("Backup");
  const safe = await world.connect(serving("Alice"));
  await reaches(safe, bob);
  await safe.client.close();
  await world.command("Backup", "restore").succeed();
  await reaches(await world.connect(serving("Backup")), bob);
});

test("a change of relay that was declined is asked about again", async (t) => {
  const world = new World(t);
  const [relay, other] = [await world.relay(), await world.relay("other")];
  const connect = (name) => world.connect(world.init(name, relay), { person });
  const [alice, bob] = [await connect("Alice"), await connect("Bob")];
  await bob.call("pair", { link: (await alice.call("invite")).link });
  const isActive = (it) => it.contacts[0]?.state === "active";
  await Promise.all([alice.until(isActive), bob.until(isActive)]);
  await world.command("Alice", "renew", "--relay", other).succeed();
  const review = world.command("Bob", "review");
  await review.answer(/new address.*skip: /s, "no");
  await review.succeed();
  const { status } = await bob.call("wait", { seconds: 0 });
  assert.ok(status.contacts[0].state === "moving" && status.howToApprove);
  await typeCode(world.command("Bob", "review"));
  await bob.call("send", { peer: status.contacts[0].peer, text: "found you" });
  await alice.event("message");
});
