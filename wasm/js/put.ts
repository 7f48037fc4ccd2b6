// Checks arguments and writes them straight into the module, as `src/get.rs` reads them.

import { HandfastError, mustBe, refusal } from "./error.js";
import { type Handle, type Kind, indexOf } from "./handle.js";
import * as instance from "./instance.js";
import { PeerBytes } from "./peer-bytes.js";

export type Writer = (value: unknown, name: string) => void;

const FIRST_CAPACITY = 4096;
/** For all the arguments of one call, which may be a whole store. */
const MAX_LENGTH = 512 * 1024 * 1024;
const SECRET_LENGTH = 32;
const SIGNATURE_LENGTH = 64;
/** Up to here, a loop is up to ten times as fast as a call to a browser's encoder. */
const SHORT_TEXT = 64;

const encoder = new TextEncoder();
const typedArray = Object.getPrototypeOf(Uint8Array.prototype) as object;

let start = 0;
let capacity = 0;
/** How many bytes are written. */
export let length = 0;
export let holdsSecret = false;

export function begin(): void {
  length = 0;
  holdsSecret = false;
  capacity = FIRST_CAPACITY;
  start = instance.reserve(capacity);
}

/** Wipes the arguments of a call that will not run. */
export function discard(): void {
  instance.bytes.fill(0, start, start + length);
}

export function boolean(value: unknown, name: string): void {
  if (typeof value !== "boolean") throw mustBe(name, "true or false");
  flag(value);
}

export function u32(value: unknown, name: string): void {
  count(integer(value, name, 0xffff_ffff));
}

export function u64(value: unknown, name: string): void {
  const checked = integer(value, name, Number.MAX_SAFE_INTEGER);
  const at = claim(8);
  instance.view.setFloat64(at, checked, true);
}

export function now(value: unknown, name: string): void {
  u64(value ?? Date.now(), name);
}

export function string(given: unknown, name: string): void {
  const value = typeof given !== "string" && given instanceof PeerBytes ? given.asString() : given;
  if (typeof value !== "string") throw mustBe(name, "a string");
  if (!value.isWellFormed()) throw mustBe(name, "text with no lone surrogate");
  const head = length;
  count(0);
  // Most text is ASCII, so room for three bytes a character is made only once it is needed.
  const read = value.length <= SHORT_TEXT ? copyAscii(value) : encode(value, value.length);
  if (read < value.length) encode(value.slice(read), 3 * (value.length - read));
  instance.view.setUint32(start + head, length - head - 4, true);
}

export function bytes(value: unknown, name: string): void {
  if (!isBytes(value)) throw mustBe(name, "a Uint8Array");
  count(value.length);
  copy(value);
}

export function signature(value: unknown, name: string): void {
  exactly(SIGNATURE_LENGTH, value, name);
}

export function secret(value: unknown, name: string): void {
  holdsSecret = true;
  exactly(SECRET_LENGTH, value, name);
}

export function seed(value: unknown, name: string): void {
  // With none given, the module makes a live seed, which passes over its stack too.
  holdsSecret = true;
  const isGiven = value !== undefined && value !== null;
  flag(isGiven);
  if (isGiven) secret(value, name);
}

export function untrusted(value: unknown, name: string, kind: typeof PeerBytes): void {
  if (!(value instanceof kind)) throw mustBe(name, "an instance of Untrusted");
  bytes(value.bytes, name);
}

export function handle(value: unknown, name: string, kind: Kind<Handle>): void {
  count(indexOf(value, name, kind));
}

export function option(value: unknown, name: string, write: Writer): void {
  update(value ?? undefined, name, write);
}

/** A field that has a default, which `undefined` leaves in place. */
export function update(value: unknown, name: string, write: Writer): void {
  flag(value !== undefined);
  if (value !== undefined) write(value, name);
}

export function list(value: unknown, name: string, write: Writer): void {
  if (!Array.isArray(value)) throw mustBe(name, "an array");
  const items = value.length;
  count(items);
  for (let index = 0; index < items; index++) write(value[index], name);
}

