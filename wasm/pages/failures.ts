// Failures in words for a visitor: the cause, and what to do next.

import { HandfastError } from "handfast";

const OF_PASSKEYS: Partial<Record<string, string>> = {
  NotAllowedError:
    "No passkey answered. It was cancelled, took too long, could not check that it is you, or is not on this device. Try again.",
  AbortError: "The passkey's dialog was closed. Try again.",
  SecurityError:
    "Passkeys need a page with a name, over https or at localhost. Open this page by such an address.",
  ConstraintError: "This device cannot check that it is you. Set up a screen lock, and try again.",
  InvalidStateError: "The browser is busy with another passkey. Finish that, and try again.",
};

export function explain(error: unknown): string {
  if (error instanceof HandfastError) return sentence(error.message.replace(`${error.code}: `, ""));
  if (error instanceof DOMException) return OF_PASSKEYS[error.name] ?? sentence(error.message);
  // A bug, which belongs in the console too.
  reportError(error);
  return "Something went wrong in this page. Reload it, and try again.";
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function sentence(text: string): string {
  return capitalised(text) + (/[.?]$/.test(text) ? "" : ".");
}
