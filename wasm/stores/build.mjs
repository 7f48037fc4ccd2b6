// Adds the stores to dist/, on top of the same copy of the package that their user imports.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

await bundle(["index", "indexeddb"], "../slim.js", { format: "esm" });
await bundle(["index", "file"], "../node.cjs", {
  platform: "node",
  outExtension: { ".js": ".cjs" },
});

// The declarations lie under a package.json of their own, where the package's name means nothing.
for (const name of readdirSync("dist/types/stores")) {
  const path = `dist/types/stores/${name}`;
  writeFileSync(path, readFileSync(path, "utf8").replace('from "handfast"', 'from "../index.js"'));
}
for (const name of ["index", "file", "indexeddb"]) {
  writeFileSync(`dist/stores/${name}.d.ts`, `export * from "../types/stores/${name}.js";\n`);
}

function bundle(names, path, options) {
  const setup = (build) =>
    build.onResolve({ filter: /^handfast$/ }, () => ({ path, external: true }));
  return build({
    entryPoints: names.map((name) => `stores/${name}.ts`),
    bundle: true,
    target: "es2022",
    outdir: "dist/stores",
    logLevel: "warning",
    plugins: [{ name: "handfast", setup }],
    ...options,
  });
}
