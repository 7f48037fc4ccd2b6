// An open home: its loop, its approver and where its troubles go. All the client's objects share one.

import {
  type Agenda,
  chainName,
  chainPin,
  type DriverOptions,
  type Event,
  type MessageId,
  type PolicyInput,
  type RootId,
} from "handfast";

import type { Store } from "../stores/store.js";
import type { Approver } from "./approver.js";
import { homeOf, type Identity, openIdentity } from "./identity.js";
import { Loop, PARTS } from "./loop.js";
import { Person } from "./person.js";
import type { Home, Platform } from "./platform.js";
import { relayOf } from "./relays.js";
import { describeFailure, describeTrouble, type Warning } from "./warnings.js";

const DAY = 86_400_000;

export interface ConnectOptions {
  /** A folder, or in a browser the name of a database. */
  home: string;
  /** What the person calls themselves. Only the first `connect` needs it. */
  name?: string | undefined;
  /** The relay's URL. Only the first `connect` needs it, and a later one refuses another. */
  relay?: string | undefined;
  /** Without one, questions wait for a later `connect` or another process. */
  approver?: Approver | undefined;
  /** In place of the home's own. The client closes it. */
  store?: Store | undefined;
  /** Looks every second for what other processes or tabs have written to the store. */
  sharedStore?: boolean | undefined;
  /** Lets a new identity reach peers' relays at loopback and private addresses. For development. */
  allowLocalAddresses?: boolean | undefined;
  /** Is told what goes wrong in the background, in place of `console.warn`. */
  onTrouble?: ((warning: Warning) => void) | undefined;
}

export interface SessionOptions extends ConnectOptions, Pick<DriverOptions, "keepEvents"> {
  /** A new identity's policy. By default only the root's signature approves. */
  policy?: PolicyInput | undefined;
  /** Lets `driver.nextPrompt` give prompts although there is no approver. */
  takesPrompts?: boolean | undefined;
}

export class Session {
  readonly loop: Loop;
  readonly root: RootId;
  readonly name: string;
  readonly person: Person;
  readonly listeners = new Set<(event: Event) => void>();
  readonly #closing = new AbortController();
  readonly #removals = new Set<Promise<unknown>>();
  #closed: Promise<void> | undefined;

  private constructor(
    readonly platform: Platform,
    readonly home: Home,
    readonly options: SessionOptions,
    { agent, storage }: Identity,
  ) {
    const { relay, sharedStore, keepEvents, approver, takesPrompts } = options;
    this.root = agent.root();
    this.name = chainName(agent.chain()).asString();
    this.loop = new Loop(
      agent,
      { relay, sharedStore, keepEvents, leavePrompts: !approver && !takesPrompts },
      { platform, home, storage, onAgenda: this.#onAgenda.bind(this) },
    );
    this.person = new Person(this);
  }

  static async open(platform: Platform, options: SessionOptions): Promise<Session> {
    const home = homeOf(platform, options);
    const identity = await openIdentity(platform, home, options);
    try {
      const { agent } = identity;
      await options.approver?.check?.({
        home,
        name: chainName(agent.chain()).asString(),
        relay: relayOf(chainPin(agent.chain()).address),
        root: agent.root(),
        hasApprovers: agent.approvers().length > 0,
        signal: new AbortController().signal,
      });
      const inUse = new Set(agent.files().map(({ id }) => id));
      for (const id of await home.older(PARTS, Date.now() - DAY)) {
        if (!inUse.has(id)) await home.remove(`${PARTS}/${id}`);
      }
      const session = new Session(platform, home, options, identity);
      if (identity.isNew) await session.person.welcome();
      return session;
    } catch (error) {
      identity.agent.close();
      await identity.storage.store.close();
      throw error;
    }
  }

  get relay(): string {
    return this.loop.read((agent) => relayOf(chainPin(agent.chain()).address));
  }

  /** Aborts when `close` is called. */
  get closing(): AbortSignal {
    return this.#closing.signal;
  }

  warn(warning: Warning): void {
    const { onTrouble } = this.options;
    // Apart from the turn, so that a listener that throws cannot end the client.
    if (onTrouble) queueMicrotask(onTrouble.bind(undefined, warning));
    else console.warn("handfast: %s", warning.message);
  }

  /** Lets work go on that nobody awaits, and reports its failure unless the client is closing. */
  inBackground(what: string, work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      if (!this.closing.aborted) this.warn(describeFailure(what, error));
    });
  }

  discardParts(file: MessageId): void {
    const removal = this.home.remove(`${PARTS}/${file}`);
    this.#removals.add(removal);
    this.inBackground(
      "a sent file's parts were not deleted",
      removal.finally(() => this.#removals.delete(removal)),
    );
  }

  close(): Promise<void> {
    return (this.#closed ??= this.#windDown());
  }

  async #windDown(): Promise<void> {
    this.#closing.abort();
    let obstacle;
    try {
      await this.loop.call((_, driver) => {
        driver.finish();
      });
      await this.loop.until((agent, driver) => driver.hasFinished(agent));
    } catch (error) {
      obstacle = error;
      this.warn(describeFailure("what is stored and not yet sent will leave next time", error));
    }
    await this.loop.stop(obstacle);
    await Promise.allSettled(this.#removals);
  }

  #onAgenda({ events, warnings, troubles, discard, renewalDue }: Agenda): void {
    for (const trouble of troubles) this.warn(describeTrouble(trouble));
    for (const { message, event } of warnings) this.warn({ message, event });
    for (const event of events) for (const listener of this.listeners) listener(event);
    for (const file of discard) this.discardParts(file);
    if (renewalDue)
      this.inBackground("the leaf is due for renewal and was not renewed", this.person.renew());
  }
}
