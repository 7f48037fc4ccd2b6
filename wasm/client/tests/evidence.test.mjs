// What is exported today verifies in ten years, from the files and the roots alone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { AuditVerifier, verifyConsent, verifyReceipt } from "handfast";

import { eventually, World } from "./world.mjs";

const now = Date.now() + 3653 * 86_400_000;

test("an export verifies in ten years", async (t) => {
  const { alice, bob, toBob } = await (await World.withRelay(t)).pair();
  const { record, context } = await alice.agree("tea", [toBob]);
  const expected = { roots: [alice.root, bob.root], context, now };
  verifyConsent(record, expected);
  await bob.offer("count", () => 3);
  await toBob.delegate("count", null);
  await bob.renew();
  await eventually(async () => (await alice.tasks()[0].wait()).receipt.includes("~"));

  const files = [];
  assert.equal(await alice.exportEvidence((name, text) => files.push({ name, text })), true);
  const read = (pattern) => files.find(({ name }) => pattern.test(name)).text;
  verifyConsent(read(/^agreement-.*-v1.json$/), expected);
  const { receipt, contract } = JSON.parse(read(/^task-/));
  verifyReceipt(receipt, contract, alice.root, bob.root, [], { now });
  const verifier = new AuditVerifier(alice.root, { checkpoint: read(/checkpoint$/), now });
  verifier.push(Buffer.from(read(/jsonl$/)));
  assert.ok(verifier.finish().signedEntries > 2);
});
