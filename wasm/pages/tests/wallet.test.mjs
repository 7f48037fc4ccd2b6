// Uses the wallet page as its person would, with a real relay and real agents.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";

import { verifyConsent } from "handfast";
import { openSession } from "handfast/host";
import sirv from "sirv";

import { eventually } from "../../client/tests/world.mjs";
import { serve } from "../../serve.mjs";
import { visit } from "../../tests/support/browser.mjs";
import { Household, SITE } from "./household.mjs";
import { softPasskeys } from "./soft-passkeys.mjs";
import { assertInView, button, hasFocus, inspect, SCREENS } from "./visitor.mjs";

const PLAN = { dinner: "Friday at 19:00", place: "Trattoria Lucia", bill: "split evenly" };
const NETWORK = /Failed to load resource/;

const heading = (page, name) => page.getByRole("heading", { name });

function signerOf({ record, context }, { alice, bob }) {
  const { approvers } = verifyConsent(record, { roots: [alice.root, bob.root], context });
  return approvers.find(({ root }) => root === alice.root);
}

async function typeCode({ page, world }, code, relay = world.relay) {
  await page.getByLabel("Code or link").fill(code);
  await page.getByLabel("Your agent's relay").fill(relay);
  await button(page, "Link with a passkey").click();
}

async function assertProblem({ page }, field, pattern) {
  await assertInView(page.locator(`#${field} .problem`).getByText(pattern));
}

for (const [screen, algorithm, keyLength, way] of [
  ["tiny", -7, 65, "link"],
  ["phone", -8, 32, "link"],
  ["sideways", -8, 32, "code"],
  ["desktop", -7, 65, "code"],
]) {
  const name = `${screen}: linked by a ${way}, ${algorithm === -7 ? "ES256" : "Ed25519"} approves`;
  test(`${name} for an agent that holds no key`, async (t) => {
    const house = await Household.withPhone(t, { screen, algorithm });
    const { page, server } = house;
    const look = (name) => inspect(page, `wallet-${screen}-${name}`);
    let sign;
    house.rootSays = new Promise((resolve) => (sign = resolve));
    const { code, link, linked } = await house.offer();
    await page.goto(way === "link" ? link : server.url);
    await hasFocus(heading(page, "Link this device"));
    await look("link");
    if (way === "link") await button(page, "Link with a passkey").click();
    else await typeCode(house, ` ${code.toUpperCase().replaceAll("-", " ")} `);

    await hasFocus(heading(page, "Now approve at your agent"));
    assert.equal(page.url(), `${server.url}/`);
    await look("linking");
    await page.reload();
    await heading(page, "Now approve at your agent").waitFor();
    const fingerprint = await page.locator("#fingerprint").textContent();
    await eventually(() => house.asked.at(-1).includes(fingerprint));
    sign(true);
    assert.equal((await linked).fingerprint, fingerprint);
    await house.sees('Linked. This device now answers for "Alice".');
    await hasFocus(heading(page, "Nothing waits"));
    await look("linked");

    await house.restart();
    const agreeing = house.propose(PLAN);
    await house.sees("1 question waits");
    const second = house.alice.agree({ lend: "the ladder, until May" }, [...house.alice.contacts]);
    await house.sees("2 questions wait");
    assert.deepEqual(await page.locator(".who").allTextContents(), [
      'The contact who calls themselves "Bob" asks',
      "Your agent asks",
    ]);
    assert.equal(await page.title(), "(2) Handfast wallet");
    await look("list");

    await house.openQuestion("Trattoria");
    await hasFocus(heading(page, /^Approve this agreement/));
    for (const part of ["h2", "[name=approve]", "[name=decline]"])
      await assertInView(page.locator(`.question ${part}`));
    await look("question");
    await button(page, "Approve").click();
    const { signedBy, certificate } = signerOf(await agreeing, house);
    assert.equal(signedBy, "approver");
    assert.equal(certificate.key.publicKey.length, keyLength);
    assert.equal(certificate.key.origin.asString(), server.url);
    await hasFocus(heading(page, "1 question waits"));

    await house.openQuestion("ladder");
    await button(page, "Decline").click();
    await look("decline");
    await button(page, "Go back").click();
    assert.equal(house.alice.questions().length, 1);
    await button(page, "Decline").click();
    await Promise.all([
      button(page.getByRole("dialog"), "Decline").click(),
      assert.rejects(second, { code: "withdrawn" }),
    ]);
    await house.sees("Your agent's questions appear here");
  });
}

