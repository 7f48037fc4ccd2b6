/// <reference lib="esnext.disposable" preserve="true" />

export { HandfastError, type KnownDetails } from "./error.js";
export * from "./generated/calls.js";
export type { ErrorCode } from "./generated/errors.js";
export type * from "./generated/types.js";
