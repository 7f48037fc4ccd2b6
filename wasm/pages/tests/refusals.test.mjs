// Real assertions from Chromium's authenticator that must not count. The page explains each, and the
// agent's gate refuses it too, as it would from a page that did not check.

import assert from "node:assert/strict";
import { test } from "node:test";

import { passkeySignature, verifyConsent } from "handfast";
import { openSession } from "handfast/host";

import { eventually } from "../../client/tests/world.mjs";
import { serve } from "../../serve.mjs";
import { Household, SITE } from "./household.mjs";
import { button, inspect } from "./visitor.mjs";

/** Opens a question and cancels its passkey's dialog. Gives what the page asked to have signed. */
async function requestFor(house, text) {
  await house.openQuestion(text);
  await house.page.evaluate(() => {
    globalThis.instead = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await button(house.page, "Approve").click();
  await house.sees("No passkey answered.");
  return house.page.evaluate(() => {
    const { challenge, allowCredentials, userVerification } = globalThis.requests.at(-1).publicKey;
    return { challenge: [...challenge], id: [...allowCredentials[0].id], userVerification };
  });
}

/** Has the authenticator sign on a page at `url`, and goes back to the wallet. */
async function assertion({ page, server }, request, url = server.url) {
  await page.goto(url);
  const parts = await page.evaluate(async ({ challenge, id, userVerification }) => {
    const allowCredentials = [{ type: "public-key", id: Uint8Array.from(id) }];
    const publicKey = { challenge: Uint8Array.from(challenge), allowCredentials, userVerification };
    const { response } = await navigator.credentials.get({ publicKey });
    const { authenticatorData, clientDataJSON, signature } = response;
    return [authenticatorData, clientDataJSON, signature].map((it) => [...new Uint8Array(it)]);
  }, request);
  await page.goto(server.url);
  return parts;
}

async function assertExplained(house, text, parts, explanation) {
  await house.page.evaluate(([authenticatorData, clientDataJSON, signature]) => {
    globalThis.instead = async () => ({
      response: { authenticatorData, clientDataJSON, signature },
    });
  }, parts);
  await house.openQuestion(text);
  await button(house.page, "Approve").click();
  await house.sees(explanation);
}

/** Puts an assertion straight to the gate, for the question that was asked first. */
function atGate({ alice: { loop }, approver }, parts) {
  const signature = passkeySignature(...parts.map((it) => Uint8Array.from(it)));
  return loop.call((agent) => {
    const proof = { type: "approver", approver: approver.id, signature };
    agent.approve(agent.pendingItems()[0].item, proof);
  });
}

async function assertRefused(house, parts, code) {
  const waiting = () => house.alice.loop.read((agent) => agent.pendingItems());
  const before = waiting();
  await assert.rejects(atGate(house, parts), { code });
  assert.deepEqual(waiting(), before);
}

for (const [name, algorithm] of Object.entries({ ES256: -7, Ed25519: -8 })) {
  test(`${name}: another question, another origin and no user verification`, async (t) => {
    const house = await Household.linked(t, { algorithm });
    const { devtools, authenticatorId } = house;
    await house.restart({}, openSession);
    const agreeing = house.propose({ plan: "first" });
    const request = await requestFor(house, "first");
    await button(house.page, "‹ All questions").click();
    house.propose({ plan: "second" });

    const forSecond = await assertion(house, await requestFor(house, "second"));
    await assertExplained(house, "first", forSecond, "The question changed");
    await assertRefused(house, forSecond, "wrong_challenge");

    // Another port has the same relying party, so the authenticator signs.
    const elsewhere = await serve(SITE);
    t.after(() => elsewhere.close());
    const fromElsewhere = await assertion(house, request, elsewhere.url);
    await assertExplained(house, "first", fromElsewhere, "signed for another site");
    await assertRefused(house, fromElsewhere, "wrong_origin");

    await devtools.send("WebAuthn.setResponseOverrideBits", { authenticatorId, isBadUV: true });
    const unverified = await assertion(house, request);
    await assertExplained(house, "first", unverified, "did not check that it is you");
    await inspect(house.page, "wallet-phone-refused");
    await assertRefused(house, unverified, "user_not_verified");

    await devtools.send("WebAuthn.setResponseOverrideBits", { authenticatorId });
    await atGate(house, await assertion(house, request));
    await agreeing;
  });
}

test("a removed approver is refused and told, and what it signed needs the root's word", async (t) => {
  const house = await Household.linked(t);
  const { page, alice, bob } = house;
  const agreeing = house.propose({ plan: "before" });
  await house.openQuestion("before");
  await button(page, "Approve").click();
  const { record, context } = await agreeing;
  house.propose({ plan: "after" });
  const sound = await assertion(house, await requestFor(house, "after"));
  await house.openQuestion("after");

  house.rootSays = { then: (say) => say(/"after"/.test(house.asked.at(-1)) ? "later" : true) };
  await alice.removeApprover(house.approver.id);
  await house.sees('This device no longer answers for "Alice".');
  await page.reload();
  await house.sees('This device no longer answers for "Alice".');
  assert.equal(await page.locator(".row").count(), 0);
  await inspect(page, "wallet-phone-removed");

  const retirements = await eventually(() => bob.retirements()[0] && bob.retirements());
  const expected = { roots: [alice.root, bob.root], context, retirements };
  assert.throws(() => verifyConsent(record, expected), { code: "unconfirmed" });
  await house.restart({}, openSession);
  await assertRefused(house, sound, "approver_removed");
});

test("what only the root may approve can only be declined here", async (t) => {
  const house = await Household.linked(t);
  const { page } = house;
  const agreeing = house.propose({ sell: "the house" }, { rootRequired: true });
  await house.openQuestion("Only your root key can approve this");
  assert.deepEqual(await page.locator(".actions button:visible").allTextContents(), ["Decline"]);
  await inspect(page, "wallet-phone-root-only");
  await button(page, "Decline").click();
  await button(page.getByRole("dialog"), "Decline").click();
  await assert.rejects(agreeing, { code: "withdrawn" });
});
