// What the page remembers beside its device's database. None of it is secret, and all tabs share it.

import type { PairingId } from "handfast";

export interface Saved {
  /** The name of the device's database, from its first link. */
  home?: string | undefined;
  /** The relay that was last used, which a spoken code does not name. */
  relay?: string | undefined;
  linking?: Linking | undefined;
  passkeys: Passkey[];
  /** The approvers whose end the person has been told of. */
  mourned?: string[];
}

/** A link that waits for the person's root. */
export interface Linking {
  pairing: PairingId;
  fingerprint: string;
}

export interface Passkey {
  id: number[];
  publicKey: number[];
  fingerprint: string;
  /** Whether a root has certified it. If not, the next try at linking can use it. */
  isUsed: boolean;
}

/** Two copies of the page on one site keep apart. */
export const KEY = `handfast-wallet ${new URL(".", location.href).pathname}`;

export function saved(): Saved {
  return JSON.parse(localStorage.getItem(KEY) ?? '{"passkeys":[]}') as Saved;
}

export function save(change: Partial<Saved>): void {
  localStorage.setItem(KEY, JSON.stringify({ ...saved(), ...change }));
}
