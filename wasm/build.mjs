// Builds dist/ from the table in entries.mjs, once tsc has written dist/types/.
//
// All sources are bundled together, so that each class and the module's state exist once. A runtime
// then reaches them through small files of its own, which the `exports` of package.json choose.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, relative } from "node:path";

import { build, transformSync } from "esbuild";

import { ENTRIES } from "./entries.mjs";

const NODE = ["node", "anywhere"];
const BROWSER = ["browser", "standIn", "anywhere"];

/** How each runtime starts the module, and which of an entry's sources it takes, best first. */
const RUNTIMES = {
  cjs: { loader: "embedded", sources: NODE, tree: "cjs/" },
  server: { loader: "embedded", sources: NODE },
  deno: { loader: "deno", sources: NODE },
  web: { loader: "web", sources: BROWSER },
  workerd: { loader: "workerd", sources: BROWSER },
  edge: { loader: "edge", sources: BROWSER },
  // Such as a test runner that imitates a browser, and still has Node's files.
  other: { loader: "embedded", sources: ["browser", ...NODE] },
};

const files = await bundle();
for (const [path, text] of files) write(path, text);
writeCommonJs(files);
adjustTypes();
for (const [name, entry] of Object.entries(ENTRIES)) writeEntry(name, entry);

/** ES modules, by their paths in dist/. */
async function bundle() {
  const sources = Object.values(ENTRIES).flatMap((entry) =>
    [...NODE, ...BROWSER].flatMap((kind) => entry[kind] ?? []),
  );
  const loaders = ["embedded", "web", "workerd", "edge"];
  const { outputFiles } = await build({
    entryPoints: Object.fromEntries([
      ...sources.map((source) => [stem(source), source]),
      ...loaders.map((name) => [`load-${name}`, `js/loaders/${name}.ts`]),
    ]),
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    keepNames: true,
    alias: { handfast: "./js/index.ts" },
    inject: ["js/text-codecs.ts"],
    packages: "external",
    external: ["*.wasm", "*.wasm?module", "*/base64.js"],
    outdir: "dist",
    chunkNames: "shared/[hash]",
    write: false,
    logLevel: "warning",
  });
  // Errors name classes. A statement that names a function would only keep a user's bundler from
  // shortening or dropping it.
  const trimmed = (text) => text.replace(/^__name\(\w+, "\w+"\);\n/gm, "");
  const files = new Map(outputFiles.map((it) => [relative("dist", it.path), trimmed(it.text)]));
  // Deno needs leave to read a file, but not to import one. TypeScript cannot yet parse this import.
  const imported = files.get("load-workerd.js");
  files.set("load-deno.js", imported.replace("import module from", "import source module from"));
  // In a file of its own, which Node need not search for exports.
  files.set(
    "base64.js",
    `export const base64 = "${readFileSync("dist/handfast.wasm", "base64")}";`,
  );
  return files;
}

/** The same files again, since Node 20 and Jest cannot `require` an ES module. */
function writeCommonJs(files) {
  write("cjs/package.json", '{ "type": "commonjs" }');
  for (const [path, text] of files) {
    if (path.startsWith("load-") && path !== `load-${RUNTIMES.cjs.loader}.js`) continue;
    write(`cjs/${path}`, toCommonJs(text));
  }
}

/** One set of declarations serves both module systems, since ESM can re-export CommonJS. */
function adjustTypes() {
  write("types/package.json", '{ "type": "commonjs" }');
  for (const name of readdirSync("dist/types", { recursive: true })) {
    if (!name.endsWith(".d.ts")) continue;
    // Under that package.json, the package's own name means nothing.
    const path = `types/${name}`;
    const text = readFileSync(`dist/${path}`, "utf8");
    write(path, text.replaceAll('"handfast"', link(path, "types/js/index.js")));
  }
}

/** In a folder such as `web`, `handfast` is web.js and `handfast/stores` is web/stores.js. */
function writeEntry(name, entry) {
  const within = (folder, extension = ".js") => name.replace("handfast", folder) + extension;
  const sourceAmong = (kinds) => `${stem(kinds.map((kind) => entry[kind]).find(Boolean))}.js`;
  const forward = (path, target) => `export * from ${link(path, target)};\n`;

  for (const [runtime, { loader, sources, tree = "" }] of Object.entries(RUNTIMES)) {
    const path = within(tree ? `${tree}node` : runtime);
    const starts = entry.starts === "always" || (entry.starts === "in Node" && sources === NODE);
    const start = starts ? `import ${link(path, `${tree}load-${loader}.js`)};\n` : "";
    const text = start + forward(path, tree + sourceAmong(sources));
    write(path, tree ? toCommonJs(text) : text);
  }
  // Node's `import` takes the CommonJS too, so that it shares one copy with `require`.
  write(within("node"), forward(within("node"), within("cjs/node")));
  for (const path of [within("node", ".d.ts"), within("cjs/node", ".d.ts")]) {
    write(path, forward(path, `types/${sourceAmong(NODE)}`));
  }
}

function toCommonJs(text) {
  return transformSync(text, { format: "cjs", platform: "node", target: "node20" }).code;
}

function stem(source) {
  return source.replace(/\.ts$/, "");
}

/** The quoted specifier by which one file of dist/ imports another. */
function link(from, to) {
  return JSON.stringify(relative(dirname(from), to).replace(/^(?!\.)/, "./"));
}

function write(path, text) {
  mkdirSync(dirname(`dist/${path}`), { recursive: true });
  writeFileSync(`dist/${path}`, text);
}
