// The root's file: between programs, and from the first release.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Agent, mailboxAddress, publicKey, Wallet } from "handfast";
import { identityOf, openRoot, sealRoot } from "handfast/host";
import { StoredAgent } from "handfast/stores";
import { FileStore } from "handfast/stores/file";

import { MAIN, PASSPHRASE, program, World } from "./world.mjs";

const ROOT = Buffer.alloc(32, 7);
/** That root as 0.1.0 wrote it: by default, and with `--root-only` and this passphrase. */
const UNSEALED = JSON.stringify({ key: ROOT.toString("hex") });
const SEALED =
  '{"salt":"5b4506c195295853aa58b50e031cca85","sealed":"4942ea9fef1049efe7e51b0e8695b6377c9a8051a70469bdf1e8521f5dd1d7a8","tag":"ec35f6e79cb5cb38d66b46e1ffd8f2e6"}';
const OLD_PASSPHRASE = "an older passphrase";

const open = (text, passphrase = PASSPHRASE) => openRoot(Buffer.from(text), async () => passphrase);

async function releasedHome(world, relay, rootJson) {
  const [home, leafKey, storeKey] = [world.home("Alice"), Buffer.alloc(32, 1), Buffer.alloc(32, 2)];
  const wallet = new Wallet(ROOT, "Alice");
  const chain = wallet.issue(publicKey(leafKey), mailboxAddress(relay, wallet.root()));
  const policy = { rootOnly: rootJson === SEALED };
  const agent = new Agent(chain, leafKey, { storeKey, allowLocalAddresses: true, policy });
  await (await StoredAgent.create(FileStore.open(join(home, "store")), storeKey, agent)).close();
  fs.rmSync(join(home, "store/confirmed"));
  fs.writeFileSync(join(home, "store.key"), storeKey);
  fs.writeFileSync(join(home, "root.json"), rootJson);
  return home;
}

function isRootOnly(home) {
  const storeKey = fs.readFileSync(join(home, "store.key"));
  return Agent.load(storeKey, FileStore.open(join(home, "store")).records()).policy().rootOnly;
}

test("the terminal agent and this program open each other's root files", async (t) => {
  const world = new World(t);
  const [relay, path] = [await world.relay(), join(world.folder, "root.key")];
  const handfast = (...args) =>
    world.inTerminal(program("handfast"), ["--home", world.home("A"), "--root-key", path, ...args]);
  // Each passphrase is typed in another Unicode form than it was chosen in.
  const ours = sealRoot(ROOT, "caf\u00e9 au lait, twice");
  fs.writeFileSync(path, ours);
  const init = handfast("init", "Alice", "--relay", relay, "--dev");
  await init.answer(/Passphrase: /, "cafe\u0301 au lait, twice");
  assert.ok((await init.succeed()).includes(identityOf(ROOT)));

  const protect = handfast("protect");
  await protect.answer(/Passphrase: /, "caf\u00e9 au lait, twice");
  await protect.choosePassphrase("th\u00e9 noir, \uff13 times");
  await protect.succeed();
  const theirs = fs.readFileSync(path, "utf8");
  assert.deepEqual(await open(theirs, "the\u0301 noir, 3 times"), ROOT);
  // Up to the salt, and in length, the two are the same.
  assert.deepEqual([theirs.slice(0, 141), theirs.length], [ours.slice(0, 141), ours.length]);
});

test("the guide's example opens", async () => {
  const guide = fs.readFileSync(new URL("../../../docs/root-file.md", import.meta.url), "utf8");
  assert.deepEqual(await open(/```text\n(.*?)```/s.exec(guide)[1]), ROOT);
});

test("a root's file opens as editors save it, and damage gives no key", async () => {
  const text = sealRoot(ROOT, PASSPHRASE);
  const [identity, begin, ...rest] = text.trim().split("\n");
  const end = rest.pop();
  assert.deepEqual(await open(`\ufeff${text.replaceAll("\n", " \r\n")}\r\n`), ROOT);
  assert.deepEqual(await open(text.slice(identity.length + 1)), ROOT);
  await assert.rejects(open(text, "wrong"), /the passphrase is wrong/);
  await assert.rejects(open(text.slice(0, 200)), /put back your copy/);

  // A change to the second of four blocks spares both the key's header and the padding.
  const der = Buffer.from(rest.join(""), "base64");
  der[der.length - 41] ^= 1;
  const rows = der.toString("base64").match(/.{1,64}/g);
  await assert.rejects(open([identity, begin, ...rows, end].join("\n")), /put back your copy/);
});

for (const options of [[], ["--forms"]]) {
  test(`an unsealed home of 0.1.0 works, and is offered protect ${options}`, async (t) => {
    const world = new World(t);
    const home = await releasedHome(world, await world.relay(), UNSEALED);
    const server = { command: process.execPath, args: [MAIN, "serve", "--home", home] };
    const model = await world.connect(server);
    assert.equal((await model.call("wait", { seconds: 0 })).status.you, identityOf(ROOT));
    assert.match(model.client.getInstructions(), /handfast-mcp protect/);
    assert.match(await world.command("Alice", "renew").succeed(), /handfast-mcp protect/);

    const mistyped = world.command("Alice", "protect");
    await mistyped.answer(/your root: /, "short");
    assert.equal(await mistyped.status, 1);
    assert.equal(fs.readFileSync(join(home, "root.json"), "utf8"), UNSEALED);

    const protect = world.command("Alice", "protect", ...options);
    await protect.choosePassphrase();
    await protect.succeed();
    assert.deepEqual(fs.readdirSync(home).sort(), ["root.key", "store", "store.key"]);
    assert.equal(isRootOnly(home), options.length === 0);
    const renew = world.command("Alice", "renew");
    await renew.answer(/Passphrase: /, PASSPHRASE);
    assert.doesNotMatch(await renew.succeed(), /protect/);
  });
}

test("with --forms, a new home's root is sealed too", async (t) => {
  const world = new World(t);
  const [home, relay] = [world.home("Alice"), "https://relay.example"];
  const init = world.command("Alice", "init", "--name", "Alice", "--relay", relay, "--forms");
  await init.choosePassphrase();
  await init.writeDownPhrase();
  const [printed, file] = [await init.succeed(), fs.readFileSync(join(home, "root.key"))];
  await assert.rejects(open(file, "wrong"), /the passphrase is wrong/);
  assert.ok(printed.includes(identityOf(await open(file))) && !isRootOnly(home));
});

test("a sealed home of 0.1.0 opens with its passphrase, which can be changed", async (t) => {
  const world = new World(t);
  const home = await releasedHome(world, await world.relay(), SEALED);
  const renew = world.command("Alice", "renew");
  await renew.answer(/Passphrase: /, OLD_PASSPHRASE);
  assert.doesNotMatch(await renew.succeed(), /protect/);

  const protect = world.command("Alice", "protect");
  await protect.answer(/Passphrase: /, OLD_PASSPHRASE);
  await protect.choosePassphrase();
  await protect.succeed();
  assert.deepEqual(await open(fs.readFileSync(join(home, "root.key"))), ROOT);
});
