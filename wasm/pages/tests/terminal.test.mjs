// The manual's journey: the `handfast` command is the agent, and the wallet page answers for it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "../../client/tests/world.mjs";
import { Household } from "./household.mjs";
import { button } from "./visitor.mjs";

function command(world, ...args) {
  const program = join(process.env.HANDFAST_BIN, "handfast");
  const child = world.start(program, ["--home", world.path("carol"), ...args], { stdio: "pipe" });
  const ended = once(child, "close");
  let screen = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (it) => (screen += it));
  return {
    type: (line) => child.stdin.write(`${line}\n`),
    shows: (pattern) => eventually(() => pattern.exec(screen)),
    succeeds: async () => (assert.deepEqual(await ended, [0, null], screen), screen),
  };
}

test("the terminal links a phone, which then pairs and approves with no root about", async (t) => {
  const house = await Household.withPhone(t);
  const { page, world, server, bob } = house;
  await command(world, "init", "Carol", "--relay", world.relay, "--dev").succeeds();
  const linking = command(world, "approvers", "link", "--page", `${server.url}/`);
  const [, link] = await linking.shows(/link: (\S+)\n/);
  await page.goto(`${server.url}/#${link}`);
  await button(page, "Link with a passkey").click();
  await house.sees("Now approve at your agent");
  await linking.shows(
    new RegExp(`${await page.locator("#fingerprint").textContent()}[^]*Approve\\?`),
  );
  linking.type("yes");
  await linking.succeeds();
  rmSync(world.path("carol/root.key"));

  const invite = await bob.invite();
  const joining = command(world, "join");
  joining.type(invite.link);
  await house.openQuestion("Bond with");
  await button(page, "Approve").click();
  await joining.succeeds();

  const carol = await invite.joined();
  const agreeing = bob.agree({ rent: 900 }, [carol]);
  command(world, "watch");
  await house.openQuestion("900");
  await button(page, "Approve").click();
  writeFileSync(world.path("record.json"), (await agreeing).record);
  const roots = [bob, carol].flatMap(({ root }) => ["--root", root]);
  const report = await command(
    world,
    "verify",
    "consent",
    world.path("record.json"),
    ...roots,
  ).succeeds();
  for (const said of ["approver-signed", "My phone", server.url])
    assert.ok(report.includes(said), report);
});