test("Firefox links and approves, with passkeys that a script stands in for", async (t) => {
  const house = await Household.open(t);
  const { link, linked } = await house.offer();
  const use = async (page) => {
    await page.evaluate(softPasskeys);
    await page.locator("#submit button").click();
    await linked;
    await house.restart();
    for (const { viewport } of [SCREENS.tiny, SCREENS.desktop]) {
      await page.setViewport(viewport);
      const agreeing = house.propose(PLAN);
      await page.locator(".row:enabled").click();
      await page.locator("[name=approve]").click();
      assert.equal(signerOf(await agreeing, house).signedBy, "approver");
    }
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
    house.server.close();
    await page.reload();
    await page.waitForSelector("#waiting", { visible: true });
  };
  await visit(link, use, "firefox");
});

test("a revision shows its differences, and never changes under a finger", async (t) => {
  const house = await Household.linked(t, { screen: "phone" });
  const { page, world, alice, bob } = house;
  await house.restart({}, openSession);
  await house.alice.loop.call((agent) => agent.nameContact(bob.root, "Bob"));
  await house.openQuestion("Give a name of your own");
  await button(page, "Approve").click();
  await house.sees("Your agent's questions appear here");

  await bob.close();
  const { loop } = await world.connect("Bob", {}, openSession);
  const context = await loop.call((agent) => agent.propose([alice.root], JSON.stringify(PLAN)));
  const revise = async (change) => {
    await loop.call((agent) => agent.revise(context, JSON.stringify({ ...PLAN, ...change })));
    await house.sees("That question was answered elsewhere, replaced or withdrawn.");
    await house.openQuestion("This is a revision.");
  };
  await house.openQuestion('"Bob" asks');
  await revise({ bill: "Alice pays" });
  assert.deepEqual(await page.locator("del, ins").allTextContents(), [
    '- "/bill": "split evenly"',
    '+ "/bill": "Alice pays"',
  ]);
  assert.match(await page.locator("pre").textContent(), /Trattoria Lucia/);
  await inspect(page, "wallet-phone-revision");

  await revise({ "<b>": "<img src=x>\n+ \u202e" });
  const added = await page.locator("ins").first().textContent();
  assert.equal(added, String.raw`+ "/<b>": "<img src=x>\n+ \u202e"`);
  assert.equal(await page.locator("main :is(img, b)").count(), 0);
  await page.goBack();
  await hasFocus(heading(page, "1 question waits"));
});

test("one page answers for two agents, with a passkey for each", async (t) => {
  const house = await Household.linked(t);
  const { page, world } = house;
  const work = await world.connect("Alice at work");
  await page.getByText("This device", { exact: true }).click();
  await button(page, "Link another agent").click();
  await work.linkApprover({ show: (code) => typeCode(house, code) });
  await house.sees('now answers for "Alice at work"');
  assert.equal((await house.passkeys()).length, 2);

  const invite = await house.alice.invite();
  const joining = (await world.connect("Carol")).join(invite.link);
  await house.openQuestion('Your agent asks you as "Alice"');
  await house.sees('"Carol"');
  await inspect(page, "wallet-phone-pairing");
  await button(page, "Approve").click();
  assert.equal((await joining).root, house.alice.root);
});

test("after a recovery, the stolen agent is told from the new one, and can be unlinked", async (t) => {
  const house = await Household.linked(t);
  const { page, world } = house;
  const back = await world.connect("new laptop", { name: "Alice" });
  await page.getByText("This device", { exact: true }).click();
  await button(page, "Link another agent").click();
  await back.linkApprover({ show: (code) => typeCode(house, code) });
  await house.sees(/now answers for "Alice" \(linked .+\)\.$/);

  house.alice.agree({ pay: "the thief" }, [house.toBob]).catch(() => undefined);
  await house.sees(/^Your agent asks you as "Alice" \(linked .+\)$/);
  await inspect(page, "wallet-phone-namesakes");
  await button(page, "Unlink").first().click();
  await button(page.getByRole("dialog"), "Unlink").click();
  await house.sees("Nothing waits");
  await house.sees("no longer answers");
  await eventually(() => !house.alice.approvers()[0].isLinked);
  assert.ok(back.approvers()[0].isLinked);
  await page.reload();
  await house.sees("Nothing waits");
  assert.equal(await page.locator("#news").textContent(), "");
});

