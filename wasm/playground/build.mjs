// Builds the playground as a static site. With a port as its argument, serves it too.

import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { serve } from "../serve.mjs";

export const SITE = fileURLToPath(new URL("../build/playground", import.meta.url));

await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: ["index.html", "main.css", "main.ts", "../dist/handfast.wasm"],
  // Otherwise what comes from the client would bring a second copy of the package.
  tsconfig: "tsconfig.json",
  entryNames: "[name]",
  loader: { ".html": "copy", ".wasm": "copy" },
  bundle: true,
  format: "esm",
  target: "es2022",
  outdir: SITE,
});

const [port] = process.argv.slice(2);
if (port) console.log(`The playground is at ${(await serve(SITE, Number(port))).url}`);
