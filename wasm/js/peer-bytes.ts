import { mustBe, refusal } from "./error.js";
import { isBytes } from "./put.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

// An own member, since cloning, spreading and deep comparison see no other kind.
const QUOTED = {
  enumerable: true,
  get(this: PeerBytes): string {
    return this.forModel();
  },
};

/** What `Untrusted` does without the core: it holds bytes or text, and never passes for a string. */
export abstract class PeerBytes {
  readonly #value: Uint8Array | string;
  /** The same as `forModel()`, and all that a copy such as `structuredClone` keeps. */
  declare readonly quoted: string;

  constructor(value: Uint8Array | string) {
    const fits = typeof value === "string" ? value.isWellFormed() : isBytes(value);
    if (!fits) throw mustBe("value", "a Uint8Array, or text with no lone surrogate");
    this.#value = value;
    Object.defineProperty(this, "quoted", QUOTED);
  }

  /** The exact bytes, for a parser. They are not safe to show. */
  get bytes(): Uint8Array {
    return typeof this.#value === "string" ? encoder.encode(this.#value) : this.#value;
  }

  abstract forModel(): string;

  /** The exact text, for a parser or a lookup. It is not safe to show. Throws if it is not UTF-8. */
  asString(): string {
    try {
      return typeof this.#value === "string" ? this.#value : decoder.decode(this.#value);
    } catch (cause) {
      throw refusal("invalid_argument", "this is not UTF-8, so read its bytes", { cause });
    }
  }

  /** The same as `forModel`, so that an event in a tool's result quotes what the peer wrote. */
  toJSON(): string {
    return this.forModel();
  }

  /** What Node's `console.log` shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Untrusted(${String(this.bytes.length)} bytes)`;
  }

  /** Always throws: say who will read the text. */
  [Symbol.toPrimitive](): never {
    const remedy = "a peer wrote this, so call forPerson(), forModel() or asString()";
    throw refusal("invalid_argument", remedy);
  }
}
