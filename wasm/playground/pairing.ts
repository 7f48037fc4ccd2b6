// One person's pairing codes: those that they made, and the one that they typed.

import {
  type Agent,
  HandfastError,
  pairingCodeChannel,
  type PairingId,
  type PairingState,
  parsePairingCode,
} from "handfast";

import { complain, find, make, part } from "../pages/dom.js";
import { explain } from "../pages/failures.js";
import { goTo } from "./guide.js";
import type { Person } from "./person.js";

interface Offer {
  code: string;
  expiresAt: number;
  line: HTMLElement;
  end?: keyof typeof ENDS;
}

/** What a code that has ended is marked with, and what is said to whoever types it. */
const ENDS = {
  spent: ["Spent: a code gets one try.", "This code is spent: each gets one try."],
  expired: ["Expired after 15 minutes.", "This code has expired: each lasts 15 minutes."],
  replaced: ["No longer offered.", "This code is no longer offered."],
} as const;

export class Pairing {
  readonly #person: Person;
  readonly #agent: Agent;
  readonly #form: HTMLFormElement;
  /** By channel, which is the number at the start of a code. */
  readonly #offers = new Map<number, Offer>();
  #attempt: { id: PairingId; code: string; offer: Offer } | undefined;

  constructor(person: Person, agent: Agent) {
    this.#person = person;
    this.#agent = agent;
    this.#form = find(person.part(".pairing"), "form", HTMLFormElement);
    this.#clearForm();
  }

  get hasOffered(): boolean {
    return this.#offers.size > 0;
  }

  /** The button of the code that is on offer. */
  get readOut(): HTMLElement | undefined {
    return this.#open && part(this.#open.line, "button");
  }

  get isUnderWay(): boolean {
    return this.#inState("calling", "waiting_for_you", "waiting_for_peer").length > 0;
  }

  offer(): void {
    const { other } = this.#person;
    this.#withdraw();
    // A real relay hands out the channels.
    let channel;
    do channel = 100 + Math.floor(Math.random() * 900);
    while (this.#offers.has(channel) || other.pairing.#offers.has(channel));

    const code = this.#agent.offerCode({ channel });
    const button = make("button", "quiet", `Read it to ${other.name}`);
    button.onclick = () => {
      other.pairing.#hear(code);
    };
    const expiresAt = this.#inState("code_offered")[0]?.expiresAt ?? 0;
    const line = this.#person.say("code", make("strong", "", code), button);
    this.#offers.set(channel, { code, expiresAt, line });
    for (const person of [this.#person, other]) person.pairing.#clearForm();
  }

  enter(typed: string): void {
    const { name, pairing: theirs } = this.#person.other;
    const code = parsePairingCode(typed);
    const channel = pairingCodeChannel(code);
    theirs.refresh();
    const offer = theirs.#offers.get(channel);
    if (this.#offers.has(channel)) {
      this.#refuse(`This is ${this.#person.name}'s own code. ${name} is the one to type it.`);
    } else if (!offer) {
      this.#refuse(
        `${name} has made no code that starts with ${String(channel)}. Check the number.`,
      );
    } else if (offer.end && code !== this.#attempt?.code) {
      this.#refuseAndAsk(ENDS[offer.end][1]);
    } else {
      const id = this.#agent.join(code, { scope: "plan dinner" });
      if (id !== this.#attempt?.id) this.#person.say("note", `${this.#person.name} typed a code.`);
      this.#attempt = { id, code, offer };
      this.#cancel("calling", id);
    }
  }

  /** Ends what a bond leaves no use for, which would otherwise fail long afterwards. */
  abandon(): void {
    this.#withdraw();
    this.#attempt = undefined;
    this.#cancel("calling");
    this.#cancel("code_used");
  }

  refresh(): void {
    const open = this.#open;
    if (open && open.expiresAt <= Date.now()) end(open, "expired");
    else if (open && this.#inState("code_offered").length === 0) end(open, "spent");

    if (!this.#attempt) return;
    const { id, offer } = this.#attempt;
    const isCalling = this.#inState("calling").some((it) => it.id === id);
    if (isCalling && (offer.end ?? "spent") === "spent") return;
    this.#attempt = undefined;
    try {
      if (isCalling) this.#cancel("calling");
      this.#agent.pairingOutcome(id);
      this.#clearForm();
    } catch (error) {
      if (!(error instanceof HandfastError)) throw error;
      // Another code has worked meanwhile.
      if (this.#inState("waiting_for_you", "waiting_for_peer").length > 0) this.#clearForm();
      else if (error.code === "handshake_failed")
        this.#refuseAndAsk("The words were wrong, or the relay tampered. That spent the code.");
      else if (offer.end && offer.end !== "spent") this.#refuseAndAsk(ENDS[offer.end][1]);
      else this.#refuse(explain(error));
    }
  }

  get #open(): Offer | undefined {
    return [...this.#offers.values()].find((offer) => !offer.end);
  }

  #inState(...states: PairingState[]) {
    return this.#agent.pairings().filter(({ state }) => states.includes(state));
  }

  #cancel(state: PairingState, spared?: PairingId): void {
    for (const { id } of this.#inState(state)) if (id !== spared) this.#agent.cancelPairing(id);
  }

  #withdraw(): void {
    if (this.#open) end(this.#open, "replaced");
    this.#cancel("code_offered");
  }

  #hear(code: string): void {
    this.#clearForm();
    const input = find(this.#form, "input", HTMLInputElement);
    input.value = code;
    goTo(input);
  }

  #clearForm(): void {
    this.#form.reset();
    this.#refuse("");
  }

  #refuse(text: string): void {
    if (text) goTo(part(this.#form, "input"));
    complain(this.#form, text);
  }

  #refuseAndAsk(text: string): void {
    this.#refuse(`${text} Ask ${this.#person.other.name} for a new one.`);
  }
}

function end(offer: Offer, how: keyof typeof ENDS): void {
  offer.end = how;
  offer.line.classList.add("spent");
  offer.line.replaceChildren(make("s", "", offer.code), make("span", "", ENDS[how][0]));
}
