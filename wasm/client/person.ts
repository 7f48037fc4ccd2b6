// Puts questions and renewals to the approver, one at a time and beside the loop.

import { type Agent, type Prompt, publicKey } from "handfast";

import { refusal } from "../js/error.js";
import type { Approver, Occasion } from "./approver.js";
import { randomKey } from "./bytes.js";
import type { Session } from "./session.js";
import { describeFailure } from "./warnings.js";

export class Person {
  readonly #session: Session;
  #last: Promise<unknown> = Promise.resolve();
  #renewal: Promise<void> | undefined;

  constructor(session: Session) {
    this.#session = session;
    const { approver } = session.options;
    if (approver) session.inBackground("the client has stopped", this.#putQuestions(approver));
  }

  /** Calls that overlap share one renewal. */
  renew(): Promise<void> {
    const renewal = () => this.#inTurn(() => this.#renew());
    return (this.#renewal ??= renewal().finally(() => (this.#renewal = undefined)));
  }

  async #renew(): Promise<void> {
    const { loop, options, closing } = this.#session;
    if (!options.approver) throw refusal("root_required", "only an approver can renew the leaf");
    // A leaf takes its dates from this machine's clock.
    await loop.until((_, driver) => driver.checkClock());
    const [key, previous] = [randomKey(), await loop.call((agent) => agent.chain())];
    const leaf = { leafKey: publicKey(key), previous };
    const chain = await options.approver.issue(leaf, this.#occasion(closing));
    await loop.call((agent) => {
      agent.renew(chain, key);
    });
    key.fill(0);
    await this.#confirm(options.approver).catch((error: unknown) => {
      if (loop.hasEnded) return;
      this.#session.warn(describeFailure("what the old key signed is not confirmed", error));
    });
  }

  async #confirm(approver: Approver): Promise<void> {
    const { loop, closing } = this.#session;
    for (;;) {
      const prompt = await loop.call((agent) => agent.confirmationPrompt());
      if (!prompt) return;
      const answer = await approver.answer(prompt, this.#occasion(closing));
      if (typeof answer === "string") return;
      await loop.call((agent) => {
        agent.addConfirmation(prompt.request, answer);
      });
    }
  }

  async #putQuestions(approver: Approver): Promise<never> {
    const { loop, closing } = this.#session;
    for (;;) {
      const prompt = await loop.until((_, driver) => driver.nextPrompt(), { signal: closing });
      await this.#inTurn(() => this.#put(approver, prompt));
    }
  }

  async #put(approver: Approver, prompt: Prompt): Promise<void> {
    const [{ loop, closing }, { item }] = [this.#session, prompt];
    const isOver = (agent: Agent) =>
      closing.aborted || !agent.pendingItems().some((it) => it.item === item);
    if (loop.read(isOver)) return;
    const wanted = new AbortController();
    try {
      const answer = await Promise.race([
        loop.until(isOver, wanted).then(() => "later" as const),
        (async () => approver.answer(prompt, this.#occasion(wanted.signal)))(),
      ]);
      if (answer === "later") return;
      await loop.call((agent) => {
        if (answer === "decline") agent.decline(item);
        else agent.approve(item, { type: "root", signature: answer });
      });
    } catch (error) {
      if (!loop.hasEnded) this.#session.warn(describeFailure("a question still waits", error));
    } finally {
      wanted.abort();
    }
  }

  #occasion(signal: AbortSignal): Occasion {
    const { home, name, relay, root } = this.#session;
    return { home, name, relay, root, signal };
  }

  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.#last.then(step);
    this.#last = result.catch(() => undefined);
    return result;
  }
}
