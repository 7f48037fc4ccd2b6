import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { init, Wallet } from "handfast/slim";

const bytes = readFileSync(new URL("../dist/handfast.wasm", import.meta.url));
const served = () => new Response(bytes, { headers: { "content-type": "application/wasm" } });

test("a start that failed can be made again, and starts that overlap share one module", async () => {
  await assert.rejects(init(new Response(null, { status: 404 })), /404/);

  let arrive;
  const both = [init(served()), init(new Promise((resolve) => (arrive = resolve)))];
  await both[0];
  const wallet = new Wallet(new Uint8Array(32).fill(1), "Alice");
  const root = wallet.root();
  arrive(served());
  await both[1];
  assert.equal(wallet.root(), root);
});
