// Workers may not compile bytes, but can import a module.

import module from "./handfast.wasm";
import { initSync } from "./slim.js";

initSync(module);

export * from "./slim.js";
