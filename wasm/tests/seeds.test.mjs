// A caller who gives no seed gets a fresh one each time.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as handfast from "handfast";

import { makeAgent, randomKey } from "./support/people.mjs";

test("no two artifacts share a key", () => {
  const [one, other] = [0, 1].map(() => new handfast.ArtifactWriter().finish());
  assert.notDeepEqual(one, other);
});

test("no two loads share a seed", () => {
  const storeKey = randomKey();
  const { changes } = makeAgent(handfast, "alice", { storeKey }).prepare();
  for (const start of ["load", "restore"]) {
    const [one, other] = [0, 1].map(() => handfast.Agent[start](storeKey, changes).createInvite());
    assert.notEqual(one.id, other.id);
  }
});
