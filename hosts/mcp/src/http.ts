// One request to a relay, which a peer may have chosen.

import dns from "node:dns/promises";
import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { urlToHttpOptions } from "node:url";

import {
  checkResolved,
  type Errand,
  type HttpRequest,
  type RelayAnswer,
  readRelayAnswer,
} from "handfast";

const MAX_ANSWER = 17 << 20;
const PATIENCE_MS = 45_000;

/** An agent whose own relay is on this machine is for development, and may dial local hosts. */
export function isLoopback(address: string): boolean {
  return ["127.0.0.1", "[::1]"].includes(new URL(address).hostname);
}

/**
 * Unless the relay `isTrusted`, its name is resolved and checked here, and what is dialled is the
 * checked address. A proxy that was given the name would resolve it again, out of our sight.
 */
export async function send(request: HttpRequest, isTrusted: boolean): Promise<RelayAnswer> {
  const name = urlToHttpOptions(new URL(request.url)).hostname ?? "";
  const signal = AbortSignal.timeout(PATIENCE_MS);
  let failure: unknown;
  for (const address of isTrusted ? [name] : await publicAddresses(name)) {
    const response = await dial(request, address, signal).catch((error: unknown) => {
      failure ??= error;
    });
    if (response) return readAnswer(response);
  }
  throw failure;
}

/** IPv4 comes first, since a broken route for IPv6 often hangs where a missing one fails at once. */
async function publicAddresses(name: string): Promise<string[]> {
  const found = await dns.lookup(name, { all: true });
  const addresses = found.sort((a, b) => a.family - b.family).map(({ address }) => address);
  checkResolved(addresses);
  return addresses;
}

/** Unlike `fetch`, `node:http` follows no redirect. TLS checks the name in the `host` header. */
async function dial(request: HttpRequest, hostname: string, signal: AbortSignal) {
  const url = new URL(request.url);
  const given = Object.fromEntries(request.headers.map(({ name, value }) => [name, value]));
  const headers = { ...given, host: url.host };
  const options = { method: request.method, hostname, headers, signal };
  const outgoing = (url.protocol === "http:" ? http : https).request(url, options);
  const [response] = (await once(outgoing.end(request.body), "response")) as [IncomingMessage];
  outgoing.on("error", (error) => response.destroy(error));
  return response;
}

async function readAnswer(response: IncomingMessage): Promise<RelayAnswer> {
  const chunks = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_ANSWER) throw new RangeError("the answer is too large");
    chunks.push(chunk);
  }
  return readRelayAnswer(response.statusCode ?? 0, Buffer.concat(chunks));
}

/**
 * Whether an errand goes to the relay that the person chose, which is trusted wherever it resolves.
 * `own` is this agent's mailbox there.
 */
export function isForOwnRelay(errand: Errand, own: string): boolean {
  if (errand.type !== "deposit") return errand.type !== "download";
  const { to } = errand.packet;
  if (to.type !== "mailbox") return (errand.codeRelay ?? null) === null;
  const mailbox = /\/m\/[\da-f]{32}$/;
  return mailbox.test(to.address) && to.address.replace(mailbox, "") === own.replace(mailbox, "");
}
