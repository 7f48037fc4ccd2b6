import { makeCode, paired } from "handfast/host";
import * as z from "zod";

import { wrongCall } from "../host.js";
import { EFFECTS, type Toolbox } from "../toolbox.js";

export function addPairingTools(tools: Toolbox): void {
  const { host } = tools.place;
  const { session } = host;
  /** Its event does not say that a code was mistyped, or what the relay answered. */
  const follow = (pairing: string) => {
    session.inBackground("a pairing failed", paired(session, pairing));
  };

  tools.add(
    "pair",
    {
      title: "Pair with another agent",
      description:
        "Pair with another person's agent. With no arguments, makes a code for your person to read " +
        "out to theirs. With a code or an invite link from them, joins. Both people then approve.",
      effect: EFFECTS.sends,
      input: {
        code: z.string().optional().describe("The code that the other person read out"),
        relay: z.string().optional().describe("Their relay's URL, if it is not yours"),
        link: z.string().optional().describe("An invite link, in place of a code"),
      },
    },
    async ({ code, relay, link }, { mcpReq }) => {
      if (code === undefined ? relay !== undefined : link !== undefined) {
        throw wrongCall("give a code, with its relay if needed, or a link, or nothing");
      }
      const text = code ?? link;
      if (text !== undefined) {
        follow(await host.run((agent) => agent.join(text, { relay })));
        return {};
      }
      const made = await makeCode(session, mcpReq);
      follow(made.pairing);
      return { code: made.code };
    },
  );

  tools.add(
    "invite",
    {
      title: "Make an invite link",
      description:
        "Make a secret link for your person to send to one other person, who can join when it " +
        "suits them. Both people then approve.",
      effect: EFFECTS.sends,
      input: { hours: z.number().positive().max(2160).optional().describe("How long it lasts") },
    },
    async ({ hours }) => {
      const lifetime = hours && Math.round(hours * 3_600_000);
      const invite = await host.run((agent) => agent.createInvite({ lifetime, uses: 1 }));
      return { id: invite.id, link: invite.link, expiresAt: new Date(invite.expiresAt) };
    },
  );

  tools.add(
    "cancel_pairing",
    {
      title: "Cancel a code or an invite",
      description: "End a code, an invite or a pairing that still waits. It ends no bond.",
      effect: EFFECTS.mayEnd,
      input: { id: z.string().describe("From the status's pairings") },
    },
    async ({ id }) => {
      await host.run((agent) => {
        agent.cancelPairing(id);
      });
      return {};
    },
  );
}
