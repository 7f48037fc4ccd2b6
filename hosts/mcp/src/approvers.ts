// The devices that answer for the person, so that their root can stay off this machine.

import { type Agent, approverFingerprint } from "handfast";
import { approversOf, linkApprover } from "handfast/host";
import { renderUnicodeCompact } from "uqr";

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
  const passed = (await host.run(waiting)).map(({ item }) => item);
  const isNew = ({ item }: { item: string }) => !passed.includes(item);
  const ask = async (): Promise<void> => {
    const { item } = await session.loop.until((agent) => waiting(agent).find(isNew));
    const prompt = await host.prompt(item);
    passed.push(item);
    // Someone whom the model invited may knock meanwhile.
    if ((JSON.parse(prompt.request) as { type: string }).type !== "approver") return ask();
    await decide(host, home, prompt);
    // To skip the question is to link nothing.
    await host.run((agent) => {
      if (waiting(agent).some((it) => it.item === item)) agent.decline(item);
    });
  };
  const show = (code: string, link: string) => {
    if (page !== undefined) showQr(link);
    console.error(`code: ${code}\nrelay: ${session.relay}\nlink: ${link}`);
    console.error("Give the code and the relay, or the link, to your device.");
  };
  await Promise.all([linkApprover(session, { show, page }), ask()]);
  console.error(`Linked. Now move ${current} off this machine.`);
  console.error("Put it back to renew, to link or remove an approver, and to move or recover.");
}

/** The colours are set, since a scanner wants dark on light. */
function showQr(text: string): void {
  for (const row of renderUnicodeCompact(text, { border: 4 }).split("\n"))
    console.error(`\x1b[97;40m${row}\x1b[0m`);
  console.error("Scan this with your phone.");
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
