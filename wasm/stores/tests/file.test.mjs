import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import * as api from "handfast";
import * as stores from "handfast/stores";
import { FileStore } from "handfast/stores/file";

import { keys, put, scratch } from "./folders.mjs";
import { EXPECTED, journeys } from "./journeys.mjs";

for (const [journey, expected] of Object.entries(EXPECTED)) {
  test(journey, async (t) => {
    const folder = scratch(t);
    const open = (name) => FileStore.open(join(folder, name));
    assert.deepEqual(await journeys(api, stores, open)[journey](), expected);
  });
}

test("the folder and its files are for their owner only", (t) => {
  const folder = join(scratch(t), "a b?");
  put(FileStore.open(folder), "head");
  const mode = (name) => fs.statSync(join(folder, name)).mode & 0o777;
  assert.deepEqual([".", ...fs.readdirSync(folder)].map(mode), [0o700, 0o600, 0o600]);
});

test("a write costs its batch, and the folder stays near the size of what it holds", (t) => {
  const folder = scratch(t);
  const [store, asleep] = [FileStore.open(folder), FileStore.open(folder)];
  const size = () => fs.statSync(join(folder, fs.readdirSync(folder)[0])).size;
  put(store, "large", 300_000);
  const before = size();
  put(store, "small", 30);
  assert.ok(size() - before < 200);

  for (let round = 0; round < 100; round++) put(store, "small", 30_000);
  assert.deepEqual(fs.readdirSync(folder), ["6.journal", "confirmed"]);
  assert.ok(size() < 1_300_000);

  assert.throws(() => asleep.write({ revision: 1, changes: [] }), { code: "store_conflict" });
  put(asleep, "late");
  assert.deepEqual([store.revision(), ...keys(store)], [103, "large", "small", "late"]);
});

test("of racing processes that are killed, no write is lost, torn or won twice", async (t) => {
  const folder = scratch(t);
  const wins = [];
  const life = async (name, delay) => {
    const script = fileURLToPath(new URL("writer.mjs", import.meta.url));
    const child = spawn(process.execPath, [script, folder, name], { stdio: [0, "pipe", 2] });
    const closed = once(child, "close");
    let printed = "";
    child.stdout.on("data", (text) => (printed += text));
    await Promise.race([once(child.stdout, "data"), closed]);
    await sleep(delay);
    child.kill("SIGKILL");
    assert.deepEqual(await closed, [null, "SIGKILL"]);
    for (const revision of printed.match(/\d+/g)) wins.push({ revision, name });
  };
  const lives = async (racer) => {
    for (let round = 0; round < 8; round++) await life(`${racer}${round}`, 40 + round * 17);
  };
  await Promise.all(["a", "b", "c"].map(lives));

  const store = FileStore.open(folder);
  const winners = store.logPage("", Infinity).map(({ value }) => Buffer.from(value).toString());
  assert.equal(winners.length, store.revision());
  for (const { revision, name } of wins) assert.equal(winners[revision - 1], name);
  const value = new Uint8Array(20_000).fill(store.revision());
  assert.deepEqual(store.records(), [
    { key: "a", value },
    { key: "z", value },
  ]);
  assert.equal(fs.readdirSync(folder).length, 2);
  t.diagnostic(`${wins.length} writes confirmed, in ${fs.readdirSync(folder)}`);
});
