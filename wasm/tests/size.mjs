// Checks what a browser downloads: the module, and all of the JavaScript once minified.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

// 500 KB, and what shared services add to that.
const BUDGET = 500_000 + 20_000;

const read = (name) => readFileSync(new URL(`../dist/${name}`, import.meta.url));
const gzipped = (bytes) => gzipSync(bytes, { level: 9 }).length;

const module = gzipped(read("handfast.wasm"));
const bundling = { bundle: true, format: "esm", minify: true, write: false };
const script = gzipped(
  buildSync({ ...bundling, entryPoints: ["dist/web.js"] }).outputFiles[0].text,
);
console.log(`gzipped: ${module} bytes of WebAssembly and ${script} of JavaScript`);
console.log(`${module + script} in all, of a budget of ${BUDGET}`);
assert.ok(module + script <= BUDGET, `${module + script - BUDGET} bytes over the budget`);
