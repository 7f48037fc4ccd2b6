// Browsers and their bundlers, which copy the file that this URL names.

import { init } from "../slim.js";

await init(new URL("./handfast.wasm", import.meta.url));
