// Next.js's edge runtime, which has its own way to import a module.

import { initSync } from "../slim.js";
import module from "./handfast.wasm?module";

initSync(module);
