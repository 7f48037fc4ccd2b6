// What lets a task or an agreement that a program holds be read after it has been archived.

import { type Agent, HandfastError } from "handfast";

/** `state` is the cheapest. */
export type Reads = Record<"state", (agent: Agent) => unknown>;

/** The last outcome of each of a thing's reads. */
export class Remembered<R extends Reads = Reads> {
  readonly #reads: R;
  readonly #last = new Map<keyof R, { value: unknown } | { error: unknown }>();
  #isArchived = false;

  constructor(reads: R, agent: Agent) {
    this.#reads = reads;
    this.refresh(agent);
  }

  read<K extends keyof R>(name: K, agent: Agent): Answer<R[K]> {
    const outcome = this.#update(name, agent);
    if ("error" in outcome) throw outcome.error;
    return outcome.value as Answer<R[K]>;
  }

  refresh(agent: Agent): void {
    for (const name of Object.keys(this.#reads)) this.#update(name as keyof R, agent);
  }

  /** The key of its record, if it has left memory since this was last asked. */
  newlyArchived(agent: Agent): string | undefined {
    const wasArchived = this.#isArchived;
    const outcome = this.#attempt("state", agent);
    const key = "error" in outcome ? archivedKey(outcome.error) : undefined;
    this.#isArchived = Boolean(key);
    return wasArchived ? undefined : key;
  }

  #update(name: keyof R, agent: Agent) {
    const outcome = this.#attempt(name, agent);
    const last = "error" in outcome && archivedKey(outcome.error) && this.#last.get(name);
    if (last) return last;
    this.#last.set(name, outcome);
    return outcome;
  }

  #attempt(name: keyof R, agent: Agent): { value: unknown } | { error: unknown } {
    try {
      return { value: (this.#reads[name] as Reads["state"])(agent) };
    } catch (error) {
      return { error };
    }
  }
}

type Answer<Read> = Read extends (agent: Agent) => infer T ? T : never;

export function archivedKey(error: unknown): string | undefined {
  return error instanceof HandfastError ? error.details.key : undefined;
}
