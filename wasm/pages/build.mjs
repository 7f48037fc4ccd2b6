// Builds a page as a static site. Run as `build.mjs PAGE [PORT]`; with a port, it serves the page too.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { serve } from "../serve.mjs";

const PACKAGE = fileURLToPath(new URL("..", import.meta.url));

/** Gives the site's folder. */
export async function buildPage(page) {
  const outdir = `${PACKAGE}build/${page}`;
  rmSync(outdir, { recursive: true, force: true });
  const own = ["index.html", "main.css", "main.ts"].map((name) => `${page}/${name}`);
  await bundle([...own, "pages/boot.ts", "dist/handfast.wasm"], { outdir });
  if (page === "wallet") await makeInstallable(outdir);
  for (const name of readdirSync(`${PACKAGE}dist`))
    if (/^(LICENSE|NOTICES)/.test(name)) cpSync(`${PACKAGE}dist/${name}`, `${outdir}/${name}`);
  return outdir;
}

/** The service worker holds a hash of the other files, so that a browser sees when any has changed. */
async function makeInstallable(outdir) {
  cpSync(`${PACKAGE}wallet/install`, outdir, { recursive: true });
  const [names, hash] = [readdirSync(outdir).sort(), createHash("sha256")];
  for (const name of names) hash.update(readFileSync(`${outdir}/${name}`));
  const site = { version: hash.digest("hex"), files: names };
  await bundle(["wallet/worker.ts"], { outdir, define: { SITE: JSON.stringify(site) } });
}

function bundle(entryPoints, options) {
  return build({
    absWorkingDir: PACKAGE,
    entryPoints,
    // Otherwise what comes from the client would bring a second copy of the package.
    tsconfig: "pages/tsconfig.json",
    entryNames: "[name]",
    loader: { ".html": "copy", ".wasm": "copy" },
    bundle: true,
    format: "esm",
    // The first Safari with WebAssembly SIMD.
    target: ["es2022", "safari16.4"],
    ...options,
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [page, port] = process.argv.slice(2);
  const site = await buildPage(page);
  if (port) console.log(`The ${page} is at ${(await serve(site, Number(port))).url}`);
}
