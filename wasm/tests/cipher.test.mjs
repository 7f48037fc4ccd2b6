// In Node, the module borrows the runtime's cipher and hash for large content. The vectors show that the bytes are right.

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

test("an artifact has one hash, whether its pieces are large or small", (t) => {
  const hashed = t.mock.method(crypto, "createHash");
  const [writer, content] = [new handfast.ArtifactWriter(), crypto.randomBytes(200_000)];
  const sealed = Buffer.concat([writer.push(content), writer.finish()]);
  assert.equal(hashed.mock.callCount(), 1);
  assert.equal(writer.hash(), crypto.createHash("sha256").update(sealed).digest("hex"));

  for (const first of [10, 100_000]) {
    const reader = writer.reader();
    const pieces = [sealed.subarray(0, first), sealed.subarray(first)].map((it) => reader.push(it));
    assert.deepEqual(Buffer.concat([...pieces, reader.finish()]), content);
  }
  assert.equal(hashed.mock.callCount(), 3);
});
