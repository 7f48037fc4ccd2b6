// Approval in a terminal that the MCP client has no part in.

import { type Agent, type Prompt, signRequest } from "handfast";
import { ask, promptToSign } from "handfast/host";

import type { Host } from "./host.js";
import { personAt } from "./person.js";
import { isRootAtHand, readRoot } from "./root.js";
import { requireTerminal } from "./terminal.js";

export async function review(host: Host, home: string): Promise<void> {
  requireTerminal();
  await host.catchUp();
  await host.run((agent, driver) => {
    driver.review(agent);
  });
  for (const { item } of await host.run((agent) => agent.pendingItems())) {
    await decide(host, home, await host.prompt(item));
  }
  if (await host.run((agent) => agent.confirmationDue())) {
    await host.session.person.confirm(personAt(home));
  }
  if (isRootAtHand(home)) console.error("Nothing more waits for you.");
}

/** Makes a call that may ask the person something, and asks them now. */
export async function propose(
  host: Host,
  home: string,
  call: (agent: Agent) => string | null,
): Promise<void> {
  requireTerminal();
  const item = await host.run(call);
  if (item === null) console.error("There is nothing to do.");
  else await decide(host, home, await host.prompt(item));
}

export async function decide(host: Host, home: string, prompt: Prompt): Promise<void> {
  const { item, code, request } = prompt;
  if (code === null && !isRootAtHand(home)) {
    const isOnDevice = await host.run((agent) => agent.awaitsApprover(item));
    const next = isOnDevice
      ? "Answer it on your approver."
      : "Put your root.key back to answer it.";
    console.error(`A question waits. ${next}`);
    return;
  }
  console.error(`\n${code === null ? promptToSign(host.session.root, prompt) : prompt.text}\n`);
  for (;;) {
    const typed = await ask(`Type ${code ?? "sign"} to approve, no to decline, or Enter to skip: `);
    const answer = plain(typed);
    if (answer === "") return;
    if (answer === "no") {
      await host.run((agent) => {
        agent.decline(item);
      });
      console.error("Declined.");
      return;
    }
    if (answer === plain(code ?? "sign")) break;
    if (code !== null) console.error("That is not the code.");
  }
  if (code === null) {
    const signature = signRequest(await readRoot(home, host.session.root), request);
    await host.run((agent) => {
      agent.approve(item, { type: "root", signature });
    });
  } else {
    await host.approveByCode(item);
  }
  console.error("Approved.");
}

/** Without case and separators, and with the letters that look like digits as those. */
function plain(typed: string): string {
  const bare = typed.toLowerCase().replaceAll(/[\s-]/g, "");
  return bare === "no" ? bare : bare.replaceAll("o", "0").replaceAll(/[il]/g, "1");
}
