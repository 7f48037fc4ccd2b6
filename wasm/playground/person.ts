// One person's screen, and the host of their agent.

import { Agent, type Event, type PairingFailure, type Prompt, type RootId } from "handfast";

import { complain, find, fromTemplate, make, part } from "../pages/dom.js";
import { explain } from "../pages/failures.js";
import { type Identity, type Kind, makeIdentity } from "./keepers.js";
import { Pairing } from "./pairing.js";
import { promptCard, questionField } from "./prompt.js";
import { carry } from "./relay.js";
import { showRecord } from "./stranger.js";

export interface Stage {
  other: (person: Person) => Person;
  onChange: () => void;
  /** Gives both people fresh agents, since half of a pairing or a bond is of no use. */
  restart: () => void;
}

export class Person {
  readonly name: string;
  pairing!: Pairing;
  hasRead = false;
  readonly #stage: Stage;
  readonly #panel: HTMLElement;
  /** Open prompts and undelivered messages, by their ids. */
  readonly #waiting = new Map<string, HTMLElement>();
  #identity: Identity;
  #nextIdentity: Promise<Identity> | undefined;
  #agent: Agent;
  #hasLostMail = false;
  #timer = 0;

  constructor(name: string, identity: Identity, stage: Stage) {
    this.name = name;
    this.#identity = identity;
    this.#agent = newAgent(identity);
    this.#stage = stage;
    this.#panel = part(document, `#${name.toLowerCase()}`);
    this.#panel.append(fromTemplate("person"));
    this.part("h2").textContent = name;
    this.part(".avatar").textContent = name.charAt(0);
    this.#bindControls();
  }

  get other(): Person {
    return this.#stage.other(this);
  }

  get root(): RootId {
    return this.#agent.root();
  }

  get isBonded(): boolean {
    return this.#agent.contacts().length > 0;
  }

  get hasOpenPlan(): boolean {
    return this.#agent.agreements().some(({ state }) => state === "open");
  }

  /** Where the person answers the question that they are shown. */
  get question(): HTMLElement | undefined {
    const card = this.part(".prompts").firstElementChild;
    return card ? questionField(card) : undefined;
  }

  /** When the agent sends again what the relay lost, or what that would have answered. */
  get retryAt(): number | null {
    const deadline = this.#agent.deadline() ?? Infinity;
    const isOwed = this.isBonded
      ? this.#agent.contacts().some((it) => it.unacknowledged > 0 || !it.reached)
      : this.pairing.isUnderWay && this.#agent.pairings().every((it) => deadline < it.expiresAt);
    this.#hasLostMail &&= isOwed;
    return this.#hasLostMail ? deadline : null;
  }

  part(selector: string): HTMLElement {
    return part(this.#panel, selector);
  }

  say(className: string, ...content: (Node | string)[]): HTMLElement {
    const line = make("div", className, ...content);
    this.part(".log").append(line);
    return line;
  }

  /** A root cannot be moved, so a new place for it makes a new person, unless they sign in. */
  async keepRoot(kind: Kind): Promise<void> {
    const next = (this.#nextIdentity = makeIdentity(this.name, kind));
    const failure = await next.then(() => undefined, explain);
    if (next !== this.#nextIdentity) return;
    this.#nextIdentity = undefined;
    if (failure === undefined) {
      this.#identity = await next;
      this.#stage.restart();
    } else {
      this.#select.value = this.#identity.kind;
      complain(this.part(".heading"), failure);
    }
  }

  restart(): void {
    clearTimeout(this.#timer);
    this.#agent.close();
    this.#agent = newAgent(this.#identity);
    this.pairing = new Pairing(this, this.#agent);
    this.hasRead = this.#hasLostMail = false;
    this.#waiting.clear();
    for (const selector of [".prompts", ".log"]) this.part(selector).replaceChildren();
    for (const form of this.#panel.querySelectorAll("form")) form.reset();
    for (const holder of this.#panel.querySelectorAll<HTMLElement>("form, .heading"))
      complain(holder, "");

    const { kind, signer } = this.#identity;
    this.part(".root").textContent = this.root;
    if (!this.#nextIdentity) this.#select.value = kind;
    const who = kind === "signIn" ? "This is your passkey's identity." : "This is a new identity.";
    if (signer) this.say("note", `${who} Only its root can approve.`);
  }

  refresh(): void {
    this.pairing.refresh();
    const [isAsked, isBonded] = [this.question !== undefined, this.isBonded];
    this.part(".pairing").hidden = isAsked || isBonded;
    this.part(".talking").hidden = isAsked || !isBonded;
    this.part("[name=propose]").hidden = this.hasOpenPlan;
    this.#select.disabled = isBonded && this.other.isBonded;
  }

  receive(bytes: Uint8Array): void {
    try {
      this.#agent.receive(bytes);
    } finally {
      this.#flush();
    }
  }

  get #select(): HTMLSelectElement {
    return find(this.#panel, "select", HTMLSelectElement);
  }

  #bindControls(): void {
    this.#select.onchange = () => void this.keepRoot(this.#select.value as Kind);
    this.part("[name=offer]").onclick = () => {
      this.pairing.offer();
      this.#flush();
    };
    this.#onSubmit("enter", ({ value }) => {
      this.pairing.enter(value);
    });
    this.#onSubmit("send", (input) => {
      const id = this.#agent.send(this.other.root, new TextEncoder().encode(input.value));
      this.#waiting.set(id, this.say("bubble mine sending", input.value));
      input.value = "";
    });
    this.#onSubmit("propose", ({ value: plan }) => {
      if (this.hasOpenPlan) return;
      // Either person here may have chosen to approve by code.
      this.#agent.propose([this.other.root], JSON.stringify({ plan }), { least: "host" });
    });
  }

  #onSubmit(name: string, act: (input: HTMLInputElement) => void): void {
    const form = find(this.#panel, `form[name=${name}]`, HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      complain(form, "");
      try {
        act(find(form, "input", HTMLInputElement));
      } catch (error) {
        complain(form, explain(error));
      }
      this.#flush();
    };
  }