test("linking the same agent again leaves one approver, which works", async (t) => {
  const house = await Household.linked(t);
  const { page, alice } = house;
  house.rootSays = true;
  const { link, linked } = await house.offer();
  await page.goto(link);
  await button(page, "Link with a passkey").click();
  const { id } = await linked;
  await eventually(() => alice.approvers().length === 1);
  house.rootSays = "later";
  const agreeing = house.propose(PLAN);
  await house.openQuestion("Trattoria");
  await button(page, "Approve").click();
  assert.equal(signerOf(await agreeing, house).certificate.id, id);
  assert.notEqual(id, house.approver.id);
});

test("a long question scrolls with the page, between its first line and its buttons", async (t) => {
  const house = await Household.linked(t, { screen: "tiny" });
  house.propose({ clauses: Array.from({ length: 200 }, (_, it) => `Clause ${it}`) });
  await house.openQuestion("Clause 0");
  for (const distance of [0, 1000, 9000]) {
    await house.page.evaluate((distance) => scrollBy(0, distance), distance);
    for (const part of ["h2", "[name=approve]", "[name=decline]"])
      await assertInView(house.page.locator(`.question ${part}`));
  }
  await assertInView(house.page.locator(".details li").last());
});

test("with no network it opens, and keeps an answer until it can be sent", async (t) => {
  const house = await Household.linked(t, { expected: NETWORK });
  const { page } = house;
  const agreeing = house.propose(PLAN);
  await house.sees("1 question waits");
  await page.evaluate(() => navigator.serviceWorker.ready);
  house.server.close();
  await page.context().setOffline(true);
  await page.reload();
  await house.sees("You can still answer");
  await house.openQuestion("Trattoria");
  await button(page, "Approve").click();
  await house.sees("Your answer is on its way");
  await page.reload();
  await house.sees("Your answer is on its way");
  await house.sees("You can still answer");
  await inspect(page, "wallet-phone-offline");
  assert.equal(house.alice.questions().length, 1);

  await page.context().setOffline(false);
  assert.equal(signerOf(await agreeing, house).signedBy, "approver");
  await house.sees(/^Connected$/);
  await house.sees("Nothing waits");
});

test("it says when the relay is down, and catches up when that is back", async (t) => {
  const house = await Household.linked(t, { expected: NETWORK });
  await house.relay.end();
  await house.sees("The relay cannot be reached");
  await house.sees("Nothing has come");
  await house.world.startRelay({ port: house.relay.port });
  house.propose(PLAN);
  await house.sees("1 question waits");
  await house.sees(/^Connected$/);
  assert.equal(await house.page.locator("#trouble").textContent(), "");
});

test("the news of an answer does not stand above a later question", async (t) => {
  const house = await Household.linked(t);
  house.propose(PLAN);
  await house.openQuestion("Trattoria");
  await button(house.page, "Approve").click();
  await house.sees("You approved.");
  house.propose({ guests: ["Carol", "Dave"] });
  await house.sees('"guests": ["Carol" · "Dave"]');
  assert.equal(await house.page.locator("#news").textContent(), "");
});

test("questions wait for a page that is closed", async (t) => {
  const house = await Household.linked(t);
  await house.page.goto("about:blank");
  house.propose(PLAN);
  await eventually(() => house.alice.questions().length === 1);
  await house.page.goto(house.server.url);
  await house.sees("1 question waits");
});

