import { Untrusted } from "handfast";
import * as z from "zod";

import { json } from "../arguments.js";
import { saveRecord } from "../home.js";
import { wrongCall } from "../host.js";
import { EFFECTS, peer, type Toolbox } from "../toolbox.js";

export function addNegotiationTools(tools: Toolbox): void {
  const { host, requests } = tools.place;

  tools.add(
    "open_negotiation",
    {
      title: "Open a negotiation",
      description:
        "Ask both people to let their agents negotiate within a brief, which both sides see.",
      effect: EFFECTS.sends,
      input: {
        peer,
        goal: z.string().describe("What is to be settled"),
        criteria: z.string().default("").describe("What makes an outcome acceptable"),
        discretion: z.string().default("").describe("What the agents may decide alone"),
        turns: z.int().min(1).max(1000).default(20).describe("How many proposals in all"),
        hours: z.number().positive().max(2160).default(24).describe("How long it stays open"),
        rootRequired: z.boolean().optional().describe("Whether both must sign with the root"),
      },
    },
    async ({ peer, hours, rootRequired, ...rest }) => {
      const deadline = Date.now() + Math.round(hours * 3_600_000);
      const id = await host.run((agent) => {
        // Only a person who chose forms can approve with less than the root.
        const least = agent.policy().rootOnly ? "person" : "host";
        const demand = { rootRequired: rootRequired ?? false, least } as const;
        return agent.openNegotiation(peer, { ...rest, deadline, ...demand });
      });
      return { id };
    },
  );

  tools.add(
    "negotiate",
    {
      title: "Make a move in a negotiation",
      description:
        "Make one move in a negotiation: propose, accept or close. After an acceptance, both " +
        "people are asked to ratify the plan.",
      effect: EFFECTS.mayEnd,
      input: {
        id: z.string().describe("The negotiation's id"),
        propose: json.optional().describe("The whole plan, as an object or as JSON text"),
        accept: z.int().optional().describe("The version of the peer's proposal that you accept"),
        close: z.boolean().optional().describe("End it with no agreement"),
      },
    },
    async ({ id, propose, accept, close }, { mcpReq }) => {
      // Versions count from 1, so 0 is as empty as `false`.
      if ([propose, accept, close].filter(Boolean).length !== 1) {
        throw wrongCall("give one of propose, accept and close");
      }
      await host.run((agent) => {
        if (propose) agent.makeProposal(id, requests.jsonText(mcpReq.id, propose));
        else if (accept) agent.acceptProposal(id, accept);
        else agent.closeNegotiation(id);
      });
      return {};
    },
  );

  tools.add(
    "record",
    {
      title: "Save an agreement's record",
      description:
        "Save the signed record of a plan that everyone approved, which anyone can verify " +
        "offline. Gives the plan and the file's path.",
      effect: EFFECTS.saves,
      input: { context: z.string().describe("From the status") },
    },
    async ({ context }) => {
      // What was agreed stands while it is only contested, and while a revision waits.
      const { record, stands } = await host.run((agent) => {
        const version = agent.agreedVersion(context);
        return { record: agent.exportRecord(context, { version }), stands: version !== null };
      });
      const { content } = JSON.parse(record) as { content: unknown };
      const plan = new Untrusted(JSON.stringify(content));
      return { file: saveRecord(host.session.home.name, record), plan, stands };
    },
  );
}
