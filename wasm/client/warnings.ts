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

export function describeEvent(event: Event): Warning | undefined {
  const message = badNews(event);
  return message === undefined ? undefined : { message, event };
}

function badNews(event: Event): string | undefined {
  switch (event.type) {
    case "undelivered":
      return `${String(event.ids.length)} of your messages did not reach ${event.peer} (${event.reason})`;
    case "agreement_undelivered":
      return `a proposal did not reach ${event.peer} (${event.reason})`;
    case "outbox_overflowed":
      return `the outbox for ${event.peer} was full, so something was not sent`;
    case "refused":
      return `something that ${event.peer} sent was refused (${event.error})`;
    case "gap":
      return `${String(event.count)} messages from ${event.peer} were lost`;
    case "forked":
      return `${event.here ? "this agent" : "the other agent"} went back to an older state, in the bond with ${event.peer}`;
    case "bond_ended":
      return event.byPeer ? `${event.peer} ended the bond` : undefined;
    default:
      return undefined;
  }
}
