// Prints rows for bench.tsv.

import Olm from "@matrix-org/olm";

import * as handfast from "../dist/node.js";
import { inChromium } from "../tests/support/browser.mjs";
import { libsignal } from "./libsignal.mjs";
import { compare, olm } from "./stream.mjs";

function print(runtime, rows) {
  for (const row of rows) console.log(["stream", runtime, ...row].join("\t"));
}

await Olm.init();
print(
  "node",
  await compare(handfast, { "@matrix-org/olm": olm(Olm), "libsignal-client": libsignal }),
);
print("browser", await inChromium("/bench/stream.mjs", "compareInBrowser"));
