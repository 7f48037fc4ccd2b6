// Bundles the TypeScript with wasm-bindgen's loader into dist/, once for each kind of runtime.

import { writeFileSync } from "node:fs";

import { build } from "esbuild";

const shared = { target: "es2022", outdir: "dist", logLevel: "warning" };

await build({ ...shared, entryPoints: ["js/entries/slim.ts"], bundle: true, format: "esm" });
await build({ ...shared, entryPoints: ["js/entries/web.ts", "js/entries/workerd.ts"] });
await build({
  ...shared,
  entryPoints: ["js/entries/node.ts"],
  bundle: true,
  platform: "node",
  outExtension: { ".js": ".cjs" },
});

// One set of declarations serves both module systems, since ESM can re-export CommonJS.
for (const [path, text] of Object.entries({
  "node.js": 'export * from "./node.cjs";',
  "index.d.ts": 'export * from "./types/index.js";',
  "slim.d.ts": 'export * from "./types/entries/slim.js";',
  "types/package.json": '{ "type": "commonjs" }',
})) {
  writeFileSync(`dist/${path}`, `${text}\n`);
}
