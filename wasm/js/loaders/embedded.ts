// Servers and test runners. Their bundlers move code and leave files behind, so the module is code.

import { lookForCipher } from "../cipher.js";
import { initSync } from "../slim.js";
import { base64 } from "./base64.js";

// Node's own decoder is many times as fast.
initSync(
  "Buffer" in globalThis
    ? globalThis.Buffer.from(base64, "base64")
    : Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
);

// Node has this call from 20.16. An import would break the bundles that take this loader to a browser.
const { process } = globalThis as { process?: Partial<NodeJS.Process> };
lookForCipher(() => process?.getBuiltinModule?.("node:crypto"));