test("two tabs stay in step, and a double tap answers once", async (t) => {
  const house = await Household.linked(t);
  const { page } = house;
  const other = await page.context().newPage();
  await other.goto(house.server.url);
  const agreeing = house.propose(PLAN);
  await house.openQuestion("Trattoria", other);
  await page.bringToFront();
  await page.locator(".row").dblclick();
  assert.equal(await page.evaluate(() => globalThis.requests.length), 0);
  await button(page, "Approve").evaluate((it) => [it.click(), it.click()]);
  await agreeing;
  assert.equal(await page.evaluate(() => globalThis.requests.length), 1);
  await house.sees("You approved.");
  await house.sees(/^That question was answered/, other);
  for (const tab of [page, other]) await house.sees("Nothing waits", tab);

  await other.getByText("This device", { exact: true }).click();
  await inspect(other, "wallet-phone-device");
  await button(other, "Unlink").click();
  await button(other.getByRole("dialog"), "Unlink").click();
  await heading(page, "Link this device").waitFor();
  await eventually(() => !house.alice.approvers()[0].isLinked);

  house.rootSays = true;
  await page.goto((await house.offer()).link);
  await button(page, "Link with a passkey").click();
  await house.sees("Linked. This device now answers");
  house.rootSays = "later";
  house.propose(PLAN);
  for (const tab of [page, other]) await house.sees("1 question waits", tab);
  // The first device's two databases are gone.
  await eventually(async () => (await page.evaluate(() => indexedDB.databases())).length === 2);
});

test("a question that is answered elsewhere closes, with its passkey's dialog", async (t) => {
  const house = await Household.linked(t);
  const { page } = house;
  const agreeing = house.propose(PLAN);
  await house.openQuestion("Trattoria");
  await page.evaluate(() => {
    globalThis.instead = ({ signal }) =>
      new Promise((_, reject) => (signal.onabort = () => reject(signal.reason)));
  });
  await button(page, "Approve").click();
  house.rootSays = true;
  await house.alice.askAgain();
  assert.equal(signerOf(await agreeing, house).signedBy, "root");
  await house.sees("That question was answered elsewhere");
  await hasFocus(heading(page, "Nothing waits"));
  assert.ok(await page.evaluate(() => globalThis.requests[0].signal.aborted));
});

test("a question that is open across a renewal can still be approved", async (t) => {
  const house = await Household.linked(t);
  const agreeing = house.propose(PLAN);
  await house.openQuestion("Trattoria");
  house.rootSays = { then: (say) => say(/agreement/.test(house.asked.at(-1)) ? "later" : true) };
  await house.alice.renew();
  house.propose({ after: "the renewal" });
  await house.page.waitForFunction(() => document.title.startsWith("(2)"));
  // If a minute has turned, the approval's end reads otherwise, and the question has closed.
  if (await house.page.locator("#waiting").isVisible()) await house.openQuestion("Trattoria");
  await button(house.page, "Approve").click();
  assert.equal(signerOf(await agreeing, house).signedBy, "approver");
});

test("each slip in linking is explained beside its field, and leaves at most one passkey", async (t) => {
  const house = await Household.withPhone(t, { screen: "tiny", expected: NETWORK });
  const { page, server, world } = house;
  const { code, link } = await house.offer();
  await page.goto(link.slice(0, -9));
  await assertProblem(house, "code", /not a whole Handfast invite/);
  for (const [typed, relay, field, said] of [
    ["hello", world.relay, "code", /^This is not a code/],
    [`${code}x`, world.relay, "code", /did you mean/],
    [code, "", "relay", /^Type the relay/],
    [code, "ftp://relay.example", "relay", /not a valid address/],
    [code, new URL(server.url).host, "relay", /^The relay serves this page/],
  ]) {
    await typeCode(house, typed, relay);
    await assertProblem(house, field, said);
  }
  await page.getByLabel("Name for this device").fill(" ");
  await typeCode(house, code);
  await assertProblem(house, "name", /name/);
  await page.getByLabel("Name for this device").fill("Kitchen tablet");
  await page.evaluate(() => {
    const { create } = navigator.credentials;
    navigator.credentials.create = () => {
      navigator.credentials.create = create;
      return Promise.reject(new DOMException("", "NotAllowedError"));
    };
  });
  await typeCode(house, code);
  await assertProblem(house, "submit", /^No passkey answered/);
  assert.equal((await house.passkeys()).length, 0);

  const gone = await world.startRelay({ name: "gone" });
  await gone.end();
  await typeCode(house, code, gone.url);
  await assertProblem(house, "submit", /relay cannot be reached/);
  const [channel, first, ...rest] = code.split("-");
  await typeCode(house, ["123456789", first, ...rest].join("-"));
  await assertProblem(house, "code", /^The relay knows no code/);
  await typeCode(house, [channel, first === "absurd" ? "accrue" : "absurd", ...rest].join("-"));
  await assertProblem(house, "code", /^The words were wrong/);
  await inspect(page, "wallet-tiny-wrong-code");

  const forContact = await house.alice.invite();
  await page.getByLabel("Code or link").fill(forContact.link);
  await button(page, "Link with a passkey").click();
  await assertProblem(house, "code", /^Your agent did not take this device/);

  const next = await house.offer();
  await page.getByLabel("Code or link").fill(next.link);
  await button(page, "Link with a passkey").click();
  assert.equal((await next.linked).name.asString(), "Kitchen tablet");
  assert.equal((await house.passkeys()).length, 1);
});

