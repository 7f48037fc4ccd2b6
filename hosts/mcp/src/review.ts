// Approval in a terminal that the MCP client has no part in.

import {
  type Agent,
  type ErrorCode,
  HandfastError,
  type Prompt,
  type Proof,
  reviewRequest,
  signRequest,
} from "handfast";

import type { Host } from "./host.js";
import { readRoot } from "./root.js";
import { ask, requireTerminal } from "./terminal.js";

export async function review(host: Host, home: string): Promise<void> {
  requireTerminal();
  await host.run((agent) => {
    agent.tick();
    if (agent.pendingItems().length === 0) askAgain(agent);
  });
  for (const { item } of await host.read((agent) => agent.pendingItems())) {
    await decide(host, home, await host.prompt(item));
  }
  console.error("Nothing more waits for you.");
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
  const root = await host.read((agent) => agent.root());
  console.error(`\n${code === null ? textToSign(root, prompt) : prompt.text}\n`);
  for (;;) {
    const typed = await ask(`Type ${code ?? "sign"} to approve, no to decline, or Enter to skip: `);
    const answer = typed.trim().toLowerCase();
    if (answer === "") return;
    if (answer === "no") {
      await host.run((agent) => {
        agent.decline(item);
      });
      console.error("Declined.");
      return;
    }
    if (code === null && answer !== "sign") continue;
    const proof: Proof =
      code === null
        ? { type: "root", signature: signRequest(await readRoot(host, home), request) }
        : { type: "code", code: answer };
    try {
      await host.run((agent) => {
        agent.approve(item, proof);
      });
      console.error("Approved.");
      return;
    } catch (error) {
      if (!isRefusal(error, "wrong_proof")) throw error;
      console.error("That is not the code.");
    }
  }
}

/**
 * The root signs only what the wallet itself reads in the request, so that comes last. The changes
 * since an earlier version come from the store, which others may be able to write.
 */
function textToSign(root: string, prompt: Prompt): string {
  const { text } = reviewRequest(root, prompt.request);
  const changes = prompt.text.slice(text.length).replaceAll(/[^\P{Cc}\n]/gu, "");
  return `${changes}\n\n${text}`.trimStart();
}

function isRefusal(error: unknown, code: ErrorCode): boolean {
  return error instanceof HandfastError && error.code === code;
}
