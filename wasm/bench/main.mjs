// Prints rows for bench.tsv.

import { execFileSync } from "node:child_process";
import * as crypto from "node:crypto";
import { readFile } from "node:fs/promises";

import Olm from "@matrix-org/olm";

import * as handfast from "../dist/node.js";
import { inChromium } from "../tests/support/browser.mjs";
import { libsignal } from "./libsignal.mjs";
import { allRows } from "./rows.mjs";
import { check, hasSameEnds } from "./timing.mjs";

const how = { quick: Boolean(process.env.QUICK), alone: Boolean(process.env.ALONE) };

/** The best of nine fresh processes, each timing itself from before the import until it is ready. */
function start(load) {
  const script = `const start = performance.now(); ${load}; console.log(performance.now() - start);`;
  const options = { cwd: import.meta.dirname, encoding: "utf8" };
  const run = () =>
    Number(execFileSync(process.execPath, ["--input-type=module", "-e", script], options));
  return Math.round(1e6 * Math.min(...Array.from({ length: how.quick ? 1 : 9 }, run)));
}

function signatures(count) {
  const { privateKey, publicKey } = crypto.generateKeyPairSync("ed25519");
  const message = new Uint8Array(256);
  const signature = crypto.sign(null, message, privateKey);
  const step = () => {
    for (let done = 0; done < count; done++)
      check(crypto.verify(null, message, publicKey, signature));
  };
  return { "node:crypto": step };
}

/** An artifact is named by its hash, which each end computes. */
function cipher(size, { hashes = 0 } = {}) {
  const [body, key] = [crypto.randomBytes(size), crypto.randomBytes(32)];
  const settings = ["chacha20-poly1305", key, new Uint8Array(12)];
  const step = () => {
    const [sealer, opener] = [
      crypto.createCipheriv(...settings),
      crypto.createDecipheriv(...settings),
    ];
    check(hasSameEnds(opener.update(sealer.update(body)), body));
    sealer.final();
    opener.setAuthTag(sealer.getAuthTag()).final();
    for (let done = 0; done < hashes; done++) crypto.createHash("sha256").update(body).digest();
  };
  return { "node:crypto": step };
}

const ours = start('(await import("../dist/node.js")).parseAddress("https://relay.example/a")');
const theirs = start('await (await import("@matrix-org/olm")).default.init()');
console.log(["start", "node", 0, ours, "@matrix-org/olm", theirs].join("\t"));

await Olm.init();
const read = (name) => readFile(new URL(`../build/fixtures/${name}`, import.meta.url));
const ratchets = async (size) => ({ "libsignal-client": await libsignal(size) });
const node = { name: "node", Olm, read, signatures, ratchets, cipher };
console.log((await allRows(handfast, node, how)).join("\n"));
console.log((await inChromium("/bench/rows.mjs", "rowsInBrowser", how)).join("\n"));
