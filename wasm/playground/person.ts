// One person's screen, and the host of their agent.

import { Agent, type Event, type Prompt, type RootId, publicKey } from "handfast";

import { append, completeStep, explain, find, fromTemplate, make } from "./dom.js";
import { type Keeper, keepers, randomBytes } from "./keepers.js";
import { promptCard } from "./prompt.js";
import { carry } from "./relay.js";
import { showRecord } from "./stranger.js";

interface Identity {
  agent: Agent;
  keeper: Keeper;
}

export async function makeIdentity(name: string, kind: keyof typeof keepers): Promise<Identity> {
  const [key, address] = [randomBytes(), `https://relay.example/${name.toLowerCase()}`];
  const keeper = await keepers[kind]({ name, leafKey: publicKey(key), address });
  const agent = new Agent(keeper.chain, key, { policy: { rootOnly: keeper.signer !== undefined } });
  return { agent, keeper };
}

export class Person {
  readonly name: string;
  readonly #other: () => Person;
  readonly #panel: HTMLElement;
  /** Open prompts and undelivered messages, by their ids. */
  readonly #waiting = new Map<string, HTMLElement>();
  #identity: Identity;
  #timer = 0;

  constructor(name: string, identity: Identity, other: () => Person) {
    this.name = name;
    this.#identity = identity;
    this.#other = other;
    this.#panel = find(document, `#${name.toLowerCase()}`, HTMLElement);
    this.#panel.append(fromTemplate("person"));
    this.#part("h2").textContent = name;
    this.#part(".avatar").textContent = name.charAt(0);
    this.#part(".root").textContent = this.root;
    this.#bindControls();
  }

  get root(): RootId {
    return this.#agent.root();
  }

  receive(bytes: Uint8Array): void {
    try {
      this.#agent.receive(bytes);
    } finally {
      this.#flush();
    }
  }

  get #agent(): Agent {
    return this.#identity.agent;
  }

  #bindControls(): void {
    const keeper = find(this.#panel, "select", HTMLSelectElement);
    let kind = keeper.value;
    keeper.onchange = () => {
      void this.#attempt(async () => {
        await this.#become(keeper.value as keyof typeof keepers);
        kind = keeper.value;
      }).then(() => (keeper.value = kind));
    };
    this.#part("[name=offer]").onclick = () => {
      void this.#attempt(() => {
        this.#showCode(this.#agent.offerCode());
      });
    };
    this.#onSubmit("enter", (code) => {
      this.#agent.enterCode(code, { scope: "plan dinner" });
      this.#say("note", `${this.name} entered the code.`);
    });
    this.#onSubmit("send", (text) => {
      const id = this.#agent.send(this.#other().root, new TextEncoder().encode(text));
      this.#waiting.set(id, this.#say("bubble mine sending", text));
    });
    this.#onSubmit("propose", (plan) => {
      // Either person here may have chosen to approve by code.
      this.#agent.propose([this.#other().root], JSON.stringify({ plan }), { rootRequired: false });
    });
  }

  #onSubmit(name: string, act: (text: string) => void): void {
    const form = find(this.#panel, `form[name=${name}]`, HTMLFormElement);
    form.onsubmit = (event) => {
      event.preventDefault();
      void this.#attempt(() => {
        act(find(form, "input", HTMLInputElement).value);
        form.reset();
      });
    };
  }

  /** A root cannot be moved, so a new place for it makes a new person, unless they sign in. */
  async #become(kind: keyof typeof keepers): Promise<void> {
    const identity = await makeIdentity(this.name, kind);
    this.#agent.close();
    this.#identity = identity;
    this.#part(".root").textContent = this.root;
    this.#part(".prompts").replaceChildren();
    this.#part(".log").replaceChildren();
    const approver = identity.keeper.signer ? "Only its root can approve." : "Codes approve.";
    const who = kind === "signIn" ? "This is your passkey's identity." : "This is a new identity.";
    this.#say("note", `${who} ${approver}`);
  }

  #showCode(code: string): void {
    const button = make("button", "quiet", `Read it to ${this.#other().name}`);
    button.onclick = () => {
      const input = find(this.#other().#panel, "form[name=enter] input", HTMLInputElement);
      input.value = code;
      input.focus();
    };
    this.#say("code", make("strong", "", code), button);
  }

  /** A failed call can change state too, so the agent is flushed either way. */
  async #attempt(act: () => void | Promise<void>): Promise<void> {
    try {
      await act();
    } catch (error) {
      this.#say("note refused", explain(error));
    }
    this.#flush();
  }

  #flush(): void {
    const { packets, prompts, events, deadline } = this.#agent.flush();
    for (const packet of packets) carry(packet, this.#other());
    for (const prompt of prompts) this.#ask(prompt);
    for (const { event } of events) this.#report(event);

    // A timer of more than 24 days would fire at once.
    const wait = Math.min((deadline ?? Infinity) - Date.now(), 60_000);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      void this.#attempt(() => {
        this.#agent.tick();
      });
    }, wait);
  }

  #ask(prompt: Prompt): void {
    const settle = (decide: () => void | Promise<void>, note: string) => {
      void this.#attempt(async () => {
        await decide();
        card.remove();
        this.#say("note", note);
      });
    };
    const card = promptCard(prompt, this.root, this.#identity.keeper, {
      approve: (prove) => {
        settle(async () => {
          this.#agent.approve(prompt.item, await prove());
        }, `${this.name} approved.`);
      },
      decline: () => {
        settle(() => {
          this.#agent.decline(prompt.item);
        }, `${this.name} declined.`);
      },
    });
    this.#waiting.set(prompt.item, card);
    this.#part(".prompts").append(card);
  }

  #report(event: Event): void {
    const other = this.#other();
    switch (event.type) {
      case "bonded":
        this.#say("note good", `Bonded with ${other.name}.`);
        this.#part(".pairing").hidden = true;
        this.#part(".talking").hidden = false;
        for (const person of [this, other])
          person.#part("select").toggleAttribute("disabled", true);
        completeStep("pair");
        break;
      case "pairing_failed":
        this.#say(
          "note refused",
          `No bond: ${event.reason.replaceAll("_", " ")}. The code is spent.`,
        );
        break;
      case "approval_lapsed":
        this.#waiting.get(event.item)?.remove();
        break;
      case "message":
        this.#say("bubble", event.body.forPerson());
        completeStep("chat");
        break;
      case "delivered":
        for (const id of event.ids) this.#waiting.get(id)?.classList.remove("sending");
        break;
      case "agreement_changed":
        if (event.status.withdrawn.includes(other.root))
          this.#say("note refused", `${other.name} declined the plan.`);
        break;
      case "agreed": {
        const names = new Map([this, other].map(({ root, name }) => [root, name]));
        this.#say("note good", "Both approved the plan.");
        showRecord(this.#agent.exportRecord(event.context), event.context, names);
        completeStep("agree");
        break;
      }
      default:
    }
  }

  #say(className: string, ...content: (Node | string)[]): HTMLElement {
    const line = make("li", className, ...content);
    append(this.#part(".log"), line);
    return line;
  }

  #part(selector: string): HTMLElement {
    return find(this.#panel, selector, HTMLElement);
  }
}
