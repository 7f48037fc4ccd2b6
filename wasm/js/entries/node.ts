// Node and Bun. It is built as CommonJS, so that `import` and `require` share one copy.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { initSync } from "../instance.js";

initSync(readFileSync(join(__dirname, "handfast.wasm")));

export * from "../index.js";
