// Workers may not compile bytes, but can import a module.

import { initSync } from "../slim.js";
import module from "./handfast.wasm";

initSync(module);
