// Races other processes to write until it is killed, and prints each revision that it won.

import { writeSync } from "node:fs";

import { FileStore } from "handfast/stores/file";

const [folder, name] = process.argv.slice(2);
const store = FileStore.open(folder);
for (;;) {
  const revision = store.revision() + 1;
  // Values this large fill a journal in a few writes, so kills also land in its rewriting.
  const value = new Uint8Array(20_000).fill(revision);
  const entry = { key: `log/${String(revision).padStart(9, "0")}`, value: Buffer.from(name) };
  try {
    store.write({ revision, changes: [{ key: "a", value }, entry, { key: "z", value }] });
    writeSync(1, `${revision}\n`);
  } catch (error) {
    if (error.code !== "store_conflict") throw error;
  }
}
