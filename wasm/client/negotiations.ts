import {
  type Brief,
  briefForGoal,
  type Driver,
  type NegotiationId,
  type NegotiationMove,
  type NegotiationState,
  type NegotiationStatus,
  type RootId,
  type Untrusted,
} from "handfast";

import { mustBe } from "../js/error.js";
import { Agreement } from "./agreements.js";
import { type Contact, contactFor } from "./contacts.js";
import { jsonText, type UntrustedJson, untrustedJson } from "./json.js";
import type { Cancellable } from "./loop.js";
import type { Session } from "./session.js";

/** Stand behind the peer's proposal. Both people are then asked to approve it. */
export const ACCEPT: unique symbol = Symbol("ACCEPT");
/** End the negotiation with no agreement. */
export const CLOSE: unique symbol = Symbol("CLOSE");

/** Gives, now or later, a JSON value to propose, `ACCEPT` or `CLOSE`. */
export type Decide = (negotiation: Negotiation) => unknown;

export type NegotiateOptions = Cancellable & Partial<Omit<Brief, "goal">>;

/** A negotiation as it stood when it was listed, or when its move was asked for. */
export class Negotiation {
  readonly #session: Session;
  readonly id: NegotiationId;
  readonly peer: Contact;
  readonly state: NegotiationState;
  readonly goal: Untrusted;
  readonly criteria: Untrusted;
  readonly discretion: Untrusted;
  /** The last proposal, if there has been one. */
  readonly proposal: UntrustedJson | null;
  readonly version: number;
  readonly turnsLeft: number;
  readonly deadline: number;

  constructor(session: Session, status: NegotiationStatus) {
    this.#session = session;
    this.peer = contactFor(session, status.peer);
    this.proposal = status.proposal && untrustedJson(status.proposal);
    ({ id: this.id, state: this.state, version: this.version } = status);
    ({ goal: this.goal, criteria: this.criteria, discretion: this.discretion } = status);
    ({ turnsLeft: this.turnsLeft, deadline: this.deadline } = status);
  }

  /** Waits until both people have approved a plan, and throws if it closes first. */
  wait(options?: Cancellable): Promise<Agreement> {
    return agreed(this.#session, this.id, options);
  }

  close(): Promise<void> {
    return this.#session.loop.call((agent) => {
      agent.closeNegotiation(this.id);
    });
  }
}

/** Gives each move to the function that decides it. */
export class Negotiator {
  readonly #session: Session;
  /** The negotiations that have a function of their own. */
  readonly #own = new Set<NegotiationId>();
  /** The driver gives each move once, so one whose own function threw is kept for the other. */
  readonly #unanswered = new Map<NegotiationId, NegotiationStatus>();
  #decideOthers: Decide | undefined;

  constructor(session: Session) {
    this.#session = session;
  }

  async open(peer: RootId, goal: string, decide: Decide, options: NegotiateOptions) {
    if (typeof decide !== "function") throw mustBe("decide", "a function");
    const [session, { signal, ...terms }] = [this.#session, options];
    const given = Object.entries(terms).filter(
      ([, value]: [string, unknown]) => value !== undefined,
    );
    const brief = { ...briefForGoal(goal), ...Object.fromEntries(given) };
    const id = await session.loop.call((agent) => agent.openNegotiation(peer, brief));
    this.#own.add(id);
    try {
      for (;;) {
        const next = await session.loop.until(
          (agent, driver) =>
            agent.negotiationOutcome(id) !== null || driver.nextMove([], { negotiation: id }),
          { signal },
        );
        if (next === true) return await agreed(session, id);
        this.#unanswered.set(id, next);
        await this.#move(decide, next);
        this.#unanswered.delete(id);
      }
    } finally {
      this.#own.delete(id);
      session.loop.wake();
    }
  }

  decideOthers(decide: Decide): void {
    if (typeof decide !== "function") throw mustBe("decide", "a function");
    const isFirst = !this.#decideOthers;
    this.#decideOthers = decide;
    if (isFirst) this.#session.inBackground("negotiations have stopped", this.#serve());
  }

  async #serve(): Promise<never> {
    const session = this.#session;
    const nextMove = (_: unknown, driver: Driver) =>
      [...this.#unanswered.values()].find(({ id }) => !this.#own.has(id)) ??
      driver.nextMove([...this.#own]);
    for (;;) {
      const status = await session.loop.until(nextMove, { signal: session.closing });
      this.#unanswered.delete(status.id);
      const move = this.#move((it) => this.#decideOthers?.(it), status);
      session.inBackground(`no move was made in negotiation ${status.id}`, move);
    }
  }

  async #move(decide: Decide, status: NegotiationStatus): Promise<void> {
    const move = moveFor(await decide(new Negotiation(this.#session, status)));
    await this.#session.loop.call((agent) => {
      agent.makeMove(status.id, status.version, move);
    });
  }
}

function moveFor(decision: unknown): NegotiationMove {
  if (decision === ACCEPT) return { type: "accept" };
  if (decision === CLOSE) return { type: "close" };
  return { type: "propose", content: jsonText(decision, "what decide returns") };
}

async function agreed(session: Session, id: NegotiationId, options?: Cancellable) {
  const context = await session.loop.until((agent) => agent.negotiationOutcome(id), options);
  return new Agreement(session, context).wait(options);
}
