// Answers one step a line through the npm package, for the tests in `ffi/interop`.

import { createInterface } from "node:readline";

import * as handfast from "handfast";

import { Host } from "./support/steps.mjs";

const host = new Host(handfast);
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(host.run(JSON.parse(line))));
}
