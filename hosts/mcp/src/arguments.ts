// Reading a tool's arguments as models and clients really write them.

import { type Readable, Transform } from "node:stream";

import { canonicalJson } from "handfast";
import * as z from "zod";

import { wrongCall } from "./host.js";

/** A JSON value, or its text. */
export const json = z.union([z.string(), z.looseObject({}), z.array(z.unknown())]);

/** Clients that must fill in every argument give `null`, or something empty, for one that is unused. */
export function withoutEmpty(input: unknown): object {
  const isEmpty = (value: unknown) =>
    value === null ||
    value === "" ||
    (typeof value === "object" && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => !isEmpty(value)));
}

/**
 * The SDK parses each request with `JSON.parse`, which rounds long numbers and drops repeated keys.
 * So the core reads each line first, and a value from a line that it refuses is refused too.
 */
export class Requests {
  readonly input: Readable;
  /** By the request's id. */
  readonly #refusals = new Map<unknown, unknown>();

  constructor(source: Readable) {
    let line: Buffer[] = [];
    const transform = (chunk: Buffer, _: unknown, done: (error: null, chunk: Buffer) => void) => {
      let rest = chunk;
      for (let end; (end = rest.indexOf("\n")) >= 0; rest = rest.subarray(end + 1)) {
        this.#check(Buffer.concat([...line, rest.subarray(0, end)]));
        line = [];
      }
      line.push(rest);
      done(null, chunk);
    };
    this.input = source.pipe(new Transform({ transform }));
  }

  /** The exact JSON text of an argument of the request with this id. */
  jsonText(id: unknown, value: z.output<typeof json>): string {
    if (typeof value === "string") return value;
    if (this.#refusals.has(id)) throw this.#refusals.get(id);
    return JSON.stringify(value, (_, member: unknown) => {
      if (typeof member !== "number" || Math.abs(member) <= Number.MAX_SAFE_INTEGER) return member;
      throw wrongCall("your client may have rounded a number this large; write it as a string");
    });
  }

  forget(id: unknown): void {
    this.#refusals.delete(id);
  }

  #check(line: Buffer): void {
    try {
      canonicalJson(line);
    } catch (refusal) {
      const id = idOfCall(line);
      if (id !== undefined) this.#refusals.set(id, refusal);
    }
  }
}

function idOfCall(line: Buffer): unknown {
  try {
    const { id, method } = JSON.parse(line.toString()) as Record<string, unknown>;
    return method === "tools/call" ? id : undefined;
  } catch {
    return undefined;
  }
}
