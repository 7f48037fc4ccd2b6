// Homes and a relay's database that the first release made: see hosts/released/README.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { verifyConsent } from "handfast";

import { MAIN, program, World } from "./world.mjs";

const ARCHIVE = fileURLToPath(new URL("../../released/mcp.tar.gz", import.meta.url));
const person = () => ({ action: "accept", content: { approve: true } });

test("released homes carry on, though one is upgraded three weeks before the other", async (t) => {
  const world = new World(t);
  const path = (name) => join(world.folder, name);
  execFileSync("tar", ["xzf", ARCHIVE], { cwd: world.folder });
  const lines = fs.readFileSync(path("notes.txt"), "utf8").trim().split("\n");
  const notes = Object.fromEntries(lines.map((line) => line.split("\t")));

  async function onDay(day, names) {
    const offset = Number(notes.time) + day * 86_400 - Math.floor(Date.now() / 1000);
    const env = {
      LD_PRELOAD: "/usr/$LIB/faketime/libfaketimeMT.so.1",
      FAKETIME: offset < 0 ? `${offset}` : `+${offset}`,
      FAKETIME_DONT_FAKE_MONOTONIC: "1",
    };
    const options = ["--listen", new URL(notes.relay).host, "--database", path("relay.db")];
    const relay = world.start(program("handfast-relay"), options, { env });
    await relay.expect(/listening on/);
    const models = names.map((name) => {
      const args = [MAIN, "serve", "--home", path(name)];
      return world.connect({ command: process.execPath, args, env }, { person });
    });
    return [relay, ...(await Promise.all(models))];
  }

  const [relay, early] = await onDay(1, ["Alice"]);
  await early.call("wait", { seconds: 2 });
  await early.client.close();
  await relay.end();

  const [, alice, bob] = await onDay(22, ["Alice", "Bob"]);
  const isOpen = (it) => it.id === notes.dinner && it.state === "open";
  const statuses = await Promise.all(
    [alice, bob].map((model) => model.until((it) => it.negotiations.some(isOpen) && it)),
  );
  for (const [model, text] of [
    [alice, /left at the relay/],
    [bob, /left in the outbox/],
  ]) {
    await model.event("message");
    const messages = model.events.filter((event) => event.type === "message");
    assert.equal(messages.length, 1);
    assert.match(messages[0].body, text);
  }

  const { context } = statuses[1].negotiations.find((it) => it.state === "agreed");
  const { file } = await bob.call("record", { context });
  const roots = statuses.map((status) => status.you);
  const { content } = verifyConsent(fs.readFileSync(file, "utf8"), { roots, context });
  assert.deepEqual(JSON.parse(content), { meet: "lunch" });

  await bob.call("offer_tasks", { capability: "count" });
  await alice.call("delegate", { peer: roots[1], capability: "count", input: "3" });
  const isRunning = (it) => it.tasks[0]?.state === "running";
  await Promise.all([alice.until(isRunning), bob.until(isRunning)]);
});
