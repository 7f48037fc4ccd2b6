// What goes wrong where no call can report it.

import type { Event, Trouble } from "handfast";

import { reasonOf } from "./loop.js";

export interface Warning {
  /** One line that is safe to show a person. */
  message: string;
  /** Set if a relay failed. */
  trouble?: Trouble;
  /** Set if the agent reported it. */
  event?: Event;
  /** Set if something threw, such as an approver or a task's handler. */
  error?: unknown;
}

export function describeTrouble(trouble: Trouble): Warning {
  return { message: trouble.message.forPerson(), trouble };
}

export function describeFailure(what: string, error: unknown): Warning {
  return { message: `${what}: ${reasonOf(error)}`, error };
}
