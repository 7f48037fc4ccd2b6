// Both ends of a link, with a plain key. pages/tests has the same with passkeys.

import assert from "node:assert/strict";
import { generateKeyPairSync, sign } from "node:crypto";
import * as fs from "node:fs";
import { test } from "node:test";

import { approverFingerprint, approverKey, verifyConsent } from "handfast";
import { connectDevice, terminalApprover } from "handfast/client";

import { eventually, World } from "./world.mjs";

async function newDevice(world, name) {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const key = approverKey(name, publicKey.export({ format: "der", type: "spki" }));
  const device = await world.connect(name, {}, connectDevice);
  return {
    device,
    key,
    link: async (text) => device.linked(await device.startLink(text, key)),
    next: () => eventually(() => device.questions().find((it) => !it.isAnswered)),
    approve: (question) => device.approve(question, sign(null, question.toSign, privateKey)),
  };
}

/** Gives what each end says once they are linked. */
async function link(me, phone, pick = (code) => code) {
  let joining;
  const approver = await me.linkApprover({
    show: (...ways) => void (joining = phone.link(pick(...ways))),
  });
  return [approver, await joining];
}

test("with its root away, an agent's questions are answered on a linked device", async (t) => {
  const world = await World.withRelay(t);
  const { alice: first, bob, toAlice } = await world.pair();
  const phone = await newDevice(world, "Phone");
  const [approver, linked] = await link(first, phone);
  assert.equal(approver.fingerprint, approverFingerprint(phone.key));
  assert.deepEqual([linked.person, linked.certificate.id], [first.root, approver.id]);
  assert.deepEqual(first.pairings(), []);
  await first.close();

  fs.rmSync(world.path("Alice/root.key"));
  const terminal = terminalApprover({ passphrase: () => "correct horse battery" });
  const alice = await world.connect("Alice", { approver: terminal });
  assert.deepEqual(
    [...alice.contacts].map((it) => it.root),
    [bob.root],
  );

  const agreeing = bob.agree({ meet: "Friday" }, [toAlice]);
  const question = await phone.next();
  assert.equal(question.peer, bob.root);
  assert.match(question.text, /"meet": "Friday"/);
  await assert.rejects(phone.device.approve(question, new Uint8Array(64)), {
    code: "bad_signature",
  });
  await phone.approve(question);
  const { record, context } = await agreeing;
  const { approvers } = verifyConsent(record, { roots: [alice.root, bob.root], context });
  assert.equal(approvers.find((it) => it.root === alice.root).signedBy, "approver");

  const deleting = assert.rejects(alice.deleteHistory(), { code: "declined" });
  await phone.device.decline(await phone.next());
  await deleting;
  await assert.rejects(alice.renew(), { code: "root_required" });
  assert.deepEqual(world.warnings, []);
});

test("a removed approver is told, and contacts learn of it from the root", async (t) => {
  const world = await World.withRelay(t);
  const { alice, bob } = await world.pair();
  const [phone, tablet] = [await newDevice(world, "Phone"), await newDevice(world, "Tablet")];
  const [lost] = await link(alice, phone);
  await link(alice, tablet, (_, link) => link);
  const names = () => alice.approvers().map((it) => it.name.asString());
  assert.deepEqual(names(), ["Phone", "Tablet"]);

  await alice.removeApprover(lost.id);
  await eventually(() => !phone.device.links()[0].isOpen && bob.retirements().length > 0);
  assert.deepEqual(names(), ["Tablet"]);
  assert.deepEqual(bob.retirements(), alice.retirements());
  assert.equal(tablet.device.links()[0].isOpen, true);
});

test("a link opens the person's page, and cancelling ends it", async (t) => {
  const world = await World.withRelay(t);
  const alice = await world.connect("Alice");
  for (const [page, reason] of [
    ["wallet.example", /an https URL/],
    ["http://wallet.example", /an https URL/],
    [`${world.relay.replace("http:", "https:")}/wallet`, /elsewhere than the relay/],
  ]) {
    const refusal = { code: "invalid_argument", message: reason };
    await assert.rejects(alice.linkApprover({ page, show() {} }), refusal);
  }

  const control = new AbortController();
  const show = (_, link) => {
    assert.match(link, /^https:\/\/wallet\.example\/mine\/#handfast:\S+$/i);
    assert.equal(alice.pairings().length, 2);
    control.abort();
  };
  const options = { page: " https://Wallet.example/mine/#old ", show, signal: control.signal };
  await assert.rejects(alice.linkApprover(options), { name: "AbortError" });
  assert.deepEqual([alice.pairings(), alice.approvers()], [[], []]);
});
