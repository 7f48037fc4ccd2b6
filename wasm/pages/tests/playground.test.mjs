// Uses the playground as a new visitor would.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { serve } from "../../serve.mjs";
import { addAuthenticator, visit } from "../../tests/support/browser.mjs";
import { buildPage } from "../build.mjs";
import { takeTour } from "./tour.mjs";
import { assertInView, button, hasFocus, inspect, newTab, SCREENS } from "./visitor.mjs";

const SITE = await buildPage("playground");
const server = await serve(SITE);
after(() => server.close());

const MINUTE = 60_000;

function play(name, act, screen) {
  test(name, async (t) => {
    const page = await newTab(t, screen);
    const [alice, bob, relay, stranger] = ["alice", "bob", "relay", "stranger"].map((id) =>
      page.locator(`#${id}`),
    );
    await page.clock.install();
    await page.goto(server.url);
    await button(alice, "Pair").waitFor();
    const turn = (text) => page.locator("#turn").getByText(text).waitFor();
    await act({ page, alice, bob, relay, stranger, turn });
  });
}

/** From here on, packets move and agents retry only when the test lets time pass. */
async function stopClock(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + MINUTE);
}

async function makeCode(person) {
  await button(person, "Make a code").click();
  return person.locator(".code strong").textContent();
}

async function enter(person, code) {
  await person.getByLabel("Pairing code").fill(code);
  await button(person, "Pair").click();
}

