import assert from "node:assert/strict";
import { test } from "node:test";

import { PACKAGE, visitFolder } from "../../tests/support/browser.mjs";
import { EXPECTED } from "./journeys.mjs";

const inPage = (use) => visitFolder(PACKAGE, "/tests/support/blank.html", use);

test("every journey on IndexedDB, in Chromium", () =>
  inPage(async (page) => {
    const travel = async (journey) => {
      const api = await import("/dist/web.js");
      const { IndexedDbStore } = await import("/dist/stores/indexeddb.js");
      const { journeys } = await import("/stores/tests/journeys.mjs");
      const open = (name) => IndexedDbStore.open(`${journey}/${name}`);
      return journeys(api, await import("/dist/stores/index.js"), open)[journey]();
    };
    for (const [journey, expected] of Object.entries(EXPECTED)) {
      assert.deepEqual(await page.evaluate(travel, journey), expected, journey);
    }
  }));

test("a whole batch outlives the page, and half a batch is never stored", () =>
  inPage(async (page) => {
    const failure = await page.evaluate(async () => {
      const { IndexedDbStore } = await import("/dist/stores/indexeddb.js");
      const store = await IndexedDbStore.open("agent");
      await store.write({ revision: 1, changes: [{ key: "head", value: Uint8Array.of(1) }] });
      const changes = [
        { key: "head", value: Uint8Array.of(2) },
        { key: "other", value: () => "cannot be cloned" },
      ];
      return store.write({ revision: 2, changes }).catch((error) => error.name);
    });
    assert.equal(failure, "DataCloneError");

    await page.reload();
    const held = await page.evaluate(async () => {
      const { IndexedDbStore } = await import("/dist/stores/indexeddb.js");
      const store = await IndexedDbStore.open("agent");
      return [await store.revision(), await store.records()];
    });
    assert.deepEqual(held, [1, [{ key: "head", value: Uint8Array.of(1) }]]);
  }));
