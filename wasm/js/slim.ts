// `handfast/slim`, for hosts that load `handfast/handfast.wasm` themselves.

export * from "./index.js";
export { init, initSync } from "./instance.js";
