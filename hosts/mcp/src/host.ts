// Carries out what a stored agent releases: packets go to relays, and events wait for the model.

import { setTimeout as sleep } from "node:timers/promises";

import {
  type Agent,
  chainPin,
  type Errand,
  HandfastError,
  type Notice,
  type Output,
  type Packet,
  type Prompt,
  type RelayAnswer,
} from "handfast";
import type { StoredAgent } from "handfast/stores";

import { isForOwnRelay, isLoopback, send } from "./http.js";

/** How often to look for timers, and for what another process has stored. */
export const PULSE_MS = 200;
const POLL_MS = 25_000;

export class Host {
  /** Events that the model has not had. They stay in the store until it has. */
  readonly unseen: Notice[] = [];
  /** The relay of each code that was typed here, by its channel. */
  readonly codeRelays = new Map<number, string>();
  /** Why a request to a relay last failed, until the model has been told. */
  trouble: string | undefined;
  readonly read: StoredAgent["read"];

  readonly #stored: StoredAgent;
  readonly #address: string;
  /** The last deposit for each destination, so that packets keep their order. */
  readonly #deposits = new Map<string, Promise<unknown>>();
  #nextEvent = 0;

  private constructor(stored: StoredAgent, address: string) {
    this.#stored = stored;
    this.#address = address;
    this.read = stored.read.bind(stored);
  }

  static async start(stored: StoredAgent): Promise<Host> {
    const address = await stored.read((agent) => chainPin(agent.chain()).address);
    return new Host(stored, address);
  }

  readonly run: StoredAgent["run"] = (call) =>
    this.#stored.run(call).finally(() => this.#release());

  /** A fresh prompt for a waiting item. All other prompts are dropped unread. */
  async prompt(item: string): Promise<Prompt> {
    const reissued = this.#stored.run((agent) => {
      agent.reissuePrompt(item);
    });
    const [, { prompts }] = await Promise.all([reissued, this.#release()]);
    const prompt = prompts.findLast((it) => it.item === item);
    if (!prompt) throw new Error("the prompt was not issued");
    return prompt;
  }

  /** Asks something of a relay, and gives the agent the packets that come back. */
  async errand(errand: Errand): Promise<RelayAnswer> {
    const request = await this.run((agent) => agent.relayRequest(errand));
    const isTrusted = isLoopback(this.#address) || isForOwnRelay(errand, this.#address);
    const answer = await send(request, isTrusted);
    await this.run((agent) => {
      for (const packet of answer.packets) receive(agent, packet);
    });
    return answer;
  }

  /** Opens the mailbox, tells the relay its token, and reads what is there. */
  checkMail(): Promise<RelayAnswer> {
    return this.errand({ type: "poll", cursor: 0, wait: 0 });
  }

  /** Reads mail and serves timers, for as long as the store works. */
  async stayOnline(): Promise<void> {
    await this.#noting(this.checkMail());
    await Promise.all([this.#poll(), this.#keepTime()]);
  }

  async close(): Promise<void> {
    while (this.#deposits.size > 0) await Promise.all(this.#deposits.values());
    await this.#stored.close();
  }

  async #poll(): Promise<never> {
    for (let cursor = 0, failures = 0; ;) {
      const answer = await this.#noting(this.errand({ type: "poll", cursor, wait: POLL_MS }));
      cursor = answer?.cursor ?? cursor;
      failures = answer ? 0 : Math.min(failures + 1, 6);
      // A relay that answers at once with nothing must not make this spin.
      if (!answer?.packets.length) await sleep(PULSE_MS * 2 ** failures);
    }
  }

  async #keepTime(): Promise<never> {
    for (;;) {
      await sleep(PULSE_MS);
      if (((await this.read((agent) => agent.deadline())) ?? Infinity) > Date.now()) continue;
      await this.run((agent) => {
        agent.tick();
      });
    }
  }

  async #release(): Promise<Output> {
    const output = await this.#stored.takeOutput();
    // A load releases events again, under the ids that they had.
    for (const notice of output.events.filter(({ id }) => id >= this.#nextEvent)) {
      this.#nextEvent = notice.id + 1;
      this.unseen.push(notice);
      if (notice.event.type === "mailbox_changed") this.#inOrder("poll", () => this.checkMail());
    }
    for (const packet of output.packets) this.#deposit(packet);
    return output;
  }

  /** A packet that cannot be deposited is dropped, since the agent's timers repeat what matters. */
  #deposit(packet: Packet): void {
    const { to } = packet;
    const codeRelay = to.type === "code_maker" ? this.codeRelays.get(to.channel) : undefined;
    const destination = to.type === "mailbox" ? to.address : String(to.channel);
    this.#inOrder(destination, () =>
      this.errand({ type: "deposit", packet, codeRelay: codeRelay ?? null }),
    );
  }

  #inOrder(destination: string, errand: () => Promise<RelayAnswer>): void {
    const earlier = this.#deposits.get(destination) ?? Promise.resolve();
    const done: Promise<unknown> = earlier
      .then(() => this.#noting(errand()))
      .then(() => this.#deposits.get(destination) === done && this.#deposits.delete(destination));
    this.#deposits.set(destination, done);
  }

  async #noting(errand: Promise<RelayAnswer>): Promise<RelayAnswer | undefined> {
    try {
      return await errand;
    } catch (error) {
      this.trouble = describe(error);
      return undefined;
    }
  }
}

/** What a model may be told of an error. A network error's text can quote a peer's relay. */
export function describe(error: unknown): string {
  if (error instanceof HandfastError) return error.message;
  const { code, name } = error as NodeJS.ErrnoException;
  return `the request failed (${code ?? name})`;
}

/** Refused packets are routine: the relay repeats some, and anyone can post one. */
function receive(agent: Agent, packet: Uint8Array): void {
  try {
    agent.receive(packet);
  } catch (error) {
    if (!(error instanceof HandfastError) || error.remedy === "check_store") throw error;
  }
}
