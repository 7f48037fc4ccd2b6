// Copies results out of the module, as `src/put.rs` writes them.

import type { ErrorCode } from "./generated/errors.js";
import type { Slot } from "./handle.js";
import * as instance from "./instance.js";

const SIGNATURE_LENGTH = 64;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

let start = 0;
let at = 0;

export function begin(address: number): void {
  start = at = address;
}

/** Wipes what was read, which may be a message or a code. */
export function end(): void {
  instance.bytes.fill(0, start, at);
}

export function nothing(): undefined {
  return undefined;
}

export function boolean(): boolean {
  return instance.bytes[at++] === 1;
}

export function u32(): number {
  return instance.view.getUint32(take(4), true);
}

export function u64(): number {
  return instance.view.getFloat64(take(8), true);
}

export function string(): string {
  return decoder.decode(instance.bytes.subarray(take(u32()), at));
}

/** Ids are short and ASCII, and a browser's decoder costs several times as much to call. */
export function id(): string {
  return Reflect.apply(
    String.fromCharCode,
    null,
    instance.bytes.subarray(take(u32()), at),
  ) as string;
}

export function bytes(): Uint8Array<ArrayBuffer> {
  return instance.bytes.slice(take(u32()), at);
}

export function signature(): Uint8Array<ArrayBuffer> {
  return instance.bytes.slice(take(SIGNATURE_LENGTH), at);
}

export function errorCode(): ErrorCode {
  return string() as ErrorCode;
}

export function slot(): Slot {
  return { index: u32(), generation: instance.generation };
}

export function option<T>(read: () => T): T | null {
  return boolean() ? read() : null;
}

export function list<T>(read: () => T): T[] {
  const items: T[] = [];
  for (let left = u32(); left > 0; left--) items.push(read());
  return items;
}

/**
 * Turns members into getters that logging, `JSON.stringify`, cloning and spreading all pass over.
 * `withheld` names them, so that a copy which lacks them is not taken for the whole.
 */
export function withholding<T extends object>(record: T, names: readonly (keyof T)[]): T {
  const withheld = names.filter((name) => record[name] !== null);
  if (withheld.length === 0) return record;
  const shown: Partial<T> = {};
  for (const name in record) {
    const value = record[name];
    if (withheld.includes(name)) Object.defineProperty(shown, name, { get: () => value });
    else shown[name] = value;
  }
  return Object.assign(shown as T, { withheld });
}

function take(size: number): number {
  at += size;
  return at - size;
}
