// Carries packets, and misbehaves when told to.

import { HandfastError, type Packet } from "handfast";

import { find, make, part } from "../pages/dom.js";
import { hex } from "./keepers.js";

export interface Recipient {
  readonly name: string;
  receive(bytes: Uint8Array): void;
}

/** Slow enough to watch. */
const LATENCY_MS = 150;
const SHOWN_BYTES = 10;

const panel = part(document, "#relay");
const log = part(panel, ".log");
const inFlight = new Set<number>();

const isOn = (name: string) => find(panel, `[name=${name}]`, HTMLInputElement).checked;

export function harmfulSwitch(): string | undefined {
  return ["Drop", "Tamper"].find((name) => isOn(name.toLowerCase()));
}

export function resetRelay(): void {
  for (const timer of inFlight) clearTimeout(timer);
  inFlight.clear();
  find(panel, "form", HTMLFormElement).reset();
  log.replaceChildren();
}

export function carry(
  { to, bytes }: Packet,
  recipient: Recipient,
  onCarried: (isLost: boolean) => void,
): void {
  const [drop, replay, tamper] = [isOn("drop"), isOn("replay"), isOn("tamper")];
  const place = to.type === "mailbox" ? "mailbox" : `channel ${String(to.channel)}`;
  const carried = bytes.map((byte, index) =>
    tamper && index === bytes.length - 1 ? byte ^ 1 : byte,
  );

  const show = (note: string) => {
    const fate = drop ? make("span", "fate dropped", "dropped") : deliver(carried, recipient);
    const title = `to ${recipient.name} · ${place} · ${bytes.length.toLocaleString("en")} B${note}`;
    const line = make("li", `packet to-${recipient.name.toLowerCase()}`);
    line.append(make("span", "title", title), fate, dump(carried, tamper));
    log.append(line);
  };
  const timer = window.setTimeout(() => {
    inFlight.delete(timer);
    show("");
    if (replay && !drop) show(" · again");
    onCarried(drop || tamper);
  }, LATENCY_MS);
  inFlight.add(timer);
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
