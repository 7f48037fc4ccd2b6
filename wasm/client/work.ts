// Doing the tasks that contacts delegate.

import {
  type Agent,
  type Driver,
  type TaskArtifactInput,
  type TaskCompletion,
  type TaskName,
  type TaskOfferInput,
  type TaskTerms,
  type Work,
} from "handfast";

import { mustBe } from "../js/error.js";
import { type Contact, contactFor } from "./contacts.js";
import { type FileSource, sendFile, type SendFileOptions } from "./files.js";
import { jsonText, type UntrustedJson, untrustedJson } from "./json.js";
import type { Session } from "./session.js";
import { describeFailure } from "./warnings.js";

/** Gives, now or later, the task's value as JSON. If it throws, the task fails. */
export type Handler = (task: RunningTask) => unknown;

export type OfferOptions = Omit<TaskOfferInput, "capability">;

export interface RunningTask {
  /** The requester's data, and never a command. */
  input: UntrustedJson;
  requester: Contact;
  /** What the work may use and spend. */
  terms: TaskTerms;
  /** Aborts when the work must stop. */
  signal: AbortSignal;
  /** Sends a file, which the receipt then lists. */
  attach: (source: FileSource, options?: Omit<SendFileOptions, "thread">) => Promise<void>;
}

export class Worker {
  readonly #session: Session;
  readonly #handlers = new Map<string, Handler>();
  readonly #running = new Set<TaskName>();

  constructor(session: Session) {
    this.#session = session;
  }

  async offer(capability: string, handler: Handler, options: OfferOptions): Promise<void> {
    if (typeof handler !== "function") throw mustBe("handler", "a function");
    const session = this.#session;
    await session.loop.call((agent, driver) => {
      agent.offerTasks({ ...options, capability });
      if (this.#handlers.size === 0) session.inBackground("tasks have stopped", this.#serve());
      this.#handlers.set(capability, handler);
      // What started since this process began is not lost.
      this.#startAll(driver);
      agent.failLostTasks(capability, [...this.#running]);
    });
  }

  #serve(): Promise<unknown> {
    const { loop, closing } = this.#session;
    return loop.until((_, driver) => closing.aborted || this.#startAll(driver));
  }

  #startAll(driver: Driver): false {
    for (const [capability, handler] of this.#handlers) {
      for (let work; (work = driver.nextWork(capability));) {
        const name = { requester: work.requester, id: work.terms.id };
        this.#running.add(name);
        const run = this.#run(handler, work).finally(() => this.#running.delete(name));
        this.#session.inBackground(`task ${name.id} was not completed`, run);
      }
    }
    return false;
  }

  async #run(handler: Handler, work: Work): Promise<void> {
    const [{ loop, closing }, { requester, terms }] = [this.#session, work];
    const complete = (completion: TaskCompletion) =>
      loop.call((agent) => {
        agent.completeTask(requester, terms.id, completion);
      });
    const mustStop = (agent: Agent) =>
      closing.aborted || agent.task(requester, terms.id).state !== "running";
    const stop = new AbortController();
    try {
      const completion = await Promise.race([
        loop.until(mustStop, stop).then(() => undefined),
        // The handler must not run inside a turn.
        Promise.resolve().then(() => this.#perform(handler, work, stop.signal)),
      ]);
      stop.abort();
      await complete(completion ?? { outcome: closing.aborted ? "failed" : "cancelled" });
    } catch (error) {
      stop.abort();
      if (loop.hasEnded) return;
      // The error's text stays here, since it may hold anything.
      this.#session.warn(describeFailure(`task ${terms.id} failed`, error));
      await complete({ outcome: "failed" });
    }
  }

  async #perform(handler: Handler, work: Work, signal: AbortSignal): Promise<TaskCompletion> {
    const session = this.#session;
    const attached: Promise<TaskArtifactInput>[] = [];
    const send: (...call: Parameters<RunningTask["attach"]>) => Promise<TaskArtifactInput> = async (
      source,
      options = {},
    ) => {
      const how = { signal, ...options, attachment: true };
      const { name, hash, size } = await sendFile(session, work.requester, source, how);
      return { path: name, hash, size };
    };
    const value = await handler({
      input: untrustedJson(work.input),
      requester: contactFor(session, work.requester),
      terms: work.terms,
      signal,
      async attach(source, options) {
        const sending = send(source, options);
        attached.push(sending);
        await sending;
      },
    });
    // A failed attachment has thrown in the handler, which chose to go on.
    const ended = await Promise.allSettled(attached);
    return {
      value: value === undefined ? null : jsonText(value, "what the handler returns"),
      artifacts: ended.flatMap((it) => (it.status === "fulfilled" ? [it.value] : [])),
    };
  }
}
