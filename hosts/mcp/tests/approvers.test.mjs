import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { program, World } from "./world.mjs";

test("with no root on its machine, a model's questions are answered on another", async (t) => {
  const world = new World(t);
  const relay = await world.relay();
  const alice = await world.connect(world.init("Alice", relay));
  const approve = (...args) =>
    world.start(program("handfast"), ["--home", world.home("Laptop"), "approve", ...args]);

  const linking = world.command("Alice", "link-approver", "--page", "https://wallet.example/");
  await linking.expect(/█{8}.*Scan this/s);
  const [, link] = await linking.expect(/link: (https:\/\/wallet\.example\/#\S+)\s/);
  // A contact knocks first, and is no business of this command.
  const bob = await world.program("Bob", relay);
  const joining = bob.join((await alice.call("pair")).code);
  await alice.until((it) => it.howToApprove);
  const device = approve("--dev");
  await device.answer(/Code or invite: /, link);
  const [, fingerprint] = await device.expect(/fingerprint: (.+)\n/);
  await linking.expect(new RegExp(fingerprint));
  await linking.answer(/skip: /, "sign");
  await Promise.all([linking.succeed(), device.succeed()]);
  fs.rmSync(join(world.home("Alice"), "root.key"));

  const approving = approve("--watch");
  await approving.answer(/Approve\? /, "yes");
  const agreeing = bob.agree({ day: "Friday" }, [await joining]);
  assert.match(await alice.until((it) => it.howToApprove), /on their phone or other device/);
  await approving.expect(/"day": "Friday"/);
  await approving.answer(/Approve\? /, "yes");
  assert.match((await agreeing).record, /"least":"person"/);
  const { contacts } = (await alice.call("wait", { seconds: 0 })).status;
  assert.deepEqual(
    contacts.map(({ peer }) => peer),
    [bob.root],
  );

  await world.command("Alice", "remove-approver", "terminal").succeed();
  await approving.expect(/approver_removed/);
  assert.match(await world.command("Alice", "status").succeed(), /"Terminal": waits for your root/);
});