async function exchangeCode({ alice, bob }) {
  await makeCode(alice);
  await button(alice, "Read it to Bob").click();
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

/** The field has focus, and the message that describes it is in view. */
async function assertProblem(person, label, pattern) {
  const field = person.getByLabel(label).and(person.locator("[aria-invalid=true]"));
  const message = person.locator(`#${await field.getAttribute("aria-describedby")}`);
  assert.match(await message.textContent(), pattern);
  await hasFocus(field);
  for (const element of [field, message]) await assertInView(element);
}

async function assertAsked(person, matter) {
  const card = person.locator(".prompt");
  await card.locator(":focus").waitFor();
  const shown = [card.locator("h3"), button(card, "Approve"), button(card, "Decline")];
  for (const element of [...shown, card.getByText(matter)]) await assertInView(element);
  const scrolls = (all) => all.filter((it) => getComputedStyle(it).overflowY !== "visible");
  const boxes = card.locator("xpath=ancestor-or-self::* | descendant::*[not(self::input)]");
  assert.deepEqual(await boxes.evaluateAll(scrolls), []);
}

for (const screen of Object.keys(SCREENS)) {
  play(
    `${screen}: focus leads through the tour, and each question is in view`,
    async ({ page, alice, bob, relay, stranger, turn }) => {
      const look = (name) => inspect(page, `playground-${screen}-${name}`);
      await turn("Alice's turn: make a code");
      await hasFocus(button(alice, "Make a code"));
      await look("start");
      await page.keyboard.press("Enter");
      await turn("Bob's turn: type the code");
      await hasFocus(button(alice, "Read it to Bob"));
      await assertInView(alice.locator(".code strong"));
      await page.keyboard.press("Enter");
      await hasFocus(bob.getByLabel("Pairing code"));
      await page.keyboard.press("Enter");

      await turn("Bob's turn: approve or decline. Then Alice's.");
      await assertAsked(bob, '"Alice"');
      await look("pairing");
      await approve(bob);
      await turn("Alice's turn: approve or decline.");
      await assertAsked(alice, '"Bob"');
      await approve(alice);

      await turn("send a message");
      await hasFocus(alice.getByLabel("Message"));
      await send(alice, "Are you free on Friday?");
      await turn("propose a plan");
      await button(alice, "Propose").click();
      await assertAsked(alice, "Dinner on Friday");
      await turn("Then Bob's");
      await look("plan");
      await approve(alice);
      await assertAsked(bob, "Dinner on Friday");
      await approve(bob);

      await turn("The stranger's turn");
      await hasFocus(button(stranger, "Slip in a clause"));
      assert.match(await stranger.getByRole("status").textContent(), /^Verified/);
      await assertInView(stranger.getByRole("status"));
      await page.keyboard.press("Enter");
      assert.match(await stranger.getByRole("status").textContent(), /^Refused. wrong_content/);
      await turn("That was the tour");
      await look("forged");
      assert.doesNotMatch(await relay.textContent(), /Friday/);
    },
    screen,
  );
}

test("Firefox takes the tour, at a phone's size and a desktop's", () =>
  visit(
    server.url,
    async (page) => {
      for (const { viewport } of [SCREENS.tiny, SCREENS.desktop]) {
        await page.setViewport(viewport);
        await takeTour(page);
        await page.click("#start-over");
      }
    },
    "firefox",
  ));

play(
  "a long plan scrolls with the page, under its question and over its buttons",
  async (scene) => {
    const { page, alice, bob } = scene;
    await exchangeCode(scene);
    await scene.turn("Then Alice's");
    for (const person of [bob, alice]) await approve(person);
    await alice.getByLabel("Plan").fill("A very long dinner. ".repeat(100));
    await button(alice, "Propose").click();
    for (const distance of [0, 400, 400]) {
      await page.evaluate((distance) => scrollBy(0, distance), distance);
      for (const part of ["h3", "[name=approve]", "[name=decline]"])
        await assertInView(alice.locator(`.prompt ${part}`));
    }
  },
  "tiny",
);

play("any edit to the record is refused, until it is undone", async (scene) => {
  const { alice, stranger } = scene;
  await pair(scene);
  await button(alice, "Propose").click();
  await bothApprove(scene, "Both approved the plan.");
  const [verdict, record] = [stranger.getByRole("status"), stranger.getByLabel("The record")];
  await record.fill((await record.inputValue()).replace("Friday", "Monday"));
  assert.match(await verdict.textContent(), /^Refused. wrong_content/);
  await button(stranger, "Undo edits").click();
  assert.match(await verdict.textContent(), /^Verified/);
});

for (const screen of ["tiny", "desktop"]) {
  play(
    `${screen}: each bad pairing code gets a message beside its field`,
    async ({ page, alice, bob, turn }) => {
      const go = (id) => screen === "tiny" && page.locator(`nav [aria-controls=${id}]`).click();
      const refused = async (person, code, pattern) => {
        await enter(person, code);
        await assertProblem(person, "Pairing code", pattern);
      };
      const code = await makeCode(alice);
      const [channel, first, ...rest] = code.split("-");
      await refused(alice, code.toUpperCase(), /^This is Alice's own code\. Bob is/);
      await go("bob");
      await refused(bob, "hello", /^This is not a pairing code/);
      await refused(bob, `${code}x`, new RegExp(`did you mean "${rest.at(-1)}"\\?$`));
      await refused(bob, ["7", first, ...rest].join(" "), /no code that starts with 7\./);
      assert.equal(await alice.locator(".spent").count(), 0);

      const wrong = [channel, first === "absurd" ? "accrue" : "absurd", ...rest].join("-");
      await refused(bob, wrong, /^The words were wrong.* Ask Alice for a new one\.$/);
      await turn("make a new code");
      await inspect(page, `playground-${screen}-wrong-code`);
      assert.equal(await alice.locator(".spent s").textContent(), code);
      assert.equal(await alice.locator(".code button").count(), 0);
      await refused(bob, code, /^This code is spent/);

      await go("alice");
      const [replaced, expired] = [await makeCode(alice), await makeCode(alice)];
      await page.clock.fastForward(16 * MINUTE);
      await alice.getByText("Expired after 15 minutes.").waitFor();
      await inspect(page, `playground-${screen}-spent`);
      await go("bob");
      await refused(bob, replaced, /^This code is no longer offered/);
      await refused(bob, expired, /^This code has expired/);
    },
    screen,
  );
}

play("a code that expires while its packets are lost says so", async (scene) => {
  const { page, bob, relay } = scene;
  await relay.getByLabel("Drop").check();
  await exchangeCode(scene);
  await page.clock.fastForward(16 * MINUTE);
  await assertProblem(bob, "Pairing code", /^This code has expired/);
  await relay.getByLabel("Drop").uncheck();
  await pair(scene);
});

play(
  "a wrong approval code gets a message beside its field, and five leave a way on",
  async (scene) => {
    const { page, bob, turn } = scene;
    await exchangeCode(scene);
    await turn("Then Alice's");
    for (const said of [/4 tries are left\.$/, /3/, /2/, /1 try is left\.$/, /five/, /five/]) {
      await bob.getByLabel("Approval code").fill("0000");
      await button(bob, "Approve").click();
      await assertProblem(bob, "Approval code", said);
    }
    await inspect(page, "playground-tiny-wrong-approval");
    await button(bob, "Decline").click();
    await turn("make a new code");
    await scene.alice.getByText("No bond: Bob declined.").waitFor();
  },
  "tiny",
);

play("abandoned attempts say nothing to people who have bonded since", async (scene) => {
  const { page, alice, bob, relay } = scene;
  await relay.getByLabel("Drop").check();
  await enter(alice, await makeCode(bob));
  await relay.getByText("dropped").waitFor();
  await stopClock(page);
  await relay.getByLabel("Drop").uncheck();
  await exchangeCode(scene);
  await page.clock.runFor(1000);
  for (const person of [alice, bob]) await approve(person);
  await page.clock.runFor(20 * MINUTE);
  for (const person of [alice, bob]) {
    assert.equal(await person.getByText("Bonded with").count(), 1);
    assert.equal(await person.locator(".refused, .prompt, .code:not(.spent)").count(), 0);
    assert.equal((await person.locator(".problem").allTextContents()).join(""), "");
  }
});

play("it counts down to when lost mail is sent again", async (scene) => {
  const { page, alice, bob, relay, turn } = scene;
  const retry = page.getByRole("timer");
  const says = async (wait, text) => {
    await page.clock.runFor(wait);
    assert.equal(await retry.textContent(), text);
  };
  const advice = "Turn off Drop at the relay to let it through.";
  await stopClock(page);
  await relay.getByLabel("Drop").check();
  await exchangeCode(scene);
  await says(500, `Mail was lost. Bob's agent sends again in 5 s. ${advice}`);
  await turn("The relay's turn");
  await says(5000, `Mail was lost. Bob's agent sends again in 20 s. ${advice}`);
  await relay.getByLabel("Drop").uncheck();
  await says(19_000, "Mail was lost. Bob's agent sends again in 1 s.");
  await says(2000, "");
  for (const person of [alice, bob]) await approve(person);
  await says(2000, "");

  await relay.getByLabel("Drop").check();
  await send(alice, "Hello?");
  await says(2500, `Mail was lost. Alice's agent sends again in 3 s. ${advice}`);
  await relay.getByLabel("Drop").uncheck();
  await says(5000, "");
  assert.deepEqual(await bob.locator(".bubble").allTextContents(), ["Hello?"]);
});

play("Start over gives the page as it first was", async (scene) => {
  const { page, alice, bob, relay, stranger, turn } = scene;
  const shown = async () => (await page.locator("body").innerText()).replaceAll(/did:key:\w+/g, "");
  const [first, root] = [await shown(), await alice.locator(".root").textContent()];
  await bob.getByLabel("Root key").selectOption("webcrypto");
  await bob.getByText("Only its root").waitFor();
  await pair(scene);
  await button(alice, "Propose").click();
  await bothApprove(scene, "Both approved");
  await stopClock(page);
  await relay.getByLabel("Tamper").check();
  await send(alice, "This is still on its way");
  await button(page, "Start over").click();
  await turn("Alice's turn: make a code");
  await page.clock.runFor(MINUTE);

  assert.equal(await shown(), first);
  assert.notEqual(await alice.locator(".root").textContent(), root);
  assert.equal(await bob.getByLabel("Root key").inputValue(), "memory");
  assert.equal(await page.locator(".done, .switches :checked").count(), 0);
  assert.ok(await stranger.isHidden());
  await hasFocus(button(alice, "Make a code"));
  await page.clock.resume();
  await pair(scene);
});

play("a root key can change at any point of a pairing", async (scene) => {
  const { page, alice, bob, turn } = scene;
  await stopClock(page);
  const points = [
    () => undefined,
    () => page.clock.runFor(200),
    () => page.clock.runFor(1000),
    () => page.clock.runFor(1000).then(() => approve(alice)),
    // Bob is bonded, and Alice does not know yet.
    async () => {
      for (const person of [alice, bob]) await page.clock.runFor(1000).then(() => approve(person));
    },
  ];
  for (const [index, reach] of points.entries()) {
    await exchangeCode(scene);
    await reach();
    const kind = index < 2 || index === 4 ? "webcrypto" : "memory";
    await [alice, bob][index % 2].getByLabel("Root key").selectOption(kind);
    await turn("Alice's turn: make a code");
    await page.clock.runFor(MINUTE);
    assert.equal(await page.locator(".prompt, .code, .packet").count(), 0);
  }
  await page.clock.resume();
  await pair(scene);
});

play("a double click or a second Enter does a thing once", async (scene) => {
  const { page, alice, bob } = scene;
  await button(alice, "Make a code").dblclick();
  assert.equal(await alice.locator(".code").count(), 1);
  await pair(scene);
  const twice = [
    () => button(alice, "Propose").dblclick(),
    () => button(alice, "Propose").evaluate((it) => [it.click(), it.click()]),
    () =>
      alice
        .getByLabel("Plan")
        .press("Enter")
        .then(() => page.keyboard.press("Enter")),
  ];
  for (const propose of twice) {
    await propose();
    await page.clock.runFor(1000);
    for (const person of [alice, bob]) assert.equal(await person.locator(".prompt").count(), 1);
    await button(alice, "Decline").dblclick();
    await bob.locator(".prompt").waitFor({ state: "detached" });
  }
  assert.equal(await bob.getByText("Alice declined the plan.").count(), twice.length);
});

play("a passkey that fails is explained, and the identity stays", async (scene) => {
  const { page, alice } = scene;
  const root = await alice.locator(".root").textContent();
  const refused = async (kind, pattern) => {
    await alice.getByLabel("Root key").selectOption(kind);
    await alice.getByRole("alert").getByText(pattern).waitFor();
    await assertProblem(alice, "Root key", pattern);
    assert.equal(await alice.getByLabel("Root key").inputValue(), "memory");
  };
  await addAuthenticator(page, { hasPrf: false });
  await refused("signIn", /^No passkey answered\./);
  await refused("passkey", /^This passkey cannot derive a key/);
  await page.evaluate(() => delete globalThis.PublicKeyCredential);
  await refused("passkey", /^This browser has no passkeys/);
  assert.equal(await alice.locator(".root").textContent(), root);

  await page.goto(server.url.replace("localhost", "127.0.0.1"));
  await refused("passkey", /^Passkeys need a page with a name/);
  await pair(scene);
});

for (const [what, arrange, explanation] of [
  [
    "is missing",
    (page) => page.route("**/*.wasm", (it) => it.fulfill({ status: 404 })),
    /did not load/,
  ],
  [
    "is damaged",
    (page) => page.route("**/*.wasm", (it) => it.fulfill({ body: "x" })),
    /is damaged/,
  ],
  ["has no script", (page) => page.route("**/main.js", (it) => it.abort()), /did not load/],
  ["is not allowed", (page) => page.addInitScript("delete window.WebAssembly"), /turned off/],
  ["is in a file", () => pathToFileURL(`${SITE}/index.html`).href, /on a web server/],
]) {
  test(`a module that ${what} is explained`, async (t) => {
    const page = await newTab(t, "tiny", /Failed to load resource|CORS/);
    const url = await arrange(page);
    await page.goto(typeof url === "string" ? url : server.url);
    const alert = page.getByRole("alert").getByText("This page could not start.");
    assert.match(await alert.textContent(), explanation);
    await assertInView(alert);
    assert.equal(await page.getByRole("button").count(), 0);
  });
}

play("messages arrive once and in order, whatever the relay does", async (scene) => {
  const { page, alice, bob, relay } = scene;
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
  await assertProblem(scene.bob, "Pairing code", /or the relay tampered/);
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
  const { page, alice, bob, stranger } = scene;
  const { devtools, authenticatorId } = await addAuthenticator(page);
  await alice.getByLabel("Root key").selectOption("passkey");
  await bob.getByLabel("Root key").selectOption("webcrypto");
  for (const person of [alice, bob]) await person.getByText("Only its root can approve.").waitFor();
  await pair(scene);

  await button(bob, "Propose").click();
  await button(bob, "Sign with WebCrypto").waitFor();
  await bothApprove(scene, "Both approved the plan.");
  assert.equal(
    await stranger.getByRole("status").textContent(),
    "Verified. Approved by Alice (signed with the root) and Bob (signed with the root).",
  );

  await devtools.send("WebAuthn.setUserVerified", { authenticatorId, isUserVerified: false });
  await button(alice, "Propose").click();
  await button(alice, "Approve by passkey").click();
  await alice.locator(".prompt").getByRole("alert").getByText("No passkey answered.").waitFor();
  await button(alice, "Decline").click();
  await bob.getByText("Alice declined the plan.").waitFor();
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
