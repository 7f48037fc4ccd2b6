// A user's project outside the checkout, with the tarball installed and a check of all its entries.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { ENTRIES } from "../../entries.mjs";
import { PACKAGE } from "../support/browser.mjs";

const HERE = join(PACKAGE, "tests/packaging");
const NAMES = Object.keys(ENTRIES);

export const project = mkdtempSync(join(tmpdir(), "handfast-npm-"));
after(() => rmSync(project, { recursive: true }));

export const env = {
  ...process.env,
  PATH: [project, HERE, PACKAGE]
    .map((folder) => join(folder, "node_modules/.bin"))
    .concat(process.env.PATH)
    .join(delimiter),
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  NO_COLOR: "1",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_LOG_PATH: project,
  WRANGLER_SEND_METRICS: "false",
};
export const run = (program, ...args) =>
  execFileSync(program, args, { cwd: project, env, encoding: "utf8", stdio: "pipe" });
export const write = (name, text) => writeFileSync(join(project, name), text);

/** Starts from the files in `template`, and from the packages of its lock if it has one. */
export function install(template) {
  write("package.json", "{}");
  cpSync(template, project, { recursive: true });
  cpSync(join(HERE, "files/check.mjs"), join(project, "check.mjs"));
  mkdirSync(join(project, "stores"));
  run("npm", "install", "--prefer-offline", "--no-audit", process.env.TARBALL);
  const imports = NAMES.map((name, index) => `import * as entry${index} from "${name}";\n`);
  const members = NAMES.map((name, index) => `"${name}": entry${index}`);
  write("entries.mjs", `${imports.join("")}export const entries = { ${members.join(", ")} };\n`);
}

const require = createRequire(join(PACKAGE, "package.json"));
const WORKS = "1 invite, store_conflict";
const NO_FILES =
  "invalid_argument: FileStore needs Node's file system; in a browser, use handfast/stores/indexeddb";
const NO_INDEXEDDB =
  "invalid_argument: IndexedDbStore needs a browser's IndexedDB; on a server, use handfast/stores/file";
const everywhere = {
  exports: Object.fromEntries(NAMES.map((name) => [name, Object.keys(require(name)).sort()])),
  copies: [],
};

/** What files/check.mjs must find in each kind of runtime. */
export const FOUND = {
  server: { ...everywhere, file: WORKS, indexeddb: NO_INDEXEDDB },
  browser: { ...everywhere, file: NO_FILES, indexeddb: WORKS },
  edge: { ...everywhere, file: NO_FILES, indexeddb: NO_INDEXEDDB },
};
