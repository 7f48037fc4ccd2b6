import { mustBe, refusal } from "./error.js";
import { isBytes } from "./put.js";

/** What `Untrusted` does without the core: it holds bytes, and never passes for a string. */
export abstract class PeerBytes {
  /** The exact bytes, for a parser. They are not safe to show. */
  readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    if (!isBytes(bytes)) throw mustBe("bytes", "a Uint8Array");
    this.bytes = bytes;
  }

  abstract forModel(): string;

  /** The same as `forModel`, so that an event in a tool's result quotes what the peer wrote. */
  toJSON(): string {
    return this.forModel();
  }

  /** Always throws: say who will read the text. */
  [Symbol.toPrimitive](): never {
    throw refusal("invalid_argument", "a peer wrote this, so call forPerson() or forModel()");
  }
}
