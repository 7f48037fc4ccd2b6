// Next.js's edge runtime, which has its own way to import a module.

import { initSync } from "../slim.js";
import module from "./handfast.wasm?module";

// Next.js compiles it outside the sandbox, where wasm-bindgen's `instanceof` would not know it.
Object.setPrototypeOf(module, WebAssembly.Module.prototype);
initSync(module);
