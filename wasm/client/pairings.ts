import type {
  Invite as InviteRecord,
  PairingId,
  PairingState,
  PairingStatus,
  Untrusted,
} from "handfast";

import type { Awaitable } from "../stores/store.js";
import { type Contact, contactFor } from "./contacts.js";
import type { Cancellable } from "./loop.js";
import type { Session } from "./session.js";

export interface PairOptions extends Cancellable {
  /** Is given the code, for the person to read out. */
  show: (code: string) => Awaitable<unknown>;
}

/** A code, an invite or a pairing that waited for someone when it was listed. */
export class Pairing {
  readonly #session: Session;
  readonly id: PairingId;
  readonly state: PairingState;
  /** What the other person calls themselves, once that is known. */
  readonly name: Untrusted | null;
  readonly expiresAt: number;

  constructor(session: Session, status: PairingStatus) {
    this.#session = session;
    ({ id: this.id, state: this.state, name: this.name, expiresAt: this.expiresAt } = status);
  }

  wait(options?: Cancellable): Promise<Contact> {
    return paired(this.#session, this.id, options);
  }

  cancel(): Promise<void> {
    return cancel(this.#session, this.id);
  }
}

export class Invite {
  readonly #session: Session;
  readonly #invite: InviteRecord;
  readonly expiresAt: number;

  constructor(session: Session, invite: InviteRecord) {
    [this.#session, this.#invite, this.expiresAt] = [session, invite, invite.expiresAt];
  }

  /** The secret to hand over. Logs and serialisers leave it out. */
  get link(): string {
    return this.#invite.link;
  }

  /** Waits until someone has joined, and both people have approved. */
  joined(options?: Cancellable): Promise<Contact> {
    return paired(this.#session, this.#invite.id, options);
  }

  revoke(): Promise<void> {
    return cancel(this.#session, this.#invite.id);
  }
}

export async function makeCode({ loop }: Session, options?: Cancellable) {
  const ticket = loop.read((_, driver) => driver.askForCode());
  loop.wake();
  try {
    return await loop.until((_, driver) => driver.takeCode(ticket), options);
  } finally {
    loop.tell((driver) => {
      driver.cancel(ticket);
    });
  }
}

export async function paired(session: Session, id: PairingId, options?: Cancellable) {
  return contactFor(session, await outcomeOf(session, id, options));
}

export function outcomeOf({ loop }: Session, id: PairingId, options?: Cancellable) {
  return loop.until((agent, driver) => driver.pairingOutcome(agent, id), options);
}

export function cancel({ loop }: Session, id: PairingId): Promise<void> {
  return loop.call((agent) => {
    agent.cancelPairing(id);
  });
}
