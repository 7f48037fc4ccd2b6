// Servers and test runners. Their bundlers move code and leave files behind, so the module is code.

import { initSync } from "../slim.js";
import { base64 } from "./base64.js";

// Node's own decoder is many times as fast.
initSync(
  "Buffer" in globalThis
    ? globalThis.Buffer.from(base64, "base64")
    : Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
);
