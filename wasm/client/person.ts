// Puts questions and renewals to the approver, one at a time and beside the loop.

import { type Agent, type ItemId, mailboxAddress, type Prompt, publicKey } from "handfast";

import { refusal } from "../js/error.js";
import type { Approver, Occasion } from "./approver.js";
import { randomKey } from "./bytes.js";
import { admit } from "./identity.js";
import type { Cancellable } from "./loop.js";
import { relayOf } from "./relays.js";
import type { Session } from "./session.js";
import { describeFailure } from "./warnings.js";

export class Person {
  readonly #session: Session;
  /** The confirmation that was due at the start: the person may have slept through the question. */
  readonly started: Promise<unknown> | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #renewal: Promise<void> | undefined;

  constructor(session: Session) {
    this.#session = session;
    const { approver } = session.options;
    if (approver) session.inBackground("the client has stopped", this.#putQuestions(approver));
    const isDue = approver && session.loop.read((agent) => agent.confirmationDue());
    this.started = isDue ? this.tryToConfirm() : undefined;
  }

  /** Calls that overlap share one renewal. A host that has no approver of its own may give one. */
  renew(approver?: Approver): Promise<void> {
    const renewal = () => this.#inTurn(() => this.#renew(this.#needed(approver)));
    return (this.#renewal ??= renewal().finally(() => (this.#renewal = undefined)));
  }

  changeRelay(relay: string, approver?: Approver): Promise<void> {
    return this.#inTurn(() => this.#renew(this.#needed(approver), relay));
  }

  /** Says whether all that the agent signed is now confirmed. */
  confirm(approver?: Approver): Promise<boolean> {
    return this.#inTurn(() => this.#confirm(this.#needed(approver)));
  }

  /** Says whether the person took a new recovery phrase. */
  addPhrase(approver?: Approver, isNew = false): Promise<boolean> {
    const { loop, closing, root } = this.#session;
    return this.#inTurn(async () => {
      const wanted = { isNew, replaces: loop.read((agent) => agent.recovery(root) !== null) };
      const commitment = await this.#needed(approver).newPhrase?.(wanted, this.#occasion(closing));
      if (!commitment) return false;
      await loop.call((agent) => {
        agent.addCommitment(commitment);
      });
      return true;
    });
  }

  /** Gives an identity that has just been made its recovery phrase. */
  async welcome(): Promise<void> {
    await this.addPhrase(undefined, true).catch((error: unknown) => {
      this.#session.warn(describeFailure("this identity has no recovery phrase", error));
    });
  }

  /** For work that is done, whatever the person says. */
  tryToConfirm(approver?: Approver): Promise<boolean> {
    return this.#warnUnless(this.confirm(approver));
  }

  /** Makes a call that may ask the person something, and waits for their answer. A no throws. */
  async ask(call: (agent: Agent) => ItemId | null, options?: Cancellable): Promise<void> {
    const { loop } = this.#session;
    const asked = await loop.call(call);
    if (asked === null) return;
    const { isDeclined } = await loop.until(
      (agent) =>
        agent.pendingItems().every(({ item }) => item !== asked) && {
          isDeclined: agent.wasDeclined(asked),
        },
      options,
    );
    if (isDeclined) throw refusal("declined", "the person did not approve");
  }

  async #renew(approver: Approver, typed?: string): Promise<void> {
    const { loop, closing, platform, home, root, relay: old } = this.#session;
    const relay = relayOf(mailboxAddress(typed ?? old, root));
    const occasion = { ...this.#occasion(closing), relay };
    if (relay !== old) await approver.check?.(occasion);
    // A leaf takes its dates from this machine's clock.
    await loop.until((_, driver) => driver.checkClock());
    const [key, previous] = [randomKey(), await loop.call((agent) => agent.chain())];
    const chain = await approver.issue({ leafKey: publicKey(key), previous }, occasion);
    if (relay !== old) await admit(platform, home, { chain, key });
    await loop.call((agent) => {
      agent.renew(chain, key);
    });
    key.fill(0);
    await this.#warnUnless(this.#confirm(approver));
  }

  async #confirm(approver: Approver): Promise<boolean> {
    const { loop, closing } = this.#session;
    await loop.call((agent) => {
      agent.beginConfirmation();
    });
    for (;;) {
      const prompt = await loop.call((agent) => agent.confirmationPrompt());
      if (!prompt) return true;
      const answer = await approver.answer(prompt, this.#occasion(closing));
      if (typeof answer === "string") return false;
      await loop.call((agent) => {
        agent.addConfirmation(prompt.request, answer);
      });
    }
  }

  #warnUnless(confirmed: Promise<boolean>): Promise<boolean> {
    return confirmed.catch((error: unknown) => {
      const warning = describeFailure("what the agent signed is not confirmed", error);
      if (!this.#session.loop.hasEnded) this.#session.warn(warning);
      return false;
    });
  }

  #needed(approver = this.#session.options.approver): Approver {
    if (approver) return approver;
    throw refusal("root_required", "only an approver can renew the leaf, confirm or make a phrase");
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
