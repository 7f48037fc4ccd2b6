// What every tool result tells the model. A peer's text is an `Untrusted`, which JSON quotes.

import type { Agent, Event, Notice } from "handfast";

import type { Host } from "./host.js";

/** A result takes no more events once they fill this many characters. */
const EVENT_BUDGET = 32_000;
const ROUTINE = new Set<Event["type"]>([
  "approval_needed",
  "bond_confirmed",
  "delivered",
  "mailbox_changed",
  "reached",
]);

/** A question for the person is in the status, so it ends a wait without being listed. */
export function wakes(notice: Notice): boolean {
  return isNews(notice) || notice.event.type === "approval_needed";
}

function isNews({ event }: Notice): boolean {
  return !ROUTINE.has(event.type);
}

/** The events that the model has not had, which are then marked as handled, and the status. */
export async function report(host: Host, howToApprove: string) {
  const [events, ids] = [[] as object[], [] as number[]];
  for (let size = 0, notice; size < EVENT_BUDGET && (notice = host.unseen.shift());) {
    ids.push(notice.id);
    if (!isNews(notice)) continue;
    events.push(shorten(notice.event));
    size += JSON.stringify(events.at(-1)).length;
  }
  const status = await host.run((agent) => {
    for (const id of ids) agent.markHandled(id);
    return statusOf(agent, howToApprove);
  });
  const relayTrouble = host.trouble;
  host.trouble = undefined;
  return { events, moreEvents: host.unseen.some(isNews), status, relayTrouble };
}

/** The status says the rest. */
function shorten(event: Event): object {
  if (event.type === "negotiation_changed") return { type: event.type, id: event.status.id };
  if (event.type === "agreement_changed")
    return { type: event.type, context: event.status.context };
  return event;
}

function statusOf(agent: Agent, howToApprove: string) {
  const awaitingPerson = agent.pendingItems().map(({ topic, peer }) => ({ topic, peer }));
  return {
    you: agent.root(),
    contacts: agent.contacts().map(({ peer, name, state, unacknowledged, lastHeard }) => {
      return { peer, name, state, unacknowledged, lastHeard };
    }),
    negotiations: agent.negotiations().map((id) => {
      const status = agent.negotiation(id);
      const { peer, state, closeReason, context } = status;
      const isOver = state === "agreed" || state === "closed";
      const deadline = new Date(status.deadline);
      return isOver ? { id, peer, state, closeReason, context } : { ...status, deadline };
    }),
    agreements: agent.agreements().map((status) => ({
      ...status,
      content: status.state === "open" ? agent.agreementContent(status.context) : undefined,
    })),
    awaitingPerson,
    howToApprove: awaitingPerson.length > 0 ? howToApprove : undefined,
  };
}
