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

import type { Host } from "./host.js";
import { sizeOf } from "./pages.js";

const FORM = "approval";
const requestedSchema = {
  type: "object" as const,
  properties: {
    approve: { type: "boolean" as const, description: "I have read this, and I approve it" },
    refuse: { type: "boolean" as const, description: "I have read this, and I refuse it for good" },
  },
  required: ["approve"],
};
/** Where a form is a result, it has a result's limit. A person must never see only part of one. */
const LONGEST_AS_RESULT = 18_000;

interface Answer {
  action: string;
  content?: Record<string, unknown> | undefined;
}

export class Forms {
  readonly #host: Host;
  /** Whether the client speaks 2026-07-28 or later. */
  readonly #isModern: boolean;
  /** The form that was the last call's result, and the secret that its answer must bring. */
  #open: { item: string; requestState: string } | undefined;
  /** Items that are left to the terminal: the person put them aside, or they need the root. */
  readonly #passed = new Set<string>();

  constructor(host: Host, isModern: boolean) {
    [this.#host, this.#isModern] = [host, isModern];
  }

  /** Shows the next item that waits, if there is one, and takes the form back after `patience`. */
  async showNext(
    { mcpReq }: ServerContext,
    patience: number,
  ): Promise<InputRequiredResult | { person: string } | undefined> {
    for (const { item } of await this.#host.run((agent) => agent.pendingItems())) {
      if (this.#passed.has(item)) continue;
      const { text: message, code } = await this.#host.prompt(item);
      if (code === null || (this.#isModern && sizeOf(message) > LONGEST_AS_RESULT)) {
        this.#passed.add(item);
        continue;
      }
      if (this.#isModern) {
        const { requestState } = (this.#open = { item, requestState: randomUUID() });
        const form = inputRequired.elicit({ message, requestedSchema });
        return inputRequired({ inputRequests: { [FORM]: form }, requestState });
      }
      const ending = AbortSignal.any([mcpReq.signal, AbortSignal.timeout(patience)]);
      const form = {
        method: "elicitation/create",
        params: { mode: "form", message, requestedSchema },
      } as const;
      const answer = await mcpReq
        .send(form, { signal: ending, timeout: 2 * patience })
        .catch(() => (ending.aborted ? undefined : { action: "cancel" }));
      return { person: answer ? await this.#carryOut(item, answer) : "has not answered yet" };
    }
    return undefined;
  }

  /** Carries out the answer that came with a call, if it is to the open form, which any call ends. */
  async settle({ mcpReq }: ServerContext): Promise<{ person: string } | undefined> {
    const [open, response] = [this.#open, inputResponse(mcpReq.inputResponses, FORM)];
    this.#open = undefined;
    if (!open || open.requestState !== mcpReq.requestState() || response.kind !== "elicit") return;
    return { person: await this.#carryOut(open.item, response) };
  }

  async #carryOut(item: string, answer: Answer): Promise<string> {
    // A client with nobody to ask declines or cancels by itself, so only a ticked box is an answer.
    const content = answer.action === "accept" ? answer.content : undefined;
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
    await this.#host.approveByCode(item);
    return "approved";
  }
}
