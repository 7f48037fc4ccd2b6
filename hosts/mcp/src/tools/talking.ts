import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Agent } from "handfast";
import * as z from "zod";

import type { Forms } from "../forms.js";
import { EFFECTS, peer, ROOM, type Toolbox } from "../toolbox.js";

export function addTalkingTools(tools: Toolbox, forms: Forms | undefined): void {
  const { host, news, pages } = tools.place;

  tools.add(
    "send",
    {
      title: "Send a message",
      description: "Send a contact's agent a sealed message. It binds nobody.",
      effect: EFFECTS.sends,
      input: { peer, text: z.string() },
    },
    // A full outbox is refused, since a call cannot wait for a contact who is away.
    async ({ peer, text }) => ({
      id: await host.run((agent) => agent.send(peer, Buffer.from(text))),
    }),
  );

  tools.add(
    "read",
    {
      title: "Read more of a long text",
      description: "Give the next page of something that a result left out. Pass its `more`.",
      effect: EFFECTS.reads,
      input: { id: z.string(), offset: z.int().min(0).default(0) },
    },
    ({ id, offset }) => pages.read(id, offset, ROOM.outcome - 200),
  );

  tools.add(
    "wait",
    {
      title: "Wait for news",
      description:
        "Block until something happens. It also puts anything that needs approval to your person. " +
        "With 0 seconds it only gives the status.",
      effect: EFFECTS.listens,
      input: { seconds: z.number().min(0).max(600).default(50) },
    },
    async ({ seconds }, context) => {
      const patience = Math.round(seconds * 1000);
      const waiting = (agent: Agent) => String(agent.pendingItems().map(({ item }) => item));
      const before = await host.run(waiting);
      // A question that comes later ends this call, so that its form gets the whole of the next.
      const mayAsk = patience > 0 && canShowForms(tools.server, context);
      const asked =
        (await forms?.settle(context)) ??
        (mayAsk ? await forms?.showNext(context, patience) : undefined);
      if (asked) return asked;

      const signal = AbortSignal.any([context.mcpReq.signal, AbortSignal.timeout(patience)]);
      const hasNews = (agent: Agent) => news.hasAny() || host.trouble || waiting(agent) !== before;
      await host.session.loop.until(hasNews, { signal }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      return {};
    },
  );
}

function canShowForms(server: McpServer, { mcpReq }: ServerContext): boolean {
  const envelope = mcpReq.envelope as Record<string, ClientCapabilities | undefined> | undefined;
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Clients of 2025 say it only there.
  const client = envelope?.[CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities();
  return (
    client?.elicitation !== undefined && (!!client.elicitation.form || !client.elicitation.url)
  );
}
