// Requests to relays, which a peer may have chosen.
//
// `node:http` follows no redirect and keeps no cookie. Unlike undici, it is also there in Bun, in
// Deno, under jsdom and in a server that is bundled as an ES module.

import dns from "node:dns/promises";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";

import { checkResolved } from "handfast";

import { collect } from "../bytes.js";
import type { Http, Request, Response } from "../platform.js";
import { trustedAuthorities } from "./authorities.js";
import { hostOf, proxyFor, TunnelAgent } from "./proxy.js";

const POOL = { keepAlive: true, noDelay: true };

export class NodeHttp implements Http {
  /** By the proxy that they go through, or else by scheme. */
  readonly #pools = new Map<string, http.Agent>();
  /** The address at which each name last answered. */
  readonly #answered = new Map<string, string>();

  /**
   * For `mustBePublic` the name is resolved and checked here, and what is dialled, or asked of a
   * proxy, is the checked address. So only a connection to that address can be reused.
   */
  async send(request: Request, signal: AbortSignal): Promise<Response> {
    const url = new URL(request.http.url);
    const name = hostOf(url);
    let failure: unknown;
    for (const address of request.mustBePublic ? await this.#publicAddresses(name) : [name]) {
      const response = await this.#dial(request, url, address, signal).catch((error: unknown) => {
        failure ??= error;
      });
      if (!response) continue;
      if (request.mustBePublic) this.#answered.set(name, address);
      const { "retry-after": retryAfter = null, date = null } = response.headers;
      const body = await collect(response, request.maxResponse);
      return { status: response.statusCode ?? 0, body, retryAfter, date };
    }
    throw failure;
  }

  close(): void {
    for (const pool of this.#pools.values()) pool.destroy();
  }

  /** IPv4 comes first, since a broken route for IPv6 often hangs where a missing one fails at once. */
  async #publicAddresses(name: string): Promise<string[]> {
    const found = await dns.lookup(name, { all: true });
    checkResolved(found.map(({ address }) => address));
    const rank = (it: (typeof found)[0]) =>
      it.address === this.#answered.get(name) ? 0 : it.family;
    return found.sort((a, b) => rank(a) - rank(b)).map(({ address }) => address);
  }

  /** TLS checks the name in the `host` header. */
  #dial(request: Request, url: URL, hostname: string, signal: AbortSignal) {
    const { method, headers, body } = request.http;
    const given = Object.fromEntries(headers.map(({ name, value }) => [name, value]));
    return new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = (url.protocol === "http:" ? http : https).request({
        method,
        hostname,
        port: url.port,
        path: url.pathname + url.search,
        headers: { ...given, host: url.host, "content-length": body.length },
        agent: this.#pool(url),
        // A socket's own timeout starts again whenever a byte moves.
        timeout: request.stall,
        signal,
      });
      let incoming: IncomingMessage | undefined;
      outgoing.on("response", (response) => {
        resolve((incoming = response));
      });
      outgoing.on("timeout", () => {
        (incoming ?? outgoing).destroy(new Error("the connection stalled"));
      });
      outgoing.on("error", (error: NodeJS.ErrnoException) => {
        // The far end may close an idle connection just as it is taken up again.
        const wasStale = outgoing.reusedSocket && error.code === "ECONNRESET";
        if (incoming) incoming.destroy(error);
        else if (wasStale) resolve(this.#dial(request, url, hostname, signal));
        else reject(error);
      });
      outgoing.end(body);
    });
  }

  #pool(url: URL): http.Agent {
    const proxy = proxyFor(url);
    const key = proxy?.href ?? url.protocol;
    const pool = this.#pools.get(key) ?? newPool(url, proxy);
    this.#pools.set(key, pool);
    return pool;
  }
}

function newPool(url: URL, proxy: URL | undefined): http.Agent {
  if (url.protocol === "http:") return new http.Agent(POOL);
  const options = { ...POOL, ca: trustedAuthorities() };
  return proxy ? new TunnelAgent(proxy, options) : new https.Agent(options);
}
