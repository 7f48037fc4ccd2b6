import assert from "node:assert/strict";
import { test } from "node:test";

import { addAuthenticator, PACKAGE, visitFolder } from "../../tests/support/browser.mjs";
import { EXPECTED } from "./journey.mjs";
import { RUNTIMES, runScript, World } from "./world.mjs";

for (const runtime of Object.keys(RUNTIMES)) {
  test(`the whole product works in ${runtime}, and the program then ends`, async (t) => {
    const { relay, folder } = await World.withRelay(t);
    const printed = await runScript(runtime, "journey-main.mjs", [relay, folder]);
    assert.deepEqual(JSON.parse(printed), EXPECTED);
  });
}

const inPage = (use, browser) => visitFolder(PACKAGE, "/tests/support/blank.html", use, browser);

for (const browser of ["chromium", "firefox"]) {
  test(`the whole product works in ${browser}`, async (t) => {
    const { relay } = await World.withRelay(t);
    const run = async (relay) => {
      const client = await import("/dist/web/client.js");
      const testing = await import("/dist/web/testing.js");
      return (await import("/client/tests/journey.mjs")).journey(
        { client, testing },
        relay,
        "test",
      );
    };
    assert.deepEqual(await inPage((page) => page.evaluate(run, relay), browser), EXPECTED);
  });
}

test("a passkey approves in a page, also after it connects again", async (t) => {
  const world = await World.withRelay(t);
  const alice = await world.connect("Alice");
  const { link } = await alice.invite();
  const run = async ({ relay, link }) => {
    const { connect, passkeyApprover } = await import("/dist/web/client.js");
    const asked = [];
    const approver = passkeyApprover({ ask: (text) => asked.push(text) > 0 });
    await (await connect({ home: "bob", name: "Bob", relay, approver })).close();
    const me = await connect({ home: "bob", approver });
    await me.agree("Lunch", [await me.join(link)]);
    await me.close();
    return asked;
  };
  const asked = await inPage(async (page) => {
    await addAuthenticator(page);
    return page.evaluate(run, { relay: world.relay, link });
  });
  assert.equal(asked.length, 2);
  assert.match(asked[0], /Alice/);
  assert.match(asked[1], /Lunch/);
});
