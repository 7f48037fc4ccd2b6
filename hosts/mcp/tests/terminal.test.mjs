import assert from "node:assert/strict";
import * as fs from "node:fs";
import { test } from "node:test";

import { verifyConsent } from "handfast";

import { APPROVAL_CODE, assertNoSecrets, assertSealed } from "./secrets.mjs";
import { program, World } from "./world.mjs";

const PLAN = { release: "on the second Tuesday", rollback: "within the hour" };

for (const way of ["forms", "a terminal"]) {
  test(`a model pairs with the terminal agent and ratifies a plan, approved in ${way}`, async (t) => {
    const world = new World(t);
    const relay = await world.relay();
    const person = way === "forms" && (() => ({ action: "accept", content: { approve: true } }));
    const alice = await world.connect(world.init("Alice", relay), { person, modern: true });
    const bob = (...args) =>
      world.start(program("handfast"), ["--home", world.home("Bob"), ...args]);
    const finished = (screen) => screen.succeed();
    await finished(bob("init", "Bob", "--relay", relay, "--dev"));

    const codes = [];
    async function aliceApproves() {
      const earlier = alice.forms.length;
      if (person) return alice.until(() => alice.forms.length > earlier);
      await alice.until((status) => status.awaitingPerson[0]);
      const review = world.command("Alice", "review");
      codes.push(...(await review.expect(APPROVAL_CODE)));
      await review.answer(/skip: /, codes.at(-1));
      await finished(review);
    }
    async function bobApproves(screen, shown) {
      await screen.expect(shown);
      await screen.answer(/Approve\? /, "yes");
      await finished(screen);
    }

    // Either side can make the code.
    const meeting = bob(person ? "join" : "pair");
    if (person) await meeting.answer(/Code or invite: /, (await alice.call("pair")).code);
    else await alice.call("pair", { code: (await meeting.expect(/code: (\S+)\n/))[1] });
    await Promise.all([aliceApproves(), bobApproves(meeting, /Alice/)]);
    const { peer } = await alice.event("bonded");

    const [greeting, goal] = ["Shall we settle the release?", "Agree on the day of the release"];
    await finished(bob("send", "Alice", greeting));
    assert.ok((await alice.event("message")).body.includes(greeting));
    const opening = bob("negotiate", "open", "Alice", goal, "--by-code");
    await bobApproves(opening, /day of the release/);
    await aliceApproves();
    const { id, context } = await alice.until((it) =>
      it.negotiations.find((n) => n.state === "open"),
    );

    const watching = bob("watch");
    await alice.call("negotiate", { id, propose: JSON.stringify(PLAN) });
    await watching.expect(/version 1: your turn/);
    await watching.end();
    await bobApproves(bob("negotiate", "accept", "1"), /second Tuesday/);
    await aliceApproves();
    await bob("watch").expect(/version 1: agreed/);
    const { you } = await alice.until((it) => it.negotiations[0].state === "agreed" && it);

    const { file } = await alice.call("record", { context });
    for (const record of [fs.readFileSync(file, "utf8"), await finished(bob("export", "record"))]) {
      const { content } = verifyConsent(record, { roots: [you, peer], context });
      assert.deepEqual(JSON.parse(content), PLAN);
    }
    assert.equal(codes.length + alice.forms.length, 3);
    assertNoSecrets(alice, world.home("Alice"), codes);
    assertSealed(world, [greeting, goal, ...Object.values(PLAN)]);
    if (!person) return;

    // What was agreed stands while its revision waits.
    const plan = world.home("plan.json");
    fs.writeFileSync(plan, '{"price":5}');
    await bobApproves(bob("propose", plan, "Alice", "--by-code"), /price/);
    await aliceApproves();
    const agreed = await alice.until((it) => it.agreements.find((a) => a.versionThatStands === 1));
    fs.writeFileSync(plan, '{"price":6}');
    await bobApproves(bob("revise", plan, agreed.context), /price/);
    const saved = await alice.call("record", { context: agreed.context });
    assert.equal(saved.stands, true);
    assert.match(saved.plan, /price\W+5/);
  });
}
