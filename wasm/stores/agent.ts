import { Agent, type Batch, type Notice, type Output, type Packet, type StoreKey } from "handfast";

import { type Awaitable, isConflict, type Store } from "./store.js";

/** How often a call may lose a race before it fails with `store_conflict`. */
const ATTEMPTS = 64;

/** A call is made again if it loses a race, so it cannot wait for anything. */
type Call<T> = (agent: Agent) => T extends PromiseLike<unknown> ? never : T;

/**
 * An agent and its store. Calls take turns. Each is committed before it resolves, and is made again
 * on the newer state if another process or tab wrote first. What the commits release waits in
 * `takeOutput`.
 */
export class StoredAgent {
  readonly #store: Store;
  readonly #key: StoreKey;
  #agent: Agent;
  /** False while the agent holds changes that the store may not have. */
  #isCommitted = true;
  #output = nothing();
  #last: Promise<unknown> = Promise.resolve();

  private constructor(store: Store, key: StoreKey, agent: Agent) {
    this.#store = store;
    this.#key = new Uint8Array(key);
    this.#agent = agent;
  }

  /**
   * Stores a new agent, whose `storeKey` is `key`. A store that already holds one refuses with
   * `store_conflict`.
   */
  static async create(store: Store, key: StoreKey, agent: Agent): Promise<StoredAgent> {
    // Find a wrong key now, and not at the first load.
    const changes = agent.prepare()?.changes ?? [];
    const records = changes.flatMap(({ key, value }) => (value ? [{ key, value }] : []));
    Agent.load(key, records).close();
    const stored = new StoredAgent(store, key, agent);
    await stored.#commit();
    return stored;
  }

  /** Loads the agent, and writes nothing. Refuses with `store_empty` if there is none. */
  static async open(store: Store, key: StoreKey): Promise<StoredAgent> {
    return new StoredAgent(store, key, Agent.load(key, await store.records()));
  }

  /** As `open`, once, for a store that was put back from a backup. */
  static async restore(store: Store, key: StoreKey): Promise<StoredAgent> {
    const stored = new StoredAgent(store, key, Agent.restore(key, await store.records()));
    await stored.#commit();
    return stored;
  }

  /**
   * Makes a call and commits it, even if it throws. `call` may run more than once, so it must
   * change nothing but the agent.
   */
  run<T>(call: Call<T>): Promise<T> {
    return this.#untilStored(async () => {
      try {
        return call(this.#agent);
      } finally {
        await this.#commit();
      }
    });
  }

  /** Makes a call that only reads, on the agent as the store has it now. */
  read<T>(call: Call<T>): Promise<T> {
    return this.#untilStored(() => call(this.#agent));
  }

  /**
   * All that has been released and not yet taken. Its events come again after every load, in every
   * process, until a call marks them as handled.
   */
  takeOutput(): Promise<Output> {
    return this.#inTurn(() => {
      const output = { ...this.#output, deadline: this.#agent.deadline() };
      this.#output = nothing();
      return output;
    });
  }

  /** Only the packets, so that they can leave while the events wait to be claimed. */
  takePackets(): Promise<Packet[]> {
    return this.#inTurn(() => this.#output.packets.splice(0));
  }

  /**
   * Takes the waiting events and marks them as handled, so that no other process gets them. A crash
   * before you act on them loses them. To prevent that, give a `write` that stores the batch and
   * records the events in one transaction. Events that are never stored, such as `task_started`,
   * are only returned.
   */
  claimEvents(write?: (batch: Batch, events: Notice[]) => Awaitable<void>): Promise<Notice[]> {
    return this.#untilStored(async () => {
      // A load releases its events only through a commit.
      await this.#commit();
      const events = this.#output.events.filter(({ stored }) => stored);
      for (const { id } of events) this.#agent.markHandled(id);
      await this.#commit(write && ((batch) => write(batch, events)));
      return this.#output.events.splice(0);
    });
  }

  /** Lets earlier calls finish, then wipes the agent and closes the store. */
  close(): Promise<void> {
    return this.#inTurn(() => {
      this.#agent.close();
      this.#key.fill(0);
      return this.#store.close();
    });
  }

  #inTurn<T>(step: () => Awaitable<T>): Promise<T> {
    const result = this.#last.then(step);
    this.#last = result.catch(() => undefined);
    return result;
  }

  #untilStored<T>(step: () => Awaitable<T>): Promise<T> {
    return this.#inTurn(async () => {
      for (let attempt = 1; ; attempt++) {
        try {
          await this.#catchUp();
          return await step();
        } catch (error) {
          if (!isConflict(error) || attempt === ATTEMPTS) throw error;
        }
        await new Promise((wake) => setTimeout(wake, Math.random() * 2 ** Math.min(attempt, 7)));
      }
    });
  }

  /**
   * Reloads first if another process has written. A read-only call commits nothing, so it would
   * never notice the conflict.
   */
  async #catchUp(): Promise<void> {
    if (!this.#isCommitted || (await this.#store.revision()) !== this.#agent.revision()) {
      const agent = Agent.load(this.#key, await this.#store.records());
      this.#agent.close();
      [this.#agent, this.#isCommitted] = [agent, true];
      // The load repeats those that nobody has handled.
      this.#output.events = this.#output.events.filter(({ stored }) => !stored);
    }
  }

  async #commit(write = (batch: Batch) => this.#store.write(batch)): Promise<void> {
    this.#isCommitted = false;
    const batch = this.#agent.prepare();
    if (batch) {
      await write(batch);
      const { packets, events, prompts } = this.#agent.confirm(batch.revision);
      for (const packet of packets) this.#output.packets.push(packet);
      for (const notice of events) this.#output.events.push(notice);
      for (const prompt of prompts) this.#output.prompts.push(prompt);
    }
    this.#isCommitted = true;
  }
}

function nothing(): Omit<Output, "deadline"> {
  return { packets: [], events: [], prompts: [] };
}
