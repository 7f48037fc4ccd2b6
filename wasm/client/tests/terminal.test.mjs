import assert from "node:assert/strict";
import { once } from "node:events";
import * as fs from "node:fs";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { terminalApprover } from "handfast/client";

import { eventually, here, take, World } from "./world.mjs";

const PASSPHRASE = "correct horse battery";
const IN_TERMINAL =
  "import os,pty,sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

/** Runs a shell command in a terminal, and types each answer once its question is on the screen. */
async function converse(world, command, args, dialogue) {
  const child = world.start("python3", ["-c", IN_TERMINAL, "sh", "-c", command, "sh", ...args], {
    cwd: world.folder,
  });
  const ended = once(child, "close");
  let [screen, seen] = ["", 0];
  child.stdout.on("data", (shown) => (screen += shown));
  for (const [question, answer] of dialogue) {
    await eventually(() => question.test(screen.slice(seen)));
    seen = screen.length;
    child.stdin.write(`${typeof answer === "string" ? answer : await answer()}\n`);
  }
  assert.deepEqual(await ended, [0, null], screen);
  return screen;
}

test("the person answers in the terminal, also if the program's input is a pipe", async (t) => {
  const world = await World.withRelay(t);
  const alice = await world.connect("Alice");
  const invite = await alice.invite();
  const program = [process.execPath, here("terminal-main.mjs"), world.relay, world.path("bob")];
  const first = await converse(
    world,
    'yes no | "$@" > /dev/null',
    [...program, invite.link],
    [
      [/Choose a passphrase/, PASSPHRASE],
      [/Again/, PASSPHRASE],
      [/Press Enter once you have/, ""],
      [/Alice.*Type yes/s, "maybe"],
      [/Type yes/, " YES "],
    ],
  );
  assert.equal((await invite.joined()).name.asString(), "Bob");
  const second = await converse(world, '"$@"', program, [
    [/another year.*Type yes/s, "yes"],
    [/Passphrase for/, "wrong"],
    [/did not open it/, PASSPHRASE],
  ]);
  assert.doesNotMatch(first + second, /horse/);
  assert.match(fs.readFileSync(world.path("bob.root.key"), "utf8"), /ENCRYPTED PRIVATE KEY/);
  assert.deepEqual(fs.readdirSync(world.path("bob")).sort(), ["store", "store.key"]);
});

test("with no terminal it says so and makes nothing, unless it is given the passphrase", async (t) => {
  const world = await World.withRelay(t);
  const args = [here("terminal-main.mjs"), world.relay, world.path("bob")];
  const child = world.start(process.execPath, args, { detached: true, stdio: "pipe" });
  assert.match(await text(child.stderr), /there is no terminal to ask the person in/);
  assert.deepEqual(
    fs.readdirSync(world.folder).filter((name) => name.startsWith("bob")),
    [],
  );

  const keyFile = world.path("keys/mine");
  const approver = terminalApprover({ keyFile, passphrase: () => PASSPHRASE });
  const { root } = await world.connect("bob", { approver });
  assert.ok(fs.readFileSync(keyFile, "utf8").startsWith(root));
});

test("the manual's programs work as they are written", async (t) => {
  const world = await World.withRelay(t);
  const [echo, tour] = ["../../README.md", "../../../docs/client.md"].map(
    (page) => /```javascript\n(.*?)```/s.exec(fs.readFileSync(here(page), "utf8"))[1],
  );
  fs.mkdirSync(world.path("node_modules"));
  fs.symlinkSync(here("../.."), world.path("node_modules/handfast"));
  fs.writeFileSync(world.path("echo.mjs"), echo);
  fs.writeFileSync(world.path("tour.mjs"), tour);

  const carol = await world.connect("Carol");
  const invite = await carol.invite();
  const interruptOnceEchoed = async () => {
    await (await invite.joined()).send("Hello");
    assert.equal((await take(carol))[0].text, "Hello");
    return "\x03";
  };
  const echoing = [process.execPath, "echo.mjs", world.relay, invite.link];
  await converse(world, `trap : INT; "$@"; [ $? = 130 ]`, echoing, [
    [/Choose a passphrase/, PASSPHRASE],
    [/Again/, PASSPHRASE],
    [/Press Enter once you have/, ""],
    [/Type yes/, "yes"],
    [/yes/, interruptOnceEchoed],
  ]);

  fs.rmSync(world.path("bob"), { recursive: true });
  const touring = world.start(process.execPath, ["tour.mjs", world.relay], { cwd: world.folder });
  assert.equal(await text(touring.stdout), "agreed 10 42\n");
  assert.equal(fs.readFileSync(world.path("downloads/menu.txt"), "utf8"), "Soup");
});
