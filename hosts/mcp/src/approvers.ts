// The devices that answer for the person, so that their root can stay off this machine.

import { type Agent, approverFingerprint } from "handfast";

import type { Host } from "./host.js";
import { decide, review } from "./review.js";
import { isRootAtHand, rootPaths } from "./root.js";
import { requireTerminal } from "./terminal.js";

/** Longer than the code, so that a device which came by the link at the last moment is not cut off. */
const LINK_LASTS_MS = 3_600_000;

export async function linkApprover(host: Host, home: string): Promise<void> {
  requireTerminal();
  const { loop } = host.session;
  const ticket = await host.run((_, driver) => driver.askForCode());
  const { code, pairing } = await loop.until((_, driver) => driver.takeCode(ticket));
  const { link, pairings } = await host.run((agent) => {
    const invite = agent.createInvite({ lifetime: LINK_LASTS_MS });
    agent.expectApprover([pairing, invite.id]);
    return { link: invite.link, pairings: [pairing, invite.id] };
  });
  console.error(`code: ${code}\nlink: ${link}`);
  console.error("Give either to your wallet page, or to `handfast approve` on the other machine.");
  try {
    const { item } = await loop.until((agent, driver) => {
      driver.approverOutcome(agent, pairings);
      const devices = agent.pairings().filter(({ id }) => pairings.includes(id));
      return agent.pendingItems().find(({ peer }) => peer && devices.some((it) => it.peer === peer));
    });
    await decide(host, home, await host.prompt(item));
    const isLeft = await host.run((agent) => agent.pendingItems().some((it) => it.item === item));
    if (isLeft) throw new Error("no approver was linked");
    await loop.until((agent, driver) => driver.approverOutcome(agent, pairings));
  } finally {
    await host.run((agent) => {
      for (const id of pairings) agent.cancelPairing(id);
    });
  }
  console.error(`Linked. Now move ${rootPaths(home).current} off this machine.`);
  console.error("Put it back to renew, to link or remove an approver, and to move or recover.");
}

export async function removeApprover(host: Host, home: string, typed: string): Promise<void> {
  const plain = (text: string) => text.replaceAll(/\s/g, "").toLowerCase();
  await host.run((agent) => {
    const certificates = agent.approvers().map(({ certificate }) => certificate);
    const [found, another] = certificates.filter(({ key }) =>
      [key.name.asString(), approverFingerprint(key)].map(plain).includes(plain(typed)),
    );
    if (!found || another) throw new Error("give one approver's name or fingerprint, from status");
    agent.removeApprover(found.id);
  });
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
