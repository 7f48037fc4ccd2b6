// Bundles the TypeScript with wasm-bindgen's loader into dist/, once for each kind of runtime.

import { readFileSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

const shared = { target: "es2022", outdir: "dist", keepNames: true, logLevel: "warning" };

await build({ ...shared, entryPoints: ["js/entries/slim.ts"], bundle: true, format: "esm" });
await build({ ...shared, entryPoints: ["js/entries/web.ts", "js/entries/workerd.ts"] });
await build({
  ...shared,
  entryPoints: ["js/entries/node.ts"],
  bundle: true,
  platform: "node",
  outExtension: { ".js": ".cjs" },
});

// Deno needs leave to read a file, but not to import one. TypeScript cannot yet parse this import.
const workerd = readFileSync("dist/workerd.js", "utf8");
writeFileSync("dist/deno.js", workerd.replace("import module from", "import source module from"));

// One set of declarations serves both module systems, since ESM can re-export CommonJS.
for (const [path, text] of Object.entries({
  "node.js": 'export * from "./node.cjs";',
  "index.d.ts": 'export * from "./types/index.js";',
  "slim.d.ts": 'export * from "./types/entries/slim.js";',
  "types/package.json": '{ "type": "commonjs" }',
})) {
  writeFileSync(`dist/${path}`, `${text}\n`);
}