test("a link that the root declines, or the person cancels, leaves the form", async (t) => {
  const house = await Household.withPhone(t);
  const { page } = house;
  house.rootSays = false;
  const declined = await house.offer();
  await page.goto(declined.link);
  await button(page, "Link with a passkey").click();
  await assert.rejects(declined.linked, { code: "declined" });
  await assertProblem(house, "code", /^Your agent did not take this device/);

  house.rootSays = "later";
  const cancelled = await house.offer();
  await page.goto(cancelled.link);
  await button(page, "Link with a passkey").click();
  await eventually(() => house.alice.questions().length === 1);
  await button(page, "Cancel").click();
  await hasFocus(heading(page, "Link this device"));
  await eventually(() => house.alice.questions().length === 0);
  assert.deepEqual(house.alice.approvers(), []);

  house.rootSays = true;
  await page.goto(cancelled.link);
  await button(page, "Link with a passkey").click();
  await house.sees("Linked.");
});

test("it is installable, and its own policy allows no inline script or style", async (t) => {
  const house = await Household.withPhone(t, { expected: /Content Security Policy/ });
  const { page, devtools, world } = house;
  // A host that sets no header, and has the page in a folder.
  const port = await world.listen(createServer(sirv(`${SITE}/..`, { dev: true })));
  await page.goto(`http://localhost:${port}/wallet/`);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  assert.doesNotMatch(
    readFileSync(`${SITE}/index.html`, "utf8"),
    /unsafe-inline|'unsafe-eval|style=/,
  );
  const effects = await page.evaluate(() => {
    const add = (tag, textContent) =>
      document.body.append(Object.assign(document.createElement(tag), { textContent }));
    add("script", "globalThis.ran = true");
    add("style", "body { opacity: 0 }");
    return [globalThis.ran ?? false, getComputedStyle(document.body).opacity];
  });
  assert.deepEqual(effects, [false, "1"]);
});

test("a new version replaces the one that the browser keeps", async (t) => {
  const { page, world } = await Household.withPhone(t);
  cpSync(SITE, world.path("site"), { recursive: true });
  const server = await serve(world.path("site"));
  t.after(() => server.close());
  await page.goto(server.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const kept = () => page.evaluate(() => caches.keys());
  const [old] = await kept();

  const edit = (name, ...change) =>
    writeFileSync(
      world.path("site", name),
      readFileSync(`${SITE}/${name}`, "utf8").replace(...change),
    );
  edit("index.html", "Link this device", "Link this new version");
  edit("worker.js", old.split(" ")[1], "next");
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await eventually(async () => !(await kept()).includes(old));
  await page.reload();
  await heading(page, "Link this new version").waitFor();
});

test("where it cannot work, it says why", async (t) => {
  const house = await Household.linked(t, { screen: "tiny" });
  const { page, server, world } = house;
  const frame = `<iframe src="${server.url}"></iframe>`;
  const port = await world.listen(
    createServer((_, it) => it.setHeader("content-type", "text/html").end(frame)),
  );
  await page.goto(`http://localhost:${port}`);
  await page.frameLocator("iframe").getByText("has put it in a frame").waitFor();
  assert.equal(await page.frameLocator("iframe").getByRole("button").count(), 0);
  await page.goto(server.url.replace("localhost", "127.0.0.1"));
  await house.sees("Passkeys need a page with a name");

  await page.goto(server.url);
  await house.sees("Nothing waits");
  await page.evaluate(async () => {
    for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
  });
  await house.sees("Its storage failed.");
  await page.reload();
  await house.sees("Its storage failed.");
  await inspect(page, "wallet-tiny-damaged");
  await button(page, "Forget this device's links").click();
  await button(page, "Forget").click();
  await heading(page, "Link this device").waitFor();

  await page.addInitScript("delete window.PublicKeyCredential");
  await page.reload();
  await house.sees("This browser has no passkeys.");
});
