// The build puts these in place of the globals, which Jest's jsdom environment hides.

// An `import` of Node's would stop a browser's bundler.
const source =
  "TextEncoder" in (globalThis as object)
    ? globalThis
    : globalThis.process.getBuiltinModule("node:util");

export const TextEncoder = source.TextEncoder;
export const TextDecoder = source.TextDecoder;
