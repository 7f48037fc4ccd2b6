// Builds a page as a static site. Run as `build.mjs PAGE [PORT]`; with a port, it serves the page too.

import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { serve } from "../serve.mjs";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/** Gives the site's folder. */
export async function buildPage(page) {
  const outdir = `${PACKAGE}build/${page}`;
  const own = ["index.html", "main.css", "main.ts"].map((name) => `${page}/${name}`);
  await build({
    absWorkingDir: PACKAGE,
    entryPoints: [...own, "pages/boot.ts", "dist/handfast.wasm"],
    // Otherwise what comes from the client would bring a second copy of the package.
    tsconfig: "pages/tsconfig.json",
    entryNames: "[name]",
    loader: { ".html": "copy", ".wasm": "copy" },
    bundle: true,
    format: "esm",
    // The first Safari with WebAssembly SIMD.
    target: ["es2022", "safari16.4"],
    outdir,
  });
  return outdir;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [page, port] = process.argv.slice(2);
  const site = await buildPage(page);
  if (port) console.log(`The ${page} is at ${(await serve(site, Number(port))).url}`);
}
