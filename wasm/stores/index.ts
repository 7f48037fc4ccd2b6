// `handfast/stores`: what is the same for every store.

export { StoredAgent } from "./agent.js";
export { checkStore } from "./conformance.js";
export { type Store, storeConflict } from "./store.js";
