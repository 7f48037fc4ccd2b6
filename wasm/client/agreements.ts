import type { Agent, AgreementState } from "handfast";

import { jsonText, type UntrustedJson, untrustedJson } from "./json.js";
import type { Cancellable } from "./loop.js";
import type { Session } from "./session.js";

/** Something that several people approve, proposed here or by a contact. */
export class Agreement {
  readonly #session: Session;
  readonly #remembered;
  #record: string | null = null;
  /** The version that was current when it was listed, or when `wait` last resolved. */
  content: UntrustedJson;

  constructor(
    session: Session,
    /** Its id, which a verifier of the record is given too. */
    readonly context: string,
  ) {
    this.#session = session;
    this.#remembered = session.loop.remember(context, readsOf(context));
    this.content = untrustedJson(session.loop.read((agent) => agent.agreementContent(context)));
  }

  get state(): AgreementState {
    return this.#session.loop.read((agent) => this.#remembered.read("state", agent));
  }

  /** The signed record, which anyone can verify. Throws until everyone has approved. */
  get record(): string {
    return (
      this.#record ?? this.#session.loop.read((agent) => this.#remembered.read("record", agent))
    );
  }

  /** Waits until everyone has approved, and throws if they never will. A contested one stands. */
  async wait(options?: Cancellable): Promise<this> {
    [this.#record, this.content] = await this.#session.loop.until((agent) => {
      const record = agent.agreementOutcome(this.context);
      return (
        record !== null && ([record, untrustedJson(agent.agreementContent(this.context))] as const)
      );
    }, options);
    return this;
  }

  /** Proposes a new version, and waits until all approve it. What was agreed stands until then. */
  async revise(content: unknown, options?: Cancellable): Promise<this> {
    const json = jsonText(content, "content");
    await this.#session.loop.call((agent) => agent.revise(this.context, json));
    return this.wait(options);
  }

  /** Stops every agent at once. What was agreed is only contested until the person signs too. */
  withdraw(): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.leaveAgreement(this.context);
    });
  }
}

function readsOf(context: string) {
  return {
    state: (agent: Agent) => agent.agreement(context).state,
    record: (agent: Agent) => agent.exportRecord(context),
  };
}
