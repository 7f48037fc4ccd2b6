import { HandfastError, refusal } from "./error.js";
import { getDetails } from "./generated/codecs.js";
import * as get from "./get.js";
import * as instance from "./instance.js";
import * as put from "./put.js";

let writing = false;

/** Runs one operation of `src/generated.rs`, by its number. */
export function call<T>(operation: number, read: () => T, write: () => void): T {
  writeArguments(write);
  get.begin(instance.run(operation, put.length));
  try {
    if (get.boolean()) return read();
    throw readError();
  } finally {
    get.end();
    if (put.holdsSecret) instance.wipeStack();
  }
}

function writeArguments(write: () => void): void {
  // There is one buffer, and a getter on an argument runs while it is half written.
  if (writing) throw refusal("invalid_argument", "an argument's getter must not call Handfast");
  put.begin();
  writing = true;
  try {
    write();
  } catch (error) {
    put.discard();
    throw error;
  } finally {
    writing = false;
  }
}

function readError(): HandfastError {
  const [code, message, details] = [get.errorCode(), get.string(), getDetails()];
  const known = Object.entries(details).filter(([, value]: [string, unknown]) =>
    Array.isArray(value) ? value.length > 0 : value !== null,
  );
  return new HandfastError(code, message, Object.fromEntries(known));
}
