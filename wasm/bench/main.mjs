// Prints rows for bench.tsv.

import { execFileSync } from "node:child_process";

import Olm from "@matrix-org/olm";

import * as handfast from "../dist/node.js";
import { inChromium } from "../tests/support/browser.mjs";
import { libsignal } from "./libsignal.mjs";
import { compare, olm } from "./stream.mjs";

function print(runtime, rows) {
  for (const row of rows) console.log(["stream", runtime, ...row].join("\t"));
}

/** The best of nine fresh processes, each timing itself from before the import until it is ready. */
function start(load) {
  const script = `const start = performance.now(); ${load}; console.log(performance.now() - start);`;
  const options = { cwd: import.meta.dirname, encoding: "utf8" };
  const run = () =>
    Number(execFileSync(process.execPath, ["--input-type=module", "-e", script], options));
  return Math.round(1e6 * Math.min(...Array.from({ length: 9 }, run)));
}

const ours = start('(await import("../dist/node.js")).parseAddress("https://relay.example/a")');
const theirs = start('await (await import("@matrix-org/olm")).default.init()');
console.log(["start", "node", 0, ours, "@matrix-org/olm", theirs].join("\t"));

await Olm.init();
print(
  "node",
  await compare(handfast, { "@matrix-org/olm": olm(Olm), "libsignal-client": libsignal }),
);
print("browser", await inChromium("/bench/stream.mjs", "compareInBrowser"));
