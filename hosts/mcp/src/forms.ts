// Approval in a form that the MCP client shows the person (elicitation).
//
// A form travels through the client, and since protocol 2026-07-28 as the answer to a tool call.
// So it holds no approval code: this process gives the code to the gate once the person says yes.

import { randomUUID } from "node:crypto";

import {
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";
import * as z from "zod";

import type { Host } from "./host.js";

const FORM = "approval";
const ANSWER = z.object({
  approve: z.boolean().describe("I have read this, and I approve it"),
  refuse: z.boolean().optional().describe("I have read this, and I refuse it for good"),
});

export class Forms {
  readonly #host: Host;
  /** The secret that each open form's answer must bring, by item. */
  readonly #open = new Map<string, string>();
  /** Items that are left to the terminal: the person put them aside, or they need the root. */
  readonly #passed = new Set<string>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** A form for the next item that waits, if there is one. */
  async next(): Promise<InputRequiredResult | undefined> {
    for (const { item } of await this.#host.read((agent) => agent.pendingItems())) {
      if (this.#passed.has(item)) continue;
      const { text, code } = await this.#host.prompt(item);
      if (code === null) {
        this.#passed.add(item);
        continue;
      }
      const requestState = randomUUID();
      this.#open.set(item, requestState);
      const form = inputRequired.elicit({ message: text, requestedSchema: ANSWER });
      return inputRequired({ inputRequests: { [FORM]: form }, requestState });
    }
    return undefined;
  }

  /** Carries out the answer that came with a call, if it is to an open form, and says what it was. */
  async settle({ mcpReq }: ServerContext): Promise<string | undefined> {
    const [item] = [...this.#open].find(([, state]) => state === mcpReq.requestState()) ?? [];
    const response = inputResponse(mcpReq.inputResponses, FORM);
    if (item === undefined || response.kind !== "elicit") return undefined;
    this.#open.delete(item);

    // A client with nobody to ask declines or cancels by itself, so only a ticked box is an answer.
    const content = response.action === "accept" ? response.content : undefined;
    const [approves, refuses] = [content?.approve === true, content?.refuse === true];
    if (approves === refuses) {
      this.#passed.add(item);
      return "undecided";
    }
    if (refuses) {
      await this.#host.run((agent) => {
        agent.decline(item);
      });
      return "declined";
    }
    const { code } = await this.#host.prompt(item);
    await this.#host.run((agent) => {
      agent.approve(item, { type: "code", code: code ?? "" });
    });
    return "approved";
  }
}
