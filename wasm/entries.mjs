// The package's entries. A row here is all that the build and the packaging tests need.

/**
 * @typedef {object} Entry
 * @property {string} [node] The source for Node, Bun and Deno. It also gives the types.
 * @property {string} [browser] The source for browsers and edge workers, with the same exports.
 * @property {string} [standIn] For an entry that needs Node: what a browser's bundle gets instead.
 * @property {string} [anywhere] The source, if one serves every runtime.
 * @property {"always" | "in Node" | "never"} starts When importing it starts the WebAssembly module.
 *   A service worker cannot wait for that on import, so what it uses must leave it to `init`.
 */

/** @type {Record<string, Entry>} By the name that is imported. */
export const ENTRIES = {
  handfast: { anywhere: "js/index.ts", starts: "always" },
  "handfast/slim": { anywhere: "js/slim.ts", starts: "never" },
  "handfast/client": { node: "client/node.ts", browser: "client/browser.ts", starts: "always" },
  "handfast/testing": { anywhere: "client/testing.ts", starts: "always" },
  "handfast/host": { node: "client/host.ts", standIn: "client/no-host.ts", starts: "in Node" },
  "handfast/stores": { anywhere: "stores/index.ts", starts: "in Node" },
  "handfast/stores/file": {
    node: "stores/file.ts",
    standIn: "stores/no-files.ts",
    starts: "in Node",
  },
  "handfast/stores/indexeddb": { anywhere: "stores/indexeddb.ts", starts: "never" },
};