/** Writes which of `names` the value is, and gives its position. */
export function choice(value: unknown, name: string, names: readonly string[]): number {
  const index = names.indexOf(value as string);
  if (index < 0) throw mustBe(name, `one of ${names.join(", ")}`);
  count(index);
  return index;
}

/** The same for an object whose `type` is one of `names`. */
export function variant(value: unknown, name: string, names: readonly string[]): number {
  return choice(member(object(value, name), "type"), `${name}.type`, names);
}

/** The values of these members. Any other is refused, since a misspelt setting would be lost. */
export function fields(value: unknown, name: string, names: readonly string[]): unknown[] {
  const given = object(value, name);
  for (const key of Object.keys(given)) {
    if (names.includes(key)) continue;
    const withheld = member(given, key);
    if (key !== "withheld" || !Array.isArray(withheld)) {
      throw refusal("invalid_argument", `${name} may hold only ${names.join(", ")}`);
    }
    const lost = names.find((it) => withheld.includes(it) && member(given, it) === undefined);
    if (lost)
      throw refusal("invalid_argument", `${name} is a copy without ${lost}: copy it by name`);
  }
  return names.map((key) => member(given, key));
}

/** The same for the last argument of a call, which may be left out. */
export function options(value: unknown, names: readonly string[]): unknown[] {
  return value === undefined ? [] : fields(value, "options", names);
}

/** Unlike `instanceof`, this accepts arrays from a test runner's or a frame's other realm. */
export function isBytes(value: unknown): value is Uint8Array {
  return Reflect.get(typedArray, Symbol.toStringTag, value) === "Uint8Array";
}

function object(value: unknown, name: string): object {
  if (Object.prototype.toString.call(value) !== "[object Object]") throw mustBe(name, "an object");
  return value as object;
}

/** Nothing that was planted on `Object.prototype` counts as given. */
function member(given: object, key: string): unknown {
  const planted = key in Object.prototype && !Object.hasOwn(given, key);
  return planted ? undefined : (given as Record<string, unknown>)[key];
}

function integer(value: unknown, name: string, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) {
    return value;
  }
  throw mustBe(name, `a whole number from 0 to ${String(most)}`);
}

function exactly(size: number, value: unknown, name: string): void {
  if (!isBytes(value) || value.length !== size) {
    throw mustBe(name, `a Uint8Array of ${String(size)} bytes`);
  }
  copy(value);
}

function flag(set: boolean): void {
  const at = claim(1);
  instance.bytes[at] = Number(set);
}

function count(value: number): void {
  const at = claim(4);
  instance.view.setUint32(at, value, true);
}

function copy(value: Uint8Array): void {
  const at = claim(value.length);
  try {
    instance.bytes.set(value, at);
  } catch (cause) {
    throw refusal("invalid_argument", "a Uint8Array's buffer was transferred or shrunk", { cause });
  }
}

/** Writes as much of `text` as fits in `room`, and gives how many characters that was. */
function encode(text: string, room: number): number {
  const at = claim(room);
  const { read, written } = encoder.encodeInto(text, instance.bytes.subarray(at, at + room));
  length -= room - written;
  return read;
}

/** The same, as far as the first character that is not ASCII. */
function copyAscii(text: string): number {
  const at = claim(text.length);
  const memory = instance.bytes;
  let read = 0;
  for (let code; read < text.length && (code = text.charCodeAt(read)) < 0x80; read++) {
    memory[at + read] = code;
  }
  length -= text.length - read;
  return read;
}

/** The address of the next `size` bytes. The memory may move, so look it up only afterwards. */
function claim(size: number): number {
  const needed = length + size;
  if (needed > capacity) {
    if (needed > MAX_LENGTH) {
      const message = "too_large: the arguments of one call may total 512 MiB";
      throw new HandfastError("too_large", message, { limit: MAX_LENGTH });
    }
    capacity = Math.min(Math.max(needed, 2 * capacity), MAX_LENGTH);
    start = instance.reserve(capacity);
  }
  length = needed;
  return start + needed - size;
}
