// The one task that owns an agent, its driver and its store. spec/driver.md describes a turn.

import {
  type Agenda,
  Agent,
  Driver,
  type DriverOptions,
  type MessageId,
  type RelayRequest,
} from "handfast";

import { refusal } from "../js/error.js";
import { isConflict, type Store } from "../stores/store.js";
import type { Home, Http, Platform } from "./platform.js";
import { archivedKey, type Reads, Remembered } from "./remembered.js";

export interface Surroundings {
  platform: Platform;
  home: Home;
  /** Without one, the agent lives only in memory. */
  storage?: { store: Store; key: Uint8Array };
  /** Is given each turn's events, troubles and the like. */
  onAgenda?(agenda: Agenda): void;
}

export interface Cancellable {
  /** Ends the wait, and nothing else: what was started goes on, and can be awaited again. */
  signal?: AbortSignal | undefined;
}

type Step<T> = (agent: Agent, driver: Driver) => T;

interface Pending<T> {
  resolve(value: T): void;
  reject(error: unknown): void;
}

type Job<T = unknown> = Pending<T> & { step: Step<T> };

export class Loop {
  readonly http: Http;
  readonly #around: Surroundings;
  readonly #driver: Driver;
  #agent: Agent;

  #calls: Job[] = [];
  readonly #held = new Map<string, WeakRef<Remembered>>();
  #hasArchiveChanged = false;
  /** False while the driver doubts the clock. */
  #mayCall = false;
  readonly #waiters = new Set<Job>();
  readonly #sends = new Map<number, Pending<MessageId>>();
  readonly #requests = new Map<number, AbortController>();
  /** What requests have come to. The driver is told between turns. */
  #results: (() => void)[] = [];

  #isTurning = false;
  #isWoken = false;
  #interruptSleep: (() => void) | undefined;
  #end: { error: unknown } | undefined;
  readonly #running: Promise<void>;

  constructor(agent: Agent, options: DriverOptions, around: Surroundings) {
    this.#driver = new Driver(agent, options);
    this.#agent = agent;
    this.#around = around;
    this.http = around.platform.http();
    this.#running = this.#run();
  }

  get hasEnded(): boolean {
    return this.#end !== undefined;
  }

