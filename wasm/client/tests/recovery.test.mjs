import assert from "node:assert/strict";
import { test } from "node:test";

import { recoveryPhrase } from "handfast";
import { keyApprover, recoverIdentity } from "handfast/client";
import { alwaysApproves } from "handfast/testing";

import { eventually, take, World } from "./world.mjs";

async function meet(host, guest) {
  const invite = await host.invite();
  return Promise.all([invite.joined(), guest.join(invite.link)]);
}

test("a phrase is added late, and its person comes back as the same contact", async (t) => {
  const world = await World.withRelay(t);
  const [paper, asked] = [[], []];
  let key = crypto.getRandomValues(new Uint8Array(32));
  const person = { key: () => key, ask: (text) => asked.push(text) > 0 };
  await (await world.connect("Alice", { approver: keyApprover(person) })).close();
  const showPhrase = (phrase) => void paper.push(phrase);
  const stolen = await world.connect("Alice", { approver: keyApprover({ ...person, showPhrase }) });
  assert.deepEqual([stolen.hasRecoveryPhrase, paper], [false, []]);
  assert.equal(await stolen.addRecoveryPhrase(), true);
  assert.match(asked.pop(), /^Make a recovery phrase\?/);
  const bob = await world.connect("Bob");
  const [, thiefsBob] = await meet(bob, stolen);

  const comeBack = (typed) => {
    const keepKey = (fresh) => void (key = fresh);
    const approver = keyApprover({ ...person, keepKey, askPhrase: () => typed });
    return recoverIdentity({ home: world.path("new"), name: "Al", relay: world.relay, approver });
  };
  await assert.rejects(comeBack(`zooo ${paper[0]}`), { code: "phrase_word" });
  const alice = await comeBack(paper[0].toUpperCase());
  try {
    const [toAlice, toBob] = await meet(bob, alice);
    await eventually(() => toAlice.state === "active");
    const roots = Array.from(bob.contacts, ({ root }) => root);
    assert.deepEqual([roots, toAlice.formerRoots], [[alice.root], [stolen.root]]);
    await thiefsBob.send("from the thief");
    await toBob.send("it is me");
    assert.equal((await take(bob))[0].text, "it is me");
    await assert.rejects(comeBack(paper[0]), { code: "invalid_argument" });
  } finally {
    await alice.close();
  }
});

test("alwaysApproves makes a phrase only if it is given one", async (t) => {
  const world = await World.withRelay(t);
  const approver = alwaysApproves({ phrase: recoveryPhrase() });
  const [alice, bob] = [await world.connect("Alice", { approver }), await world.connect("Bob")];
  assert.deepEqual([alice.hasRecoveryPhrase, bob.hasRecoveryPhrase], [true, false]);
  assert.deepEqual(world.warnings, []);
});
