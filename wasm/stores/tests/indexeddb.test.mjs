import assert from "node:assert/strict";
import { test } from "node:test";

import { PACKAGE, visitFolder } from "../../tests/support/browser.mjs";
import { EXPECTED } from "./journeys.mjs";

const inPage = (use, browser) => visitFolder(PACKAGE, "/tests/support/blank.html", use, browser);

for (const browser of ["chromium", "firefox"]) {
  test(`every journey on IndexedDB, in ${browser}`, () =>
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
    }, browser));

  test(`a connection that closes without a word is opened again, in ${browser}`, () =>
    inPage(async (page) => {
      const seen = await page.evaluate(async () => {
        const { IndexedDbStore } = await import("/dist/stores/indexeddb.js");
        const { transaction } = IDBDatabase.prototype;
        const connections = new Set();
        IDBDatabase.prototype.transaction = function (...parameters) {
          connections.add(this);
          return transaction.apply(this, parameters);
        };
        const closeAll = () => connections.forEach((connection) => connection.close());
        const store = await IndexedDbStore.open("agent");
        await store.write({ revision: 1, changes: [{ key: "a", value: Uint8Array.of(1) }] });
        closeAll();
        await store.write({ revision: 2, changes: [{ key: "b", value: Uint8Array.of(2) }] });
        closeAll();
        const [revision, records] = await Promise.all([store.revision(), store.records()]);
        await store.close();
        const afterClose = await store.revision().catch((error) => error.code);
        return [revision, records.map(({ key }) => key), connections.size, afterClose];
      });
      assert.deepEqual(seen, [2, ["a", "b"], 3, "closed"]);
    }, browser));
}

test("when the browser clears the site's data, the agent says so and the store works on", () =>
  inPage(async (page) => {
    const held = await page.evaluateHandle(async () => {
      const api = await import("/dist/web.js");
      const { StoredAgent } = await import("/dist/stores/index.js");
      const { IndexedDbStore } = await import("/dist/stores/indexeddb.js");
      const { makeAgent, randomKey } = await import("/tests/support/people.mjs");
      const [store, storeKey] = [await IndexedDbStore.open("agent"), randomKey()];
      const create = () => StoredAgent.create(store, storeKey, makeAgent(api, "a", { storeKey }));
      return { store, create, stored: await create() };
    });
    const devtools = await page.context().newCDPSession(page);
    const { origin } = new URL(page.url());
    await devtools.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    const seen = await held.evaluate(async ({ store, create, stored }) => [
      await stored.run((agent) => agent.createInvite()).catch((error) => error.code),
      await create().then(() => store.revision()),
    ]);
    assert.deepEqual(seen, ["store_empty", 1]);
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
