// Approval in a terminal that the MCP client has no part in.

import { type Agent, type ErrorCode, HandfastError, type Prompt, signRequest } from "handfast";
import { ask, textToSign } from "handfast/host";

import type { Host } from "./host.js";
import { readRoot } from "./root.js";
import { requireTerminal } from "./terminal.js";

export async function review(host: Host, home: string): Promise<void> {
  requireTerminal();
  await host.run((agent) => {
    agent.tick();
    if (agent.pendingItems().length === 0) askAgain(agent);
  });
  for (const { item } of await host.run((agent) => agent.pendingItems())) {
    await decide(host, home, await host.prompt(item));
  }
  console.error("Nothing more waits for you.");
}

/** Asks the person to confirm what the agent signed, so that it verifies for ever. */
export async function confirm(host: Host, home: string): Promise<void> {
  for (;;) {
    const prompt = await host.run((agent) => agent.confirmationPrompt());
    if (!prompt) return;
    requireTerminal();
    console.error(`\n${textToSign(host.session.root, prompt)}\n`);
    if (plain(await ask("Type sign to confirm, or Enter to skip: ")) !== plain("sign")) return;
    const signature = signRequest(await readRoot(host, home), prompt.request);
    await host.run((agent) => {
      agent.addConfirmation(prompt.request, signature);
    });
    console.error("Confirmed.");
  }
}

/** A plan has no prompt if too many of its sender's waited, or if it lapsed under 0.1.0. */
function askAgain(agent: Agent): void {
  const negotiations = agent.negotiations().map((id) => agent.negotiation(id));
  for (const { context } of [
    ...agent.agreements().filter(({ state }) => state === "open"),
    ...negotiations.filter(({ state }) => state === "ratifying"),
  ]) {
    try {
      agent.reviewAgreement(context);
    } catch (error) {
      if (!isRefusal(error, "item_closed")) throw error;
    }
  }
}

async function decide(host: Host, home: string, prompt: Prompt): Promise<void> {
  const { item, code, request } = prompt;
  console.error(`\n${code === null ? textToSign(host.session.root, prompt) : prompt.text}\n`);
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
    const signature = signRequest(await readRoot(host, home), request);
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

function isRefusal(error: unknown, code: ErrorCode): boolean {
  return error instanceof HandfastError && error.code === code;
}
