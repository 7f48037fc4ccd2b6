// In Node, the module borrows the runtime's cipher for large content. The vectors show that the bytes are right.

import assert from "node:assert/strict";
import crypto from "node:crypto";
import { test } from "node:test";

import * as handfast from "handfast";

import { bonded } from "./support/people.mjs";

test("a large message with a flipped bit is refused, and the true one still opens", (t) => {
  const [alice, bob] = bonded(handfast);
  const opened = t.mock.method(crypto, "createDecipheriv");
  const body = new Uint8Array(crypto.randomBytes(20_000));
  alice.send(bob.root(), body);
  const [{ bytes }] = alice.flush().packets;

  for (const at of [5_000, bytes.length - 1]) {
    assert.throws(() => bob.receive(bytes.with(at, bytes[at] ^ 1)), { code: "bad_tag" });
    assert.deepEqual(bob.flush().events, []);
  }
  bob.receive(bytes);
  assert.deepEqual(bob.flush().events[0].event.body.bytes, body);
  assert.equal(opened.mock.callCount(), 3);
});
