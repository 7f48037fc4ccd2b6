// The devices that answer for the person, so that their root can stay off this machine.

import { type Agent, approverFingerprint } from "handfast";
import { approversOf, linkApprover } from "handfast/host";

import type { Host } from "./host.js";
import { decide, review } from "./review.js";
import { isRootAtHand, rootPaths } from "./root.js";
import { requireTerminal } from "./terminal.js";

export async function link(host: Host, home: string, page: string | undefined): Promise<void> {
  requireTerminal();
  const { session } = host;
  const { current } = rootPaths(home);
  if (!isRootAtHand(home)) throw new Error(`linking needs your root; put it back at ${current}`);
  const waiting = (agent: Agent) => agent.pendingItems().filter(({ topic }) => topic === "pairing");
  const earlier = (await host.run(waiting)).map(({ item }) => item);
  const isNew = ({ item }: { item: string }) => !earlier.includes(item);
  const ask = async () => {
    const { item } = await session.loop.until((agent) => waiting(agent).find(isNew));
    await decide(host, home, await host.prompt(item));
    // To skip the question is to link nothing.
    await host.run((agent) => {
      if (waiting(agent).some((it) => it.item === item)) agent.decline(item);
    });
  };
  const show = (code: string, link: string) => {
    console.error(`code: ${code}\nrelay: ${session.relay}\nlink: ${link}`);
    console.error("Give the code and the relay, or the link, to your device.");
  };
  await Promise.all([linkApprover(session, { show, page }), ask()]);
  console.error(`Linked. Now move ${current} off this machine.`);
  console.error("Put it back to renew, to link or remove an approver, and to move or recover.");
}

export async function remove(host: Host, home: string, typed: string): Promise<void> {
  const plain = (text: string) => text.replaceAll(/\s/g, "").toLowerCase();
  const [found, another] = approversOf(host.session).filter(({ name, fingerprint }) =>
    [name.asString(), fingerprint].map(plain).includes(plain(typed)),
  );
  if (!found || another) throw new Error("give one approver's name or fingerprint, from status");
  await host.run((agent) => agent.removeApprover(found.id));
  console.error("This agent now refuses it. Your contacts do too, once your root has signed that.");
  if (isRootAtHand(home)) await review(host, home);
  else console.error("Put your root back, and run handfast-mcp review.");
}

export function describeApprovers(agent: Agent): string[] {
  return agent.approvers().map(({ certificate: { key }, isRemoved, isSuspended, isLinked }) => {
    const link = isLinked ? "linked" : "not linked";
    const state = isRemoved || isSuspended ? "waits for your root in review" : link;
    const name = JSON.stringify(key.name.forPerson());
    return `Your approver ${name}: ${state}\n  fingerprint ${approverFingerprint(key)}`;
  });
}
