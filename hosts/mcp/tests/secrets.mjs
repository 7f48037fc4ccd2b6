// Looks for approval codes and private keys in what a server sent its client.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { Agent, chainPin, publicKey, rootPublicKey } from "handfast";
import { FileStore } from "handfast/stores/file";

export const APPROVAL_CODE = /(?<![\w-])[0-9A-HJKMNP-TV-Z]{4}-[0-9A-HJKMNP-TV-Z]{4}(?![\w-])/;

/** `codes` are those that the person was shown. Any other is found by its shape. */
export function assertNoSecrets(model, home, codes = []) {
  const storeKey = readFileSync(join(home, "store.key"));
  const agent = Agent.load(storeKey, FileStore.open(join(home, "store")).records());
  // The leaf key never leaves the agent, so keys are known by their public halves.
  const keys = [publicKey(storeKey), rootPublicKey(agent.root()), chainPin(agent.chain()).leafKey];
  const leaks = (text) => {
    const bare = text.replaceAll(/\\+n/g, " ");
    const shown = codes.filter((code) => bare.toUpperCase().includes(code.replace("-", "")));
    const found = candidates(bare).filter((bytes) => keys.includes(publicKey(bytes)));
    return [...(APPROVAL_CODE.exec(bare) ?? []), ...shown, ...found];
  };

  const planted = ["hex", "base64", "base64url"].map((form) => storeKey.toString(form));
  planted.push(
    JSON.stringify([...storeKey]),
    JSON.stringify(new Uint8Array(storeKey)),
    "7K2M-X9QD",
  );
  for (const text of planted) assert.equal(leaks(JSON.stringify({ text })).length, 1, text);

  assert.ok(model.transcript.length > 3);
  assert.deepEqual(model.transcript.flatMap(leaks), []);
}

/** Whatever in the text could be 32 bytes. */
function candidates(text) {
  const all = (pattern, read) => (text.match(pattern) ?? []).map(read);
  const numbers = text.replaceAll(/\\*"\d+\\*":/g, "");
  return [
    ...all(/\b[\da-f]{64}\b/gi, (found) => Buffer.from(found, "hex")),
    ...all(/(?<![\w+/-])[\w+/-]{43}(?![\w+/-])/g, (found) => Buffer.from(found, "base64")),
    ...(numbers.match(/(\d+,){31}\d+/g) ?? []).map((found) => Buffer.from(found.split(","))),
  ];
}

/** The relay's files hold traffic, and none of these texts in any common encoding. */
export function assertSealed(world, texts) {
  const held = world.relayBytes();
  assert.ok(held.length > 20_000);
  for (const bytes of texts.map((text) => Buffer.from(text))) {
    const shifted = [0, 1, 2].map((skip) => bytes.subarray(skip).toString("base64").slice(0, -4));
    for (const form of [bytes, bytes.toString("hex"), ...shifted]) assert.ok(!held.includes(form));
  }
}
