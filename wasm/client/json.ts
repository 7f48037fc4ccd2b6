import { Untrusted } from "handfast";

import { mustBe } from "../js/error.js";

/** JSON that a peer wrote. */
export class UntrustedJson extends Untrusted {
  /** Parsed, for a program. Its strings are not safe to show. */
  get value(): unknown {
    return JSON.parse(this.asString()) as unknown;
  }
}

export function untrustedJson(json: Untrusted): UntrustedJson {
  return new UntrustedJson(json.bytes);
}

/** Refuses what `JSON.stringify` would change without a word, since people sign the result. */
export function jsonText(value: unknown, name: string): string {
  const notJson = () => mustBe(name, "JSON: no NaN, Infinity, bigint, function, Map, Set or bytes");
  if (value === undefined) throw mustBe(name, "a JSON value, and is undefined");
  return JSON.stringify(value, function (this: Record<string, unknown>, key, member: unknown) {
    const given = this[key];
    if (given instanceof UntrustedJson) return given.value;
    if (member === undefined ? Array.isArray(this) : !isJson(member)) throw notJson();
    return member;
  });
}

function isJson(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return /^\[object (Null|Boolean|String|Array|Object)]$/.test({}.toString.call(value));
}
