// Keeps a result small whatever a peer sends. What is left out is kept in the home, and `read` gives
// it a page at a time.

import { digest, Untrusted } from "handfast";
import type { Session } from "handfast/host";

import { wrongCall } from "./host.js";

export const PAGES = "pages";

/** Ever tighter limits on the size of a peer's text and on the length of a list. */
const STEPS = [
  [Infinity, Infinity],
  [4000, 100],
  [1000, 30],
  [300, 10],
  [200, 3],
  [0, 1],
  [0, 0],
] as const;

export class Pages {
  readonly #home: Session["home"];

  constructor(home: Session["home"]) {
    this.#home = home;
  }

  /** A copy of `value` that takes no more than `room`, with `more` wherever something is left out. */
  async fit(value: object, room: number): Promise<object> {
    let [cut, left] = [{}, new Map<string, Uint8Array>()];
    for (const [longestText, longestList] of STEPS) {
      left = new Map();
      cut = shorten(value, longestText, longestList, left) as object;
      if (sizeOf(cut) <= room) break;
    }
    for (const [id, bytes] of left) {
      const name = `${PAGES}/${id}`;
      if (!(await this.#home.read(name))) await this.#home.keep(name, new Uint8Array(bytes));
    }
    return cut;
  }

  async read(id: string, offset: number, room: number) {
    const bytes = /^[\da-f]{32}$/.test(id) && (await this.#home.read(`${PAGES}/${id}`));
    if (!bytes) throw wrongCall("there is no such text; give the id from a result's `more`");
    const page = beginning(bytes.subarray(offset), room);
    const next = offset + page.bytes.length;
    return { text: page, more: next < bytes.length ? { id, offset: next } : undefined };
  }
}

/** In characters, once it is a result's text and that has been escaped for the wire. */
export function sizeOf(value: unknown): number {
  return JSON.stringify(JSON.stringify(value)).length;
}

function shorten(
  whole: unknown,
  longestText: number,
  longestList: number,
  left: Map<string, Uint8Array>,
): unknown {
  const leave = (bytes: Uint8Array, offset: number) => {
    const id = digest(bytes).slice(0, 32);
    left.set(id, bytes);
    return { id, offset };
  };
  const visit = (value: unknown): unknown => {
    if (value instanceof Untrusted) {
      const [{ bytes }, start] = [value, beginning(value.bytes, Math.max(longestText, 200))];
      if (start.bytes.length === bytes.length) return value;
      return { start, bytes: bytes.length, more: leave(bytes, start.bytes.length) };
    }
    if (Array.isArray(value)) {
      const [shown, rest] = [value.slice(0, longestList).map(visit), value.slice(longestList)];
      if (rest.length === 0) return shown;
      return [...shown, { omitted: rest.length, more: leave(unquoted(rest), 0) }];
    }
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, visit(it)]));
  };
  return visit(whole);
}

/** Each page is quoted as a whole, since one could begin in the middle of a peer's text. */
function unquoted(value: unknown): Uint8Array {
  const json = JSON.stringify(value, function (this: Record<string, unknown>, key, it: unknown) {
    const given = this[key];
    return given instanceof Untrusted ? Buffer.from(given.bytes).toString() : it;
  });
  return Buffer.from(json);
}

/** As much as fits in `room` once it is quoted, ending between two characters. */
function beginning(bytes: Uint8Array, room: number): Untrusted {
  for (let length = Math.min(bytes.length, room); ; length = Math.floor(length * 0.8)) {
    const isWithin = (at: number) => ((bytes[at] ?? 0) & 0xc0) === 0x80;
    const end = [0, 1, 2, 3].map((back) => length - back).find((at) => !isWithin(at)) ?? length;
    const page = new Untrusted(bytes.subarray(0, Math.max(end, 0)));
    if (room === Infinity || sizeOf(page) <= room) return page;
  }
}
