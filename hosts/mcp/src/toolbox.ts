// What all tools share: how arguments are read, and what a result holds.

import {
  type CallToolResult,
  type InputRequiredResult,
  isInputRequiredResult,
  type McpServer,
  type ServerContext,
  type ToolAnnotations,
} from "@modelcontextprotocol/server";
import { HandfastError } from "handfast";
import * as z from "zod";

import { type Requests, withoutEmpty } from "./arguments.js";
import type { Folder } from "./folder.js";
import { describe, type Host, wrongCall } from "./host.js";
import type { News } from "./news.js";
import { type Pages, sizeOf } from "./pages.js";
import { statusOf } from "./status.js";

/** In characters. Clients cut a result of 20,000 or more, or warn of it. */
export const ROOM = { whole: 19_000, outcome: 9000, trouble: 1000, error: 800 };

export const peer = z.string().describe("A contact's did:key, from the status");

const local = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: false,
  openWorldHint: false,
};

/** What a tool does to the world, for a client that decides when to ask before a call. */
export const EFFECTS = {
  reads: { ...local, readOnlyHint: true, idempotentHint: true },
  listens: { ...local, readOnlyHint: true, openWorldHint: true },
  saves: { ...local, idempotentHint: true },
  sends: { ...local, openWorldHint: true },
  mayEnd: { ...local, destructiveHint: true, openWorldHint: true },
} satisfies Record<string, ToolAnnotations>;

export interface Workplace {
  host: Host;
  pages: Pages;
  news: News;
  requests: Requests;
  /** There is none unless the person chose one. */
  folder: Folder | undefined;
}

interface Tool<Shape extends z.ZodRawShape> {
  title: string;
  description: string;
  effect: ToolAnnotations;
  input: Shape;
}

export class Toolbox {
  #lastReport: Promise<unknown> = Promise.resolve();

  constructor(
    readonly server: McpServer,
    readonly place: Workplace,
  ) {}

  /** Adds a tool whose every result, refusals too, carries the events and the status. */
  add<Shape extends z.ZodRawShape>(
    name: string,
    { title, description, effect, input }: Tool<Shape>,
    act: (input: z.output<z.ZodObject<Shape>>, context: ServerContext) => Promise<object>,
  ): void {
    const schema = z.strictObject(input);
    // The SDK's own refusal of bad arguments would carry no status, so it only lists the schema.
    const validate = (value: unknown) => ({ value });
    const inputSchema = { "~standard": { ...schema["~standard"], validate } };
    this.server.registerTool(
      name,
      { title, description, inputSchema, annotations: { title, ...effect } },
      async (given: unknown, context): Promise<CallToolResult | InputRequiredResult> => {
        const outcome = await schema
          .parseAsync(withoutEmpty(given))
          .then((parsed) => act(parsed, context))
          .catch((error: unknown) => ({ error: explain(error).slice(0, ROOM.error) }));
        this.place.requests.forget(context.mcpReq.id);
        if (isInputRequiredResult(outcome)) return outcome;
        // One at a time, so that each event is in one result.
        const report = this.#lastReport.then(() => this.#report(outcome, context.mcpReq.signal));
        this.#lastReport = report.catch(() => undefined);
        return { content: [{ type: "text", text: await report }], isError: "error" in outcome };
      },
    );
  }

  folder(): Folder {
    if (this.place.folder) return this.place.folder;
    throw wrongCall("files are off; your person can add --files FOLDER to this server's arguments");
  }

  async #report(outcome: object, signal: AbortSignal): Promise<string> {
    const { host, pages, news } = this.place;
    const home = JSON.stringify(host.session.home.name);
    const howToApprove = `Call wait. If the item is still here, ask your person to run this in a \
terminal of their own, and wait again: handfast-mcp review --home ${home}`;

    const head = await pages.fit(outcome, ROOM.outcome);
    const left = ROOM.whole - ROOM.trouble - sizeOf(head);
    // Nobody would read the events of a call that was cancelled.
    signal.throwIfAborted();
    const events = await news.take(left / 2);
    const status = await pages.fit(await statusOf(host, howToApprove), left - sizeOf(events));
    const trouble = await pages.fit({ relayTrouble: takeTrouble(host) }, ROOM.trouble);
    return JSON.stringify({ ...head, events, moreEvents: news.hasAny(), status, ...trouble });
  }
}

function takeTrouble(host: Host): unknown {
  const { trouble: warning } = host;
  host.trouble = undefined;
  if (!warning) return undefined;
  const needsRenewal =
    warning.error instanceof HandfastError && warning.error.code === "root_required";
  if (needsRenewal)
    return "This agent's certificate is due for renewal. Ask your person to check the clock, and run handfast-mcp renew.";
  return warning.trouble?.message ?? describe(warning.error).slice(0, ROOM.error);
}

function explain(error: unknown): string {
  return describe(error instanceof z.ZodError ? wrongCall(z.prettifyError(error)) : error);
}
