// Carries packets, and misbehaves when told to.

import { HandfastError, type Packet } from "handfast";

import { append, find, make } from "./dom.js";
import { hex } from "./keepers.js";

export interface Recipient {
  readonly name: string;
  receive(bytes: Uint8Array): void;
}

/** Slow enough to watch. */
const LATENCY_MS = 150;
const SHOWN_BYTES = 10;

const panel = find(document, "#relay", HTMLElement);
const log = find(panel, ".log", HTMLElement);

export function carry({ to, bytes }: Packet, recipient: Recipient): void {
  const [drop, replay, tamper] = ["drop", "replay", "tamper"].map(
    (name) => find(panel, `[name=${name}]`, HTMLInputElement).checked,
  );
  const place = to.type === "mailbox" ? "mailbox" : `channel ${String(to.channel)}`;
  const carried = bytes.map((byte, index) =>
    tamper && index === bytes.length - 1 ? byte ^ 1 : byte,
  );

  const show = (note: string) => {
    const fate = drop ? make("span", "fate dropped", "dropped") : deliver(carried, recipient);
    const title = `to ${recipient.name} · ${place} · ${bytes.length.toLocaleString("en")} B${note}`;
    const line = make("li", `packet to-${recipient.name.toLowerCase()}`);
    line.append(make("span", "title", title), fate, dump(carried, tamper === true));
    append(log, line);
  };
  setTimeout(() => {
    show("");
    if (replay && !drop) show(" · again");
  }, LATENCY_MS);
}

function deliver(bytes: Uint8Array, recipient: Recipient): HTMLElement {
  try {
    recipient.receive(bytes);
    return make("span", "fate", "delivered");
  } catch (error) {
    if (!(error instanceof HandfastError)) throw error;
    const fate = make("span", "fate refused", `refused: ${error.code}`);
    fate.title = error.message;
    return fate;
  }
}

function dump(bytes: Uint8Array, tampered: boolean): HTMLElement {
  const ends = `${hex(bytes.subarray(0, SHOWN_BYTES))}…${hex(bytes.subarray(-SHOWN_BYTES, -1))}`;
  return make("code", "", ends, make(tampered ? "mark" : "span", "", hex(bytes.subarray(-1))));
}
