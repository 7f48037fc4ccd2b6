// What every tool result tells the model. A peer's text is an `Untrusted`, which JSON quotes.

import type { Agent, TaskStatus } from "handfast";

import { describeApprovers } from "./approvers.js";
import type { Host } from "./host.js";

const ON_DEVICE = "Your person has been asked on their phone or other device. Call wait.";

/** In each list, what is still open comes first, since a long list is cut short. */
export async function statusOf(host: Host, howToApprove: string) {
  const { tasks, ...status } = await host.run((agent) => read(agent, howToApprove));
  const withInput = async (task: (typeof tasks)[number]) => {
    if (task.state !== "running" || task.worker !== status.you) return task;
    return { ...task, input: (await host.inputs.of(task)) ?? "lost; cancel the task" };
  };
  return { ...status, tasks: await Promise.all(tasks.map(withInput)) };
}

function read(agent: Agent, howToApprove: string) {
  const awaitingPerson = agent.pendingItems().map(({ topic, peer }) => ({ topic, peer }));
  // Mail to a contact whose new address was declined waits until the person is asked again.
  const needsReview =
    agent.pendingItems().some(({ item }) => !agent.awaitsApprover(item)) ||
    agent.confirmationDue() ||
    agent.contacts().some((it) => it.state === "moving");
  const negotiations = agent.negotiations().map((id) => agent.negotiation(id));
  const isOver = ({ state }: { state: string }) => state === "agreed" || state === "closed";
  return {
    you: agent.root(),
    contacts: agent.contacts().map(({ peer, name, state, unacknowledged, lastHeard }) => {
      const known = { givenName: agent.givenName(peer) ?? undefined, state, unacknowledged };
      const former = agent.recovery(peer)?.former ?? [];
      const formerly = former.length > 0 ? former : undefined;
      return { peer, name, formerly, ...known, lastHeard: lastHeard && new Date(lastHeard) };
    }),
    pairings: agent.pairings().map(({ id, state, name }) => ({ id, state, name })),
    negotiations: openFirst(negotiations, (it) => !isOver(it)).map((status) => {
      const { id, peer, state, closeReason, context } = status;
      const deadline = new Date(status.deadline);
      return isOver(status) ? { id, peer, state, closeReason, context } : { ...status, deadline };
    }),
    agreements: openFirst(agent.agreements(), (it) => it.state === "open").map((status) => ({
      ...status,
      versionThatStands: agent.agreedVersion(status.context),
      content: status.state === "open" ? agent.agreementContent(status.context) : undefined,
    })),
    files: openFirst(agent.files(), (it) => it.state === "offered").map(
      ({ peer, id, outgoing, name, size, state }) => ({ peer, id, outgoing, name, size, state }),
    ),
    offers: agent.taskOffers().map(({ capability }) => capability),
    tasks: openFirst(agent.tasks(), (it) => !it.isFinal).map(briefly),
    awaitingPerson,
    howToApprove: needsReview ? howToApprove : awaitingPerson[0] && ON_DEVICE,
  };
}

function briefly({ id, requester, worker, capabilities, state, fault, result }: TaskStatus) {
  return { id, requester, worker, capabilities, state, fault, outcome: result?.outcome };
}

function openFirst<T>(all: T[], isOpen: (one: T) => boolean): T[] {
  return all.sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)));
}

/** The same for the person, with what the other commands need to be given. */
export function describeContacts(agent: Agent): string {
  const lines = agent.contacts().map(({ peer, name, state, unacknowledged, lastHeard }) => {
    const given = agent.givenName(peer);
    const who = given ?? `Someone who calls themselves ${JSON.stringify(name.forPerson())}`;
    const heard = lastHeard === null ? "never" : new Date(lastHeard).toUTCString();
    return `${who}: ${state}, ${String(unacknowledged)} unacknowledged\n  ${peer}\n  last heard ${heard}`;
  });
  const waiting = `Waiting for your review: ${String(agent.pendingItems().length)}`;
  const advice = agent.recovery(agent.root())
    ? ""
    : " You have no recovery phrase; run handfast-mcp phrase.";
  return [`You are ${agent.root()}.${advice}`, ...lines, ...describeApprovers(agent), waiting].join(
    "\n\n",
  );
}
