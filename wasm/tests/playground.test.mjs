// Uses the playground as a visitor would. With SCREENSHOTS set to a folder, saves pictures there.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SITE } from "../playground/build.mjs";
import { addAuthenticator, visitFolder } from "./support/browser.mjs";

const button = (panel, name) => panel.getByRole("button", { name, exact: true });

function play(name, act) {
  test(name, () =>
    visitFolder(SITE, "/", async (page) => {
      const [alice, bob, relay, stranger] = ["alice", "bob", "relay", "stranger"].map((id) =>
        page.locator(`#${id}`),
      );
      const snap = async (name) => {
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
      };
      await button(bob, "Pair").waitFor();
      await page.clock.install();
      await act({ page, alice, bob, relay, stranger, snap });
    }),
  );
}

/** From here on, packets move and agents retry only when the test lets time pass. */
async function stopClock(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
}

async function exchangeCode({ alice, bob }) {
  await button(alice, "Make a code").click();
  await button(alice, "Read it to Bob").last().click();
  await button(bob, "Pair").click();
}

async function approve(person) {
  const prompt = person.locator(".prompt");
  await prompt.waitFor();
  const code = prompt.locator("code");
  if (await code.isVisible())
    await prompt.getByLabel("Approval code").fill(await code.textContent());
  await prompt.locator("[name=approve]").click();
  await prompt.waitFor({ state: "detached" });
}

async function bothApprove({ alice, bob }, outcome) {
  for (const person of [alice, bob]) await approve(person);
  for (const person of [alice, bob]) await person.getByText(outcome).waitFor();
}

async function pair(scene) {
  await exchangeCode(scene);
  await bothApprove(scene, "Bonded with");
}

async function send(person, text) {
  await person.getByLabel("Message").fill(text);
  await button(person, "Send").click();
}

play("two people pair, chat and approve a plan, and an edited record fails", async (scene) => {
  const { alice, bob, relay, stranger, snap } = scene;
  await snap("start");
  await exchangeCode(scene);
  await alice.getByLabel("Approval code").fill("0000");
  await button(alice, "Approve").click();
  await alice.getByText("wrong_proof").waitFor();
  await snap("pairing");
  await bothApprove(scene, "Bonded with");

  await send(alice, "Are you free on Friday?");
  await bob.getByText("Are you free on Friday?").waitFor();
  await send(bob, "After six, yes.");
  await alice.getByText("After six, yes.").waitFor();
  await button(alice, "Propose").click();
  await bob.locator(".prompt").getByText("Dinner on Friday").waitFor();
  await snap("plan");
  await bothApprove(scene, "Both approved the plan.");
  assert.doesNotMatch(await relay.textContent(), /Friday/);

  const [verdict, record] = [stranger.getByRole("status"), stranger.getByLabel("The record")];
  assert.match(await verdict.textContent(), /^Verified/);
  await snap("verified");
  await record.fill((await record.inputValue()).replace("Friday", "Monday"));
  assert.match(await verdict.textContent(), /^Refused. wrong_content/);
  await button(stranger, "Undo edits").click();
  assert.match(await verdict.textContent(), /^Verified/);
  await button(stranger, "Slip in a clause").click();
  assert.match(await verdict.textContent(), /^Refused. wrong_content/);
  await snap("forged");
});

play("messages arrive once and in order, whatever the relay does", async (scene) => {
  const { page, alice, bob, relay, snap } = scene;
  await pair(scene);
  await stopClock(page);
  for (const [name, fate] of [
    ["Replay", "refused: replayed"],
    ["Tamper", "refused: bad_tag"],
    ["Drop", "dropped"],
  ]) {
    await relay.getByLabel(name).check();
    await send(alice, name);
    await page.clock.runFor(1000);
    await relay.getByText(fate).first().waitFor();
    await snap("relay");
    await relay.getByLabel(name).uncheck();
  }
  assert.deepEqual(await bob.locator(".bubble").allTextContents(), ["Replay"]);

  await page.clock.runFor(60_000);
  await alice.locator(".sending").first().waitFor({ state: "detached" });
  assert.deepEqual(await bob.locator(".bubble").allTextContents(), ["Replay", "Tamper", "Drop"]);
});

play("a pairing that the relay tampers with makes no bond", async (scene) => {
  const { page, relay } = scene;
  await stopClock(page);
  await exchangeCode(scene);
  await relay.getByLabel("Tamper").check();
  await page.clock.runFor(1000);
  assert.deepEqual(await relay.locator(".fate").allTextContents(), [
    "delivered",
    "refused: handshake_failed",
  ]);
  assert.equal(await page.locator(".prompt").count(), 0);
});

play("what a peer writes stays text", async (scene) => {
  const { page, alice, bob } = scene;
  await pair(scene);
  await send(alice, "<img src=x>\u202eevil");
  assert.equal(await bob.locator(".bubble").textContent(), String.raw`<img src=x>\u202eevil`);
  await alice.getByLabel("Plan").fill("<img src=x>");
  await button(alice, "Propose").click();
  await bob.locator(".prompt").getByText("<img src=x>").waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

play("a passkey and a WebCrypto key each issue, pair and consent as a root", async (scene) => {
  const { page, alice, bob, stranger, snap } = scene;
  const { devtools, authenticatorId } = await addAuthenticator(page);
  await alice.getByLabel("Root key").selectOption("passkey");
  await bob.getByLabel("Root key").selectOption("webcrypto");
  for (const person of [alice, bob]) await person.getByText("Only its root can approve.").waitFor();
  await pair(scene);

  await button(bob, "Propose").click();
  await button(bob, "Sign with the WebCrypto key").waitFor();
  await snap("passkey");
  await bothApprove(scene, "Both approved the plan.");
  assert.equal(
    await stranger.getByRole("status").textContent(),
    "Verified. Approved by Alice (signed with the root) and Bob (signed with the root).",
  );

  await devtools.send("WebAuthn.setUserVerified", { authenticatorId, isUserVerified: false });
  await button(alice, "Propose").click();
  await button(alice, "Approve with a passkey").click();
  await alice.locator(".refused").waitFor();
  assert.equal(await alice.locator(".prompt").count(), 1);
});

play("a person who comes back signs in with their passkey, as the same root", async (scene) => {
  const { page, alice } = scene;
  await addAuthenticator(page);
  await alice.getByLabel("Root key").selectOption("passkey");
  await alice.getByText("This is a new identity.").waitFor();
  const root = await alice.locator(".root").textContent();

  await page.reload();
  await alice.getByLabel("Root key").selectOption("signIn");
  await alice.getByText("This is your passkey's identity.").waitFor();
  assert.equal(await alice.locator(".root").textContent(), root);
  await pair(scene);
});