  /** Follows every call, since one that fails can change state too. */
  #flush(): void {
    const { packets, prompts, events, deadline } = this.#agent.flush();
    for (const packet of packets) carry(packet, this.other, this.#onCarried.bind(this));
    for (const prompt of prompts) this.#ask(prompt);
    for (const { event } of events) this.#report(event);

    // A timer of more than 24 days would fire at once.
    const wait = Math.min((deadline ?? Infinity) - Date.now(), 60_000);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#agent.tick();
      this.#flush();
    }, wait);
    this.#stage.onChange();
  }

  #onCarried(isLost: boolean): void {
    if (isLost) this.#hasLostMail = this.other.#hasLostMail = true;
    // A pairing repeats itself whole, but on a bond a later packet does not replace a lost one.
    else this.#hasLostMail &&= this.isBonded;
    this.#stage.onChange();
  }

  #ask(prompt: Prompt): void {
    const { item } = prompt;
    const settle = (note: string, decide: () => void) => {
      // It may have lapsed, or the page started over, while the key was signing.
      if (!card.isConnected) return;
      try {
        decide();
        card.remove();
        this.say("note", note);
      } finally {
        this.#flush();
      }
    };
    const card = promptCard(prompt, this, this.#identity.signer, {
      approve: (proof) => {
        settle(`${this.name} approved.`, this.#agent.approve.bind(this.#agent, item, proof));
      },
      decline: () => {
        settle(`${this.name} declined.`, this.#agent.decline.bind(this.#agent, item));
      },
    });
    this.#waiting.get(item)?.remove();
    this.#waiting.set(item, card);
    this.part(".prompts").append(card);
  }

  #report(event: Event): void {
    const { other } = this;
    switch (event.type) {
      case "bonded":
        this.pairing.abandon();
        this.say("note good", `Bonded with ${other.name}.`);
        break;
      case "pairing_failed": {
        const why = whyNoBond(event.reason, this, other);
        // With no peer yet, it was the code that failed, and its field says so.
        if (why && event.peer && !this.isBonded) this.say("note refused", `No bond: ${why}.`);
        break;
      }
      case "approval_lapsed":
        this.#waiting.get(event.item)?.remove();
        break;
      case "message":
        this.say("bubble", event.body.forPerson());
        this.hasRead = true;
        break;
      case "delivered":
        for (const id of event.ids) this.#waiting.get(id)?.classList.remove("sending");
        break;
      case "agreement_changed":
        if (event.status.withdrawn.includes(other.root))
          this.say("note refused", `${other.name} declined the plan.`);
        break;
      case "agreed": {
        const names = new Map([this, other].map(({ root, name }) => [root, name]));
        this.say("note good", "Both approved the plan.");
        showRecord(this.#agent.exportRecord(event.context), event.context, names);
        break;
      }
      default:
    }
  }
}

function newAgent({ chain, leafKey, signer }: Identity): Agent {
  return new Agent(chain, leafKey, { policy: { rootOnly: signer !== undefined } });
}

function whyNoBond(reason: PairingFailure, own: Person, other: Person): string | undefined {
  return {
    declined: `${own.name} declined`,
    declined_by_peer: `${other.name} declined`,
    expired: "the pairing ran out of time",
    refused: "a check failed",
    cancelled: undefined,
  }[reason];
}
