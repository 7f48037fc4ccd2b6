import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export function scratch(t) {
  const folder = fs.mkdtempSync(join(tmpdir(), "handfast-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

export function put(store, key, size = 1) {
  store.write({ revision: store.revision() + 1, changes: [{ key, value: new Uint8Array(size) }] });
}

export function keys(store) {
  return store.records().map(({ key }) => key);
}
