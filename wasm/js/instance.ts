// The one running copy of the module.

import * as glue from "../build/handfast.js";
import { type HandfastError, refusal } from "./error.js";

/** The module's memory. It is replaced whenever it grows, so read these afresh each time. */
export let bytes = new Uint8Array();
export let view = new DataView(bytes.buffer);

/** How many copies have trapped. An object belongs to the copy that made it. */
export let generation = 0;

let memory: WebAssembly.Memory | undefined;
let starting: Promise<glue.InitOutput> | undefined;
let trapped = false;

/** Starts the module from its bytes or its compiled form. Later calls do nothing. */
export function initSync(module: BufferSource | WebAssembly.Module): void {
  memory ??= glue.initSync({ module }).memory;
}

/** Fetches and starts the module. Later calls do nothing. */
export async function init(source: URL | string | Response | Promise<Response>): Promise<void> {
  if (memory !== undefined) return;
  // Calls that overlap share one start, or the later copy would replace one that is in use.
  starting ??= glue.default({ module_or_path: source }).finally(() => (starting = undefined));
  memory = (await starting).memory;
}

export function reserve(length: number): number {
  return enter(glue.reserve, length, 0);
}

export function run(operation: number, length: number): number {
  return enter(glue.run, operation, length);
}

export function release(slot: number): void {
  enter(glue.release, slot, 0);
}

export function wipeStack(): void {
  enter(glue.wipe_stack, 0, 0);
}

function enter<T>(exported: (first: number, second: number) => T, first: number, second: number) {
  if (memory === undefined) {
    throw refusal("invalid_argument", "with handfast/slim, call init or initSync first");
  }
  try {
    if (trapped) {
      glue.__wbg_reset_state();
      memory = glue.linear_memory() as WebAssembly.Memory;
      trapped = false;
    }
    const result = exported(first, second);
    if (bytes.length === 0) {
      bytes = new Uint8Array(memory.buffer);
      view = new DataView(memory.buffer);
    }
    return result;
  } catch (cause) {
    throw abandon(memory, cause);
  }
}

/** A trap can leave any state half changed, so nothing in that copy is used again. */
function abandon(dead: WebAssembly.Memory, cause: unknown): HandfastError {
  trapped = true;
  generation += 1;
  bytes = new Uint8Array();
  new Uint8Array(dead.buffer).fill(0);
  return lost({ cause });
}

export function lost(options?: ErrorOptions): HandfastError {
  return refusal("internal", "the module trapped; load the agent again from its store", options);
}
