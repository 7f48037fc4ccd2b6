import { type ErrorCode, remedies } from "./generated/errors.js";
import type { Details, Remedy } from "./generated/types.js";

/** Why a call was refused. It holds no secret, and its message no peer's text. */
export class HandfastError extends Error {
  override readonly name = "HandfastError";
  /** The stable name of the cause, the same in every language. */
  readonly code: ErrorCode;
  /** What the host should do next. */
  readonly remedy: Remedy;
  /** What else is known. A detail that does not apply is absent. */
  readonly details: KnownDetails;

  constructor(code: ErrorCode, message: string, details: KnownDetails, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.remedy = remedies[code];
    this.details = details;
  }
}

/** The members of `Details` that apply to one error. */
export type KnownDetails = { readonly [Name in keyof Details]?: NonNullable<Details[Name]> };

/** An error that is found before the call reaches the core. */
export function refusal(code: ErrorCode, reason: string, options?: ErrorOptions): HandfastError {
  return new HandfastError(code, `${code}: ${reason}`, { reason }, options);
}

export function mustBe(name: string, expected: string): HandfastError {
  return refusal("invalid_argument", `${name} must be ${expected}`);
}
