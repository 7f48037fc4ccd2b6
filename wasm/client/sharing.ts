// Serving a `fetch` handler to a contact.

import type { HttpHeader, RootId, ServedRequest } from "handfast";

import { mustBe } from "../js/error.js";
import { Exchange, fromHeaders, toHeaders } from "./exchange.js";
import type { Cancellable } from "./loop.js";
import type { Session } from "./session.js";
import { describeFailure } from "./warnings.js";

/** The request's `handfast-caller` header is the contact's identity, and its signal their hanging up. */
export type FetchHandler = (request: Request) => Response | Promise<Response>;

export interface ShareLimits {
  /** The methods that they may use. By default, all. */
  methods?: string[] | undefined;
  /** The paths that they may request, each with all that lies under it. By default, all. */
  paths?: string[] | undefined;
}

export async function share(
  session: Session,
  peer: RootId,
  service: string,
  handler: FetchHandler,
  { signal, ...limits }: ShareLimits & Cancellable,
): Promise<void> {
  if (typeof handler !== "function")
    throw mustBe("handler", "a function from a Request to a Response");
  const { loop, person } = session;
  await person.ask((agent) => agent.share(peer, service, limits), { signal });
  const ticket = loop.read((_, driver) => driver.serve(peer, service));
  loop.wake();
  const takeRequests = async () => {
    for (;;)
      void answer(session, handler, await loop.until((_, driver) => driver.nextRequest(ticket)));
  };
  // It ends with the client, or at a later `share` of the same name.
  takeRequests().catch(() => undefined);
}

async function answer(session: Session, handler: FetchHandler, served: ServedRequest) {
  const [exchange, broken] = [new Exchange(session.loop, served.ticket), new AbortController()];
  exchange
    .until((driver, ticket) => driver.bodyRoom(ticket) < 0)
    .catch((error: unknown) => {
      if (!exchange.signal.aborted) broken.abort(error);
      exchange.close(error);
    });
  const report = (error: unknown) => {
    const isCut = broken.signal.aborted || (error as { code?: unknown } | null)?.code === "closed";
    if (!isCut) session.warn(describeFailure("a shared handler has failed", error));
    return new Response(null, { status: 500 });
  };
  try {
    const response = await requestOf(exchange, served, broken.signal).then(handler).catch(report);
    if (!exchange.signal.aborted) {
      exchange.tell((driver, ticket) => {
        driver.answerRequest(ticket, { status: response.status, headers: headersOf(response) });
      });
    }
    await exchange.send(response.body);
  } catch (error) {
    report(error);
    broken.abort(error);
  }
  exchange.close();
}

/** A response that was fetched has been decoded, though its headers still say otherwise. */
function headersOf({ url, headers }: Response): HttpHeader[] {
  const stale =
    url && headers.has("content-encoding") ? ["content-encoding", "content-length"] : [];
  return fromHeaders(headers).filter(({ name }) => !stale.includes(name));
}

async function requestOf(exchange: Exchange, { request }: ServedRequest, signal: AbortSignal) {
  const { method, url, hasBody } = request;
  const headers = toHeaders([{ name: "host", value: new URL(url).host }, ...request.headers]);
  const stream = hasBody && method !== "GET" && method !== "HEAD" ? exchange.incoming() : null;
  // In Firefox a request's body cannot be a stream.
  const body =
    stream && !("body" in Request.prototype) ? await new Response(stream).blob() : stream;
  return new Request(url, { method, headers, body, signal, duplex: "half" } as RequestInit);
}
