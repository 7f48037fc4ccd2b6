// The module borrows the runtime's Unicode tables.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as handfast from "handfast";

import { makeAgent, randomKey, settle } from "./support/people.mjs";

test("a contact is found however the accents of the name are typed", () => {
  const [alice, key] = [makeAgent(handfast, "alice"), randomKey()];
  const wallet = new handfast.Wallet(randomKey(), "Zo\u00eb \ud55c");
  const zoe = new handfast.Agent(wallet.issue(handfast.publicKey(key), "https://a.example/z"), key);
  zoe.enterCode(alice.offerCode());
  settle(alice, zoe);

  for (const typed of ["zo\u00eb \ud55c", "ZOE\u0308 \u1112\u1161\u11ab", "zoe \ud55c"]) {
    assert.equal(alice.findContact(typed)?.peer, zoe.root(), typed);
  }
  assert.equal(alice.findContact("zoe"), null);
});

test("a joiner before a virama is spelling after a letter that has no case, and hidden elsewhere", () => {
  const shown = (text) => new handfast.Untrusted(text).forPerson();
  assert.equal(shown("\u09b0\u200d\u09cd"), "\u09b0\u200d\u09cd");
  assert.match(shown("r\u200d\u09cd"), /^r\\.*200d/i);
});
