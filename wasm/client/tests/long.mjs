// What takes too long for `make test`.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import * as fs from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { here, take, World } from "./world.mjs";

test("a backlog of 5 MB arrives over 1 Mbit/s", async (t) => {
  const world = new World(t);
  const front = await world.frontedRelay();
  const { alice, bob, toBob } = await world.pair();
  await bob.close();
  await Promise.all([0, 1, 2, 3, 4].map((n) => toBob.send(Buffer.alloc(1_000_000, n))));
  await alice.close();
  front.pace = async (body = "", to) => {
    for (let at = 0; at < body.length; at += 12_500) {
      await sleep(100, to.write(body.subarray(at, at + 12_500)));
    }
    to.end();
  };
  const received = await take(await world.connect("Bob"), 5);
  assert.deepEqual(
    received.map(({ bytes }) => bytes.at(-1)),
    [0, 1, 2, 3, 4],
  );
  assert.deepEqual(world.warnings, []);
});

for (const [runtime, ...flags] of [["Node"], ["Chromium", "--browser"]]) {
  test(`a client in ${runtime} that is killed sends each message once, in order`, async (t) => {
    const world = await World.withRelay(t);
    const alice = await world.connect("Alice");
    const peer = [here("../../../hosts/interop/peer.mjs"), ...flags, world.path("Bob"), "Bob"];
    const start = () => {
      const child = world.start(process.execPath, [...peer, world.relay]);
      const lines = createInterface({ input: child.stdout });
      const tell = (command) => child.stdin.write(`${JSON.stringify(command)}\n`);
      const ask = async (command) => JSON.parse((tell(command), await once(lines, "line")));
      const stop = () => once(child.stdin.end() && child, "close");
      return { end: child.end, stop, tell, ask };
    };
    let bob = start();
    assert.deepEqual(await bob.ask({ do: "join", text: (await alice.invite()).link }), {
      ok: alice.root,
    });
    const texts = Array.from({ length: 300 }, (_, n) => String(n));
    const send = (some) => ({ do: "send", to: "Alice", texts: some, ids: some });
    for (const count of [100, 200]) {
      await bob.ask(send(texts.slice(0, count)));
      bob.tell(send(texts.slice(0, count + 50)));
      await bob.end();
      bob = start();
    }
    await bob.ask(send(texts));
    await bob.stop();
    assert.deepEqual(
      (await take(alice, texts.length)).map(({ text }) => text),
      texts,
    );
  });
}

test("a file of 1 GiB arrives whole, and is never all in memory", async (t) => {
  const world = await World.withRelay(t);
  const { bob, toBob } = await world.pair();
  const hash = createHash("sha256");
  async function* content() {
    for (let n = 0; n < 1024; n++) yield Buffer.alloc(1 << 20, n);
  }
  const sent = await toBob.sendFile(content(), { name: "large" });
  const [{ file }] = await take(bob);
  for await (const chunk of fs.createReadStream(await file.save(world.folder))) hash.update(chunk);
  assert.deepEqual([hash.digest("hex"), file.size], [sent.hash, 2 ** 30]);
  await sent.delivered();
  assert.ok(process.resourceUsage().maxRSS < 600_000, "kilobytes at the peak");
});
