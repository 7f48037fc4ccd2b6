// The far end of a link: a phone or another machine that answers for a person. It runs an agent of
// its own, under an identity that means nothing, and the key that approves stays with its program.

import type { ApproverKeyInput, ApproverLink, ApproverQuestion, PairingId, RootId } from "handfast";

import { unattended } from "./approver.js";
import type { Cancellable } from "./loop.js";
import { cancel, outcomeOf } from "./pairings.js";
import type { Platform } from "./platform.js";
import { type ConnectOptions, Session } from "./session.js";

export type DeviceOptions = Omit<ConnectOptions, "name" | "approver">;

export async function openDevice(platform: Platform, options: DeviceOptions): Promise<Device> {
  const approver = unattended("device.key");
  return new Device(await Session.open(platform, { ...options, name: "Device", approver }));
}

/** Online until it is closed. It shows questions, so never give it to a model. */
export class Device {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /**
   * Offers `key` by the code or link that the person's agent made. Give the `relay` at which a code
   * was made, if it is another. The result can be awaited with `linked`, also after a restart.
   */
  startLink(
    text: string,
    key: ApproverKeyInput,
    { relay }: { relay?: string | undefined } = {},
  ): Promise<PairingId> {
    return this.#session.loop.call((agent) => agent.linkAsApprover(text, key, { relay }));
  }

  /** Waits until the person's root has certified the key, and throws if it never will. */
  async linked(pairing: PairingId, options?: Cancellable): Promise<ApproverLink> {
    const person = await outcomeOf(this.#session, pairing, options);
    return this.#session.loop.until(
      (agent) => agent.approverLinks().find((it) => it.person === person && it.isOpen),
      options,
    );
  }

  cancelLink(pairing: PairingId): Promise<void> {
    return cancel(this.#session, pairing);
  }

  /** The people for whom it approves, or did. */
  links(): ApproverLink[] {
    return this.#session.loop.read((agent) => agent.approverLinks());
  }

  /** Stops the questions. Only the person's root retires the key. */
  unlink(person: RootId): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.revoke(person);
    });
  }

  /** What waits, in the order asked. */
  questions(): ApproverQuestion[] {
    return this.#session.loop.read((agent) => agent.approverQuestions());
  }

  /**
   * Calls `onChange` now, and whenever the links or questions may have changed, also by another tab
   * or process. It throws once the device has closed or failed.
   */
  async watch(onChange: () => void, options?: Cancellable): Promise<never> {
    const { loop } = this.#session;
    for (;;) {
      const seen = loop.read((agent) => agent.revision());
      onChange();
      await loop.until((agent) => agent.revision() !== seen, options);
    }
  }

  /** Checks the key's signature, and stores the answer. It leaves when the relay can be reached. */
  approve(question: ApproverQuestion, signature: Uint8Array): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.answerQuestion(question.person, question.item, { signature });
    });
  }

  decline(question: ApproverQuestion): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.answerQuestion(question.person, question.item);
    });
  }

  /** Reads the mailbox to its end now, as after sleep. Throws if the relay is out of reach. */
  async catchUp(options?: Cancellable): Promise<void> {
    const { loop } = this.#session;
    await loop.call((_, driver) => {
      driver.catchUp();
    });
    await loop.until((_, driver) => driver.hasCaughtUp(), options);
  }

  /** Sends what is queued, and lets go of the home. */
  close(): Promise<void> {
    return this.#session.close();
  }

  /** The same as `close`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}
