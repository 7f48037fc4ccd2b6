// Reaching a contact's service through a `fetch` function.

import { HandfastError, type RootId, type SharedService } from "handfast";

import { Exchange, fromHeaders, toHeaders } from "./exchange.js";
import type { Cancellable, Loop } from "./loop.js";

/** What a contact's service is called through its `fetch` function, which reaches nothing else. */
export const SERVICE_URL = "http://handfast.invalid";

const MAX_REDIRECTS = 20;

export interface ReachOptions {
  /** How many milliseconds their agent may be silent before a request fails. By default, 30,000. */
  timeout?: number | undefined;
}

type Body = Blob | Uint8Array | ReadableStream<Uint8Array> | null;

export async function listServices(
  loop: Loop,
  peer: RootId,
  { signal, timeout }: ReachOptions & Cancellable,
): Promise<SharedService[]> {
  const ask = new Exchange(
    loop,
    loop.read((_, it) => it.askForServices(peer, { timeout })),
    signal,
  );
  try {
    return await ask.until((driver, ticket) => driver.takeServices(ticket));
  } finally {
    ask.close();
  }
}

export function fetcher(
  loop: Loop,
  peer: RootId,
  service: string,
  { timeout }: ReachOptions,
): typeof fetch {
  async function call(
    request: Request,
    method: string,
    url: string,
    body: Body,
  ): Promise<Response> {
    // Not every runtime can decode every encoding, so none is asked for.
    const headers = fromHeaders(request.headers).filter(
      ({ name }) => name !== "content-length" && name !== "accept-encoding",
    );
    const size = body instanceof Blob ? body.size : body instanceof Uint8Array && body.length;
    const length = size === false ? request.headers.get("content-length") : String(size);
    if (length) headers.push({ name: "content-length", value: length });
    const head = { method, url, headers, hasBody: body !== null };
    const ticket = loop.read((_, it) =>
      it.startRequest(peer, service, SERVICE_URL, head, { timeout }),
    );
    const exchange = new Exchange(loop, ticket, request.signal);
    exchange.send(body instanceof Blob ? body.stream() : body).catch((error: unknown) => {
      // Whoever reads the response hears why the exchange is over.
      if (!(error instanceof HandfastError)) exchange.close(error);
    });
    // The request is kept until then, since its signal stops following the caller's without it.
    const close = (reason?: unknown) => {
      exchange.close(reason ?? request.signal.reason);
    };
    try {
      const head = await exchange.until((driver, it) => driver.takeResponse(it));
      const [status, headers] = [head.status, toHeaders(head.headers)];
      const isEmpty = method === "HEAD" || [204, 205, 304].includes(status);
      const content = exchange.incoming(close);
      if (isEmpty) content.pipeTo(new WritableStream()).catch(close);
      const response = new Response(isEmpty ? null : decoded(content, headers), {
        status,
        headers,
      });
      return Object.defineProperty(response, "url", { value: url });
    } catch (error) {
      close(error);
      throw error;
    }
  }

  return async (input, init) => {
    const request = new Request(
      input instanceof Request ? input : new URL(input, SERVICE_URL),
      init,
    );
    let [{ method, url }, body] = [request, await bodyOf(request, init)];
    for (let redirects = 0; ; redirects++) {
      const response = await call(request, method, url, body);
      const { status, headers } = Object.defineProperty(response, "redirected", {
        value: redirects > 0,
      });
      const location = [301, 302, 303, 307, 308].includes(status) && headers.get("location");
      if (!location || request.redirect === "manual") return response;
      const next = new URL(location, url);
      const becomesGet = status === 303 ? method !== "HEAD" : status < 303 && method === "POST";
      const isSpent = !becomesGet && body instanceof ReadableStream;
      const isRefused = request.redirect === "error" || redirects === MAX_REDIRECTS;
      if (!isRefused && (next.origin !== SERVICE_URL || isSpent)) return response;
      await response.body?.cancel();
      if (isRefused) throw new TypeError("the service redirected more often than is allowed");
      if (becomesGet) [method, body] = ["GET", null];
      url = next.href;
    }
  };
}

/** Some services compress unasked, and `fetch` gives a body decoded. */
function decoded(body: ReadableStream<Uint8Array>, headers: Headers): ReadableStream<Uint8Array> {
  const encoding = headers.get("content-encoding")?.toLowerCase();
  if (encoding !== "gzip" && encoding !== "deflate") return body;
  return (body as ReadableStream<BufferSource>).pipeThrough(new DecompressionStream(encoding));
}

/** Whole, where the caller gave it whole, since some services need to be told its length. */
async function bodyOf(request: Request, init: RequestInit | undefined): Promise<Body> {
  if (request.method === "GET" || request.method === "HEAD") return null;
  const given = init?.body;
  if (given instanceof Blob) return given;
  const mayBeStream =
    given == null || given instanceof ReadableStream || Symbol.asyncIterator in Object(given);
  // In Firefox a request has no stream.
  if (mayBeStream && "body" in Request.prototype) return request.body;
  return new Uint8Array(await request.arrayBuffer());
}
