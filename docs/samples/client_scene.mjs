// Runs a JavaScript sample of docs/sharing.md with the names that it describes, and a real relay.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { World } from "../../wasm/client/tests/world.mjs";

process.env.HANDFAST_BIN = join(process.env.HANDFAST_TARGET, "debug");
let end;
const world = await World.withRelay({ after: (ending) => (end = ending) });
try {
  const { alice: me, bob: them, toBob: bob } = await world.pair();
  Object.assign(globalThis, { me, them, bob });
  await import(pathToFileURL(process.argv[2]));
} finally {
  await end();
}
