// Runs the README's quickstart and then every entry of the installed tarball, in every runtime.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { buildSync } from "esbuild";
import { createServer } from "vite";

import { ENTRIES } from "../../entries.mjs";
import { PACKAGE, visit, visitFolder } from "../support/browser.mjs";
import { FOUND, install, project, run, write } from "./project.mjs";

const read = (name) => readFileSync(join(project, name), "utf8");
const readme = readFileSync(join(PACKAGE, "README.md"), "utf8");
const [, quickstart, printed] = readme.match(/```js\n(.*?)```\s+```text\n(.*?)```/s);

install(join(PACKAGE, "tests/packaging/files"));
const program = `import { check } from "./check.mjs";\n${quickstart}`;
write("main.mjs", `${program}export const done = check().then(console.log);`);

const bundle = (name, options) =>
  buildSync({ absWorkingDir: project, entryPoints: [name], bundle: true, ...options });
for (const name of ["main", "check"]) {
  bundle(`${name}.mjs`, { format: "cjs", packages: "external", outfile: `${name}.cjs` });
}

/** What a page prints, once it has printed one line more than the README shows. */
async function printedBy(page, logged) {
  const shown = printed.match(/\n/g).length;
  for (let tries = 0; tries < 600 && logged.length <= shown; tries++) await setTimeout(50);
  return logged.join("\n");
}

/** Runs the bundle in an empty folder, from which no package can be found. */
function bundledServer(format, extension) {
  const cwd = mkdtempSync(join(tmpdir(), "handfast-server-"));
  try {
    const outfile = join(cwd, `server.${extension}`);
    assert.deepEqual(bundle("main.mjs", { platform: "node", format, outfile }).warnings, []);
    return execFileSync("node", [outfile], { cwd, encoding: "utf8" });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

function plainScript(browser) {
  for (const name of ["main", "check", "entries"]) {
    const text = read(`${name}.mjs`)
      .replaceAll(/from "handfast(.*)"/g, 'from "./node_modules/handfast/dist/web$1.js"')
      .replaceAll('.mjs"', '.js"');
    write(`${name}.js`, text);
  }
  write("plain.html", '<!doctype html><script type="module" src="main.js"></script>');
  return visitFolder(project, "/plain.html", printedBy, browser);
}

function viteBuild(browser) {
  run("vite", "build", "--outDir", "vite");
  return visitFolder(join(project, "vite"), "/", printedBy, browser);
}

const RUNTIMES = {
  server: {
    "Node, as a module": () => run("node", "main.mjs"),
    "Node, as CommonJS": () => run("node", "main.cjs"),
    "a server that esbuild bundled as a module": () => bundledServer("esm", "mjs"),
    "a server that esbuild bundled as CommonJS": () => bundledServer("cjs", "cjs"),
    Deno: () => run("deno", "run", "--allow-read=stores", "--allow-write=stores", "main.mjs"),
    Bun: () => run("bun", "main.mjs"),
  },
  edge: {
    workerd() {
      run("wrangler", "deploy", "--dry-run", "--outdir", "worker");
      const wasm = readdirSync(join(project, "worker")).find((name) => name.endsWith(".wasm"));
      write("worker.capnp", read("worker.capnp").replaceAll("WASM", wasm));
      return run("workerd", "test", "worker.capnp");
    },
  },
  browser: {
    "a plain module script": () => plainScript("chromium"),
    "a plain module script, in Firefox": () => plainScript("firefox"),
    "a Vite build": () => viteBuild("chromium"),
    "a Vite build, in Firefox": () => viteBuild("firefox"),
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
      run("webpack", "./main.mjs", "--output-path", "webpack");
      write("webpack/index.html", '<!doctype html><script src="main.js"></script>');
      return visitFolder(join(project, "webpack"), "/", printedBy);
    },
  },
};

for (const [kind, runtimes] of Object.entries(RUNTIMES)) {
  for (const [name, runMain] of Object.entries(runtimes)) {
    test(`the quickstart and every entry run in ${name}`, async () => {
      const output = await runMain();
      assert.equal(output.slice(0, printed.length), printed);
      assert.deepEqual(JSON.parse(output.slice(printed.length)), FOUND[kind]);
    });
  }
}

test("the licence notices of what is linked come with it", () => {
  const crates = read("node_modules/handfast/dist/NOTICES-CRATES.txt");
  for (const name of ["curve25519-dalek", "ed25519-dalek", "subtle", "wasm-bindgen"]) {
    assert.match(crates, new RegExp(`^${name} \\S+: LICENSE`, "m"));
  }
  assert.match(crates, /^Redistribution and use in source and binary forms/m);
  assert.doesNotMatch(crates, /^ring /m);
  assert.match(read("node_modules/handfast/dist/NOTICES-RUST.html"), /The Rust Project Developers/);
});

for (const [extension, ...flags] of [["cjs"], ["mjs", "--experimental-vm-modules"]]) {
  test(`every entry runs in Jest with jsdom, from a .${extension} file`, () => {
    const jest = join(PACKAGE, "tests/packaging/node_modules/jest/bin/jest.js");
    rmSync(join(project, "found.json"), { force: true });
    run("node", ...flags, jest, "--env=jsdom", `jsdom.test.${extension}`);
    assert.deepEqual(JSON.parse(read("found.json")), FOUND.server);
  });
}

test("import and require share one copy of every entry", () => {
  const differing = `for (const name of ${JSON.stringify(Object.keys(ENTRIES))}) {
    import(name).then((imported) => {
      const required = require(name);
      console.log(Object.keys(required).filter((key) => imported[key] !== required[key]));
    });
  }`;
  assert.equal(run("node", "--eval", differing), "[]\n".repeat(Object.keys(ENTRIES).length));
});

test("each entry, imported alone in Node, starts the module if the table says so", () => {
  for (const [name, { starts }] of Object.entries(ENTRIES)) {
    const probe = `require("${name}");
      try { require("handfast/slim").threadId("a") } catch (error) { console.log(error.code) }`;
    assert.equal(
      run("node", "--eval", probe),
      starts === "never" ? "invalid_argument\n" : "",
      name,
    );
  }
});

test("the types resolve in each of TypeScript's modes, and hold no `any`", () => {
  cpSync(join(project, "types.mts"), join(project, "types.cts"));
  cpSync(join(project, "entries.mjs"), join(project, "entries.mts"));
  cpSync(join(project, "entries.mjs"), join(project, "entries.cts"));
  const strict = ["--noEmit", "--strict", "--target", "es2022"];
  run(
    "tsc",
    ...strict,
    "--module",
    "node16",
    "types.mts",
    "types.cts",
    "entries.mts",
    "entries.cts",
  );
  run("tsc", ...strict, "--module", "preserve", "types.mts", "entries.mts");

  const dist = join(project, "node_modules/handfast/dist");
  const declarations = readdirSync(dist, { recursive: true }).filter((it) => it.endsWith(".d.ts"));
  assert.ok(declarations.length > 0);
  for (const name of declarations) {
    const code = readFileSync(join(dist, name), "utf8").replace(/\/\*.*?\*\//gs, "");
    assert.doesNotMatch(code, /\bany\b/, name);
  }
});
