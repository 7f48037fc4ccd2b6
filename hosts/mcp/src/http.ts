// One request to a relay, which a peer may have chosen.

import { lookup, type LookupAddress } from "node:dns";
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import type { LookupFunction } from "node:net";

import { checkResolved, type HttpRequest, type RelayAnswer, readRelayAnswer } from "handfast";

const MAX_ANSWER = 17 << 20;
const PATIENCE_MS = 45_000;

/** An agent whose own relay is on this machine is for development, and may dial local hosts. */
export function isLoopback(address: string): boolean {
  return ["127.0.0.1", "[::1]"].includes(new URL(address).hostname);
}

/** Unlike `fetch`, `node:http` follows no redirect and lets us check the address that it dials. */
export async function send(request: HttpRequest, allowLocal: boolean): Promise<RelayAnswer> {
  const { url, method, body } = request;
  const headers = Object.fromEntries(request.headers.map(({ name, value }) => [name, value]));
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const options = { method, headers, signal, lookup: allowLocal ? lookup : publicLookup };
  const outgoing = (url.startsWith("http:") ? http : https).request(url, options).end(body);
  const [response] = (await once(outgoing, "response")) as [IncomingMessage];
  outgoing.on("error", (error) => response.destroy(error));

  const chunks = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_ANSWER) throw new RangeError("the answer is too large");
    chunks.push(chunk);
  }
  return readRelayAnswer(response.statusCode ?? 0, Buffer.concat(chunks));
}

const publicLookup: LookupFunction = (host, options, done) => {
  lookup(host, options, (error, found: string | LookupAddress[], family) => {
    try {
      if (error) throw error;
      checkResolved(typeof found === "string" ? [found] : found.map(({ address }) => address));
    } catch (refusal) {
      done(refusal as Error, []);
      return;
    }
    done(null, found, family);
  });
};
