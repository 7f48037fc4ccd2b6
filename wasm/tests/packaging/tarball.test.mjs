// Installs the tarball in an empty folder, and runs the README's quickstart in every runtime.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { createServer } from "vite";

import { PACKAGE, visit, visitFolder } from "../support/browser.mjs";

const HERE = join(PACKAGE, "tests/packaging");
const readme = readFileSync(join(PACKAGE, "README.md"), "utf8");
const [, quickstart, printed] = readme.match(/```js\n(.*?)```\s+```text\n(.*?)```/s);

const project = mkdtempSync(join(tmpdir(), "handfast-npm-"));
after(() => rmSync(project, { recursive: true }));

const env = {
  ...process.env,
  PATH: [
    join(HERE, "node_modules/.bin"),
    join(PACKAGE, "node_modules/.bin"),
    process.env.PATH,
  ].join(delimiter),
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1",
  NO_COLOR: "1",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_LOG_PATH: project,
  WRANGLER_SEND_METRICS: "false",
};
const run = (program, ...args) =>
  execFileSync(program, args, { cwd: project, env, encoding: "utf8", stdio: "pipe" });
const write = (name, text) => writeFileSync(join(project, name), text);

cpSync(join(HERE, "files"), project, { recursive: true });
write("package.json", "{}");
run("npm", "install", "--offline", "--no-audit", process.env.TARBALL);
write("quickstart.mjs", quickstart);

/** What a page prints, once it has printed as many lines as the README shows. */
async function printedBy(page) {
  const lines = async () => (await page.consoleMessages()).filter((line) => line.type() === "log");
  for (
    let tries = 0;
    tries < 600 && (await lines()).length < printed.match(/\n/g).length;
    tries++
  ) {
    await page.waitForTimeout(50);
  }
  return (await lines()).map((line) => `${line.text()}\n`).join("");
}

const RUNTIMES = {
  "Node, as a module": () => run("node", "quickstart.mjs"),
  "Node, as CommonJS"() {
    write(
      "quickstart.cjs",
      quickstart.replace(/import (.*) from (.*);/, "const $1 = require($2);"),
    );
    return run("node", "quickstart.cjs");
  },
  Deno: () => run("deno", "run", "quickstart.mjs"),
  Bun: () => run("bun", "quickstart.mjs"),
  workerd() {
    run("wrangler", "deploy", "--dry-run", "--outdir", "worker");
    const wasm = readdirSync(join(project, "worker")).find((name) => name.endsWith(".wasm"));
    write(
      "worker.capnp",
      readFileSync(join(HERE, "files/worker.capnp"), "utf8").replaceAll("WASM", wasm),
    );
    return run("workerd", "test", "worker.capnp");
  },
  "a plain module script"() {
    write("plain.js", quickstart.replace('"handfast"', '"./node_modules/handfast/dist/web.js"'));
    write("plain.html", '<!doctype html><script type="module" src="plain.js"></script>');
    return visitFolder(project, "/plain.html", printedBy);
  },
  "a Vite build"() {
    run("vite", "build", "--outDir", "vite");
    return visitFolder(join(project, "vite"), "/", printedBy);
  },
  async "Vite's development server"() {
    const server = await createServer({
      root: project,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    try {
      return await visit((await server.listen()).resolvedUrls.local[0], printedBy);
    } finally {
      await server.close();
    }
  },
  webpack() {
    run("webpack", "./quickstart.mjs", "--output-path", "webpack");
    write("webpack/index.html", '<!doctype html><script src="main.js"></script>');
    return visitFolder(join(project, "webpack"), "/", printedBy);
  },
};

for (const [name, runQuickstart] of Object.entries(RUNTIMES)) {
  test(`the quickstart runs in ${name}`, async () => assert.equal(await runQuickstart(), printed));
}

test("import and require share one copy", () => {
  const same =
    'import("handfast").then((it) => console.log(it.Agent === require("handfast").Agent))';
  assert.equal(run("node", "--eval", same), "true\n");
});

test("the types resolve in each of TypeScript's modes, and hold no `any`", () => {
  cpSync(join(project, "types.mts"), join(project, "types.cts"));
  const strict = ["--noEmit", "--strict", "--target", "es2022"];
  run("tsc", ...strict, "--module", "node16", "types.mts", "types.cts");
  run("tsc", ...strict, "--module", "preserve", "types.mts");

  const dist = join(project, "node_modules/handfast/dist");
  const declarations = readdirSync(dist, { recursive: true }).filter((it) => it.endsWith(".d.ts"));
  assert.ok(declarations.length > 0);
  for (const name of declarations) {
    const code = readFileSync(join(dist, name), "utf8").replace(/\/\*.*?\*\//gs, "");
    assert.doesNotMatch(code, /\bany\b/, name);
  }
});