  /** Asks the agent or the driver something now. It must not change the agent. */
  read<T>(step: Step<T>): T {
    if (this.#end) throw this.#end.error;
    return step(this.#agent, this.#driver);
  }

  /** Keeps these reads answerable for as long as the result is held. A name has one set of reads. */
  remember<R extends Reads>(name: string, reads: R): Remembered<R> {
    const held = this.#held.get(name)?.deref() ?? new Remembered<Reads>(reads, this.#agent);
    if ("WeakRef" in globalThis) this.#held.set(name, new WeakRef(held));
    return held as Remembered<R>;
  }

  /**
   * Makes a call in the next turn, and gives its result once that is stored. The call is made again
   * if another process wrote first, so it must change nothing but the agent.
   */
  call<T>(step: Step<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.read(() => this.#calls.push({ step, resolve, reject }));
      this.wake();
    });
  }

  /** Asks after each turn, until the answer is neither `null`, `undefined` nor `false`. */
  until<T>(step: Step<T | null | undefined | false>, { signal }: Cancellable = {}): Promise<T> {
    let cancel: () => void;
    const answer = new Promise<T>((resolve, reject) => {
      const waiter = { step, resolve, reject } as Job;
      cancel = () => {
        this.#waiters.delete(waiter);
        waiter.reject(signal?.reason);
      };
      signal?.throwIfAborted();
      this.read(() => this.#waiters.add(waiter));
      signal?.addEventListener("abort", cancel);
      if (!this.#isTurning) this.#ask(waiter);
    });
    if (!signal) return answer;
    return answer.finally(() => {
      signal.removeEventListener("abort", cancel);
    });
  }

  /** Queues a message or file now, by a step that gives its ticket. Resolves once it is stored. */
  send(step: Step<number>): Promise<MessageId> {
    return new Promise((resolve, reject) => {
      this.#sends.set(this.read(step), { resolve, reject });
      this.wake();
    });
  }

  /** Tells the driver something, unless it has ended, and takes a turn. */
  tell(step: (driver: Driver) => void): void {
    if (this.#end) return;
    step(this.#driver);
    this.wake();
  }

  /** The next records under `log/`. An agent with no store has none. */
  async logPage(after: string, limit: number): Promise<Awaited<ReturnType<Store["logPage"]>>> {
    return (await this.read(() => this.#around.storage)?.store.logPage(after, limit)) ?? [];
  }

  wake(): void {
    this.#isWoken = true;
    this.#interruptSleep?.();
  }

  /** Ends after this turn. Sends that are not stored by then fail with `obstacle`. */
  async stop(obstacle?: unknown): Promise<void> {
    this.#end ??= { error: refusal("closed", "the client is closed") };
    if (obstacle !== undefined) this.#failSends(obstacle);
    this.wake();
    await this.#running;
  }

  async #run(): Promise<void> {
    try {
      for (;;) {
        // So that calls which are made together share a turn.
        await this.#around.platform.breathe();
        if (this.#end) break;
        await this.#sleep(await this.#turn());
      }
    } catch (error) {
      this.#end = { error };
    }
    for (const request of this.#requests.values()) request.abort();
    this.http.close();
    this.#driver.close();
    this.#agent.close();
    this.#failSends(this.#end.error);
    for (const job of [...this.#calls, ...this.#waiters]) job.reject(this.#end.error);
    await this.#around.storage?.store.close();
  }

  async #sleep(longest: number): Promise<void> {
    if (this.#isWoken || longest === 0) return;
    let timer;
    await new Promise<void>((resolve) => {
      timer = setTimeout(resolve, longest);
      this.#interruptSleep = resolve;
    });
    clearTimeout(timer);
  }

  /** Gives the longest wait before the next. */
  async #turn(): Promise<number> {
    [this.#isTurning, this.#isWoken] = [true, false];
    for (const tellDriver of this.#results.splice(0)) tellDriver();
    const releases = await this.#commit();
    const agenda = this.#driver.confirm(this.#agent);
    if (this.#hasArchiveChanged && this.#mayCall) await this.#followIntoArchive();
    this.#calls.splice(0, releases.length);
    for (const release of releases) release();
    this.#isTurning = false;

    for (const id of agenda.abandoned) this.#requests.get(id)?.abort();
    for (const request of agenda.requests) void this.#start(request);
    for (const ticket of agenda.sent) this.#endSend(ticket);
    this.#around.onAgenda?.(agenda);
    for (const waiter of this.#waiters) this.#ask(waiter);
    return agenda.wait;
  }

  /** Makes the queued calls and writes the batch. Gives what releases each call's result. */
  async #commit(): Promise<(() => void)[]> {
    const { storage } = this.#around;
    for (let lost = 0; ; lost++) {
      if (storage && (lost > 0 || (await storage.store.revision()) !== this.#agent.revision())) {
        const loaded = Agent.loadForDriver(storage.key, await storage.store.records());
        this.#agent.close();
        [this.#agent, this.#hasArchiveChanged] = [loaded, true];
      }
      const releases = await this.#makeCalls();
      const batch = this.#driver.prepare(this.#agent);
      if (batch?.changes.some(({ key }) => key.startsWith(INDEX))) this.#hasArchiveChanged = true;
      try {
        if (batch) await storage?.store.write(batch);
        return releases;
      } catch (error) {
        if (!isConflict(error)) throw error;
      }
      await new Promise((wake) => setTimeout(wake, Math.random() * 2 ** Math.min(lost, 7)));
    }
  }

  async #makeCalls(): Promise<(() => void)[]> {
    try {
      this.#mayCall = this.#driver.begin(this.#agent);
    } catch (skew) {
      this.#mayCall = false;
      return this.#calls.map((call) => call.reject.bind(call, skew));
    }
    if (!this.#mayCall) return [];
    const awaited = this.#agent.awaitedArchive();
    if (awaited.length > 0) await this.#openArchived(awaited);
    const releases = [];
    for (const call of [...this.#calls]) {
      const { release, key } = this.#attempt(call);
      if (key) await this.#openArchived([key]);
      releases.push(key ? this.#attempt(call).release : release);
    }
    return releases;
  }

  /** Reads, as it was archived, each thing that the program holds and that has just left. */
  async #followIntoArchive(): Promise<void> {
    this.#hasArchiveChanged = false;
    const left = new Map<string, Remembered>();
    for (const [name, reference] of this.#held) {
      const held = reference.deref();
      const key = held?.newlyArchived(this.#agent);
      if (!held) this.#held.delete(name);
      else if (key) left.set(key, held);
    }
    if (left.size === 0) return;
    await this.#openArchived([...left.keys()]);
    for (const held of left.values()) held.refresh(this.#agent);
    this.#agent.openArchive([]);
  }

  async #openArchived(keys: readonly string[]): Promise<void> {
    const page = [];
    // All of a key but its last character sorts just before it.
    for (const key of keys) page.push(...(await this.logPage(key.slice(0, -1), 1)));
    this.#agent.openArchive(page);
  }

  /** `key` is that of the archived record for which the call failed. */
  #attempt(call: Job): { release: () => void; key?: string | undefined } {
    try {
      return { release: call.resolve.bind(call, call.step(this.#agent, this.#driver)) };
    } catch (error) {
      return { release: call.reject.bind(call, error), key: archivedKey(error) };
    }
  }

  #ask(waiter: Job): void {
    try {
      const answer = waiter.step(this.#agent, this.#driver) ?? false;
      if (answer === false) return;
      waiter.resolve(answer);
    } catch (error) {
      // A call opens what is archived. That has finished, so one answer is enough.
      if (archivedKey(error)) waiter.resolve(this.call(waiter.step));
      else waiter.reject(error);
    }
    this.#waiters.delete(waiter);
  }

  #endSend(ticket: number): void {
    const send = this.#sends.get(ticket);
    this.#sends.delete(ticket);
    try {
      const id = this.#driver.takeSent(ticket);
      send?.resolve(id);
    } catch (error) {
      send?.reject(error);
    }
  }

  #failSends(error: unknown): void {
    for (const send of this.#sends.values()) send.reject(error);
    this.#sends.clear();
  }

  async #start(request: RelayRequest): Promise<void> {
    const control = new AbortController();
    this.#requests.set(request.id, control);
    const result = await this.#carryOut(request, control.signal);
    this.#requests.delete(request.id);
    if (control.signal.aborted) return;
    this.#results.push(result);
    this.wake();
  }

  async #carryOut(request: RelayRequest, signal: AbortSignal): Promise<() => void> {
    const [{ id, part, http }, driver] = [request, this.#driver];
    try {
      const body = part
        ? await this.#around.home.read(partName(part.file, part.number))
        : http.body;
      if (!body) return driver.losePart.bind(driver, id);
      const response = await this.http.send({ ...request, http: { ...http, body } }, signal);
      const { status, retryAfter, date } = response;
      return driver.respond.bind(driver, id, status, response.body, { retryAfter, date });
    } catch (error) {
      return driver.fail.bind(driver, id, reasonOf(error).toWellFormed());
    }
  }
}

/** A record under this changes whenever something enters or leaves the archive. */
const INDEX = "index/";

export const PARTS = "parts";

export function partName(file: MessageId, number: number): string {
  return `${PARTS}/${file}/${String(number)}`;
}

/** When every address of a name fails, Node's error has only its members' messages. */
export function reasonOf(error: unknown): string {
  const { message, errors = [] } = Object(error) as Partial<AggregateError>;
  return [message ?? String(error), ...errors.map(reasonOf)].filter(Boolean).join("; ");
}
