// What a crash leaves in a FileStore opens. What damage leaves is refused, or has lost nothing.

import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { FileStore } from "handfast/stores/file";

import { keys, put, scratch } from "./folders.mjs";

/** As 0.1.0 wrote it: a commit, a torn write, a commit, and the loser of a race for that one. */
const RELEASED = fs.readFileSync(new URL("released.journal", import.meta.url));
/** One flipped bit turns "J" into a line end, and a space into a zero. */
const LAST = "J }";
const NO_NOTE = Buffer.alloc(0);

/** Two commits, with the files as they were before the second and after it. */
function history(t) {
  // Thousands of opens would each wait for the disk.
  for (const sync of ["fsyncSync", "fdatasyncSync"]) t.mock.method(fs, sync, () => {});
  const folder = scratch(t);
  const [journal, note] = ["1.journal", "confirmed"].map((name) => join(folder, name));
  const read = () => ({ journal: fs.readFileSync(journal), note: fs.readFileSync(note) });
  const store = FileStore.open(folder);
  const [before, after] = ["first", LAST].map((key) => (put(store, key), read()));
  store.close();

  /** The keys that these files hold, which must then take a write, or "refused". */
  function open(files) {
    for (const path of [journal, note]) fs.rmSync(path);
    fs.writeFileSync(journal, files.journal);
    fs.writeFileSync(note, files.note);
    const [store, other] = [FileStore.open(folder), FileStore.open(folder)];
    try {
      const held = keys(store);
      put(store, "next");
      assert.deepEqual(keys(other), [...held, "next"]);
      return held.join();
    } catch (error) {
      assert.equal(error.code, "store_damaged", error);
      assert.throws(() => store.write({ revision: 2, changes: [] }), { code: "store_damaged" });
      assert.deepEqual(read(), files);
      return "refused";
    } finally {
      for (const it of [store, other]) it.close();
    }
  }
  return { folder, before, after, open };
}

function* flips(bytes) {
  for (let bit = 0; bit < bytes.length * 8; bit++) {
    const flipped = Buffer.from(bytes);
    flipped[bit >> 3] ^= 1 << (bit & 7);
    yield [bit >> 3, flipped];
  }
}

test("no flipped bit in the journal undoes a commit, even with no note of the revision", (t) => {
  const { after, open } = history(t);
  for (const [at, journal] of flips(after.journal)) {
    const isLineEnd = after.journal[at] === 0x0a && after.journal[at - 1] === 0x7d;
    const expected = isLineEnd ? `first,${LAST}` : "refused";
    for (const note of [after.note, NO_NOTE]) assert.equal(open({ journal, note }), expected, at);
  }
});

test("a flipped bit in the note loses nothing", (t) => {
  const { after, open } = history(t);
  for (const [, note] of flips(after.note)) assert.equal(open({ ...after, note }), `first,${LAST}`);
});

test("a journal that is cut at any byte, or blanked from there on, is refused", (t) => {
  const { after, open } = history(t);
  for (let length = 0; length < after.journal.length; length++) {
    const expected = length === after.journal.length - 1 ? `first,${LAST}` : "refused";
    assert.equal(open({ ...after, journal: after.journal.subarray(0, length) }), expected);
    assert.equal(open({ ...after, journal: Buffer.from(after.journal).fill(0, length) }), expected);
  }
});

test("a write that a crash tore at any byte is not there, and the next one works", (t) => {
  const { before, after, open } = history(t);
  const start = before.journal.length;
  for (let at = start; at < after.journal.length - 1; at++) {
    const torn = [after.journal.subarray(0, at), Buffer.from(after.journal).fill(0, at)];
    // After a power cut, a write's later sector can be there without its earlier one.
    torn.push(Buffer.from(after.journal).fill(0, start, at + 1));
    for (const journal of torn) assert.equal(open({ ...before, journal }), "first", at);
  }
  assert.equal(open({ ...before, journal: after.journal }), `first,${LAST}`);
});

test("a folder of 0.1.0 opens whole, and is guarded against a cut from then on", (t) => {
  const { folder, open } = history(t);
  assert.equal(open({ journal: RELEASED, note: NO_NOTE }), "first,second");

  const old = join(folder, "old");
  fs.mkdirSync(old);
  fs.writeFileSync(join(old, "1.journal"), RELEASED);
  const store = FileStore.open(old);
  assert.equal(store.revision(), 2);
  assert.deepEqual(fs.readFileSync(join(old, "1.journal")), RELEASED);
  fs.truncateSync(join(old, "1.journal"), RELEASED.indexOf("]}\n") + 3);
  assert.throws(() => store.revision(), { code: "store_damaged", message: /while in use/ });
  assert.throws(() => FileStore.open(old).revision(), /revision 1, but 2 was committed/);
  fs.rmSync(join(old, "confirmed"));
  assert.deepEqual(keys(FileStore.open(old)), ["first"]);
});

test("a folder that has lost its journal is not taken for a new one", (t) => {
  const { folder } = history(t);
  fs.rmSync(join(folder, "1.journal"));
  assert.throws(() => FileStore.open(folder).revision(), /revision 0, but 2 was committed/);
});

test("a commit waits for the disk once", (t) => {
  const store = FileStore.open(history(t).folder);
  const syncs = () => fs.fsyncSync.mock.callCount() + fs.fdatasyncSync.mock.callCount();
  store.revision();
  const earlier = syncs();
  put(store, "third");
  assert.equal(syncs() - earlier, 1);
});
