import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import * as handfast from "handfast";

import { inChromium } from "./support/browser.mjs";
import { checkFiles } from "./support/vectors.mjs";

const folder = new URL("../../vectors/cases/", import.meta.url);
const files = readdirSync(folder).map((name) => [
  name,
  readFileSync(new URL(name, folder), "utf8"),
]);

for (const [runtime, check] of Object.entries({
  Node: () => checkFiles(handfast, files),
  Chromium: () => inChromium("/tests/support/vectors.mjs", "checkFiles", files),
})) {
  test(`every vector passes in ${runtime}`, async (t) => {
    const { passed, failures } = await check();
    assert.deepEqual(failures, []);
    assert.ok(passed > 0, "there are no vectors");
    t.diagnostic(`${passed} cases in ${files.length} files`);
  });
}

test("the runner fails on an unknown call, an unknown argument and a wrong outcome", () => {
  const address = { call: "parse_address", args: { text: "https://relay.example/a" } };
  for (const [step, fault] of [
    [{ call: "constructor" }, /no call named constructor/],
    [{ ...address, args: { txt: "" } }, /no member named txt/],
    [{ ...address, returns: "https://relay.example/b" }, /returns is/],
    [{ ...address, error: { code: "malformed" } }, /gave/],
    [{ ...address, args: { text: "" } }, /gave/],
  ]) {
    const file = JSON.stringify({ cases: [{ name: "wrong", steps: [step] }] });
    assert.match(checkFiles(handfast, [["file", file]]).failures.join(), fault);
  }
});
