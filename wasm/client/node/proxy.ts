// `HTTPS_PROXY` and `NO_PROXY`, which Node 20 does not read.
//
// The library https-proxy-agent is only an ES module, which Node 20 and Jest cannot `require`.

import http from "node:http";
import https from "node:https";
import { BlockList, isIP } from "node:net";
import { unescape } from "node:querystring";
import type { Duplex } from "node:stream";
import tls from "node:tls";

/** Plain HTTP is for a relay on this machine, and is never proxied. */
export function proxyFor(url: URL): URL | undefined {
  const proxy = setting("https_proxy");
  const exceptions = setting("no_proxy")
    .toLowerCase()
    .split(/[\s,]+/);
  if (url.protocol !== "https:" || !proxy) return undefined;
  if (exceptions.some((exception) => covers(exception, url))) return undefined;
  const full = proxy.includes("://") ? proxy : `http://${proxy}`;
  // The setting may hold a password, so no error quotes it.
  if (/^https?:/i.test(full) && URL.canParse(full)) return new URL(full);
  throw new Error("HTTPS_PROXY must be an http or https URL");
}

export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[(.*)]$/, "$1");
}

/** Runs TLS inside tunnels that a proxy opens with CONNECT. */
export class TunnelAgent extends https.Agent {
  readonly #proxy: URL;
  readonly #opening = new Set<http.ClientRequest>();

  constructor(proxy: URL, options: https.AgentOptions) {
    super(options);
    this.#proxy = proxy;
  }

  override createConnection(
    options: https.RequestOptions,
    done?: (error: Error | null, socket: Duplex) => void,
  ): undefined {
    const [proxy, host] = [this.#proxy, options.host ?? ""];
    const path = `${isIP(host) === 6 ? `[${host}]` : host}:${String(options.port)}`;
    const login = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString("base64");
    const request = (proxy.protocol === "http:" ? http : https).request({
      method: "CONNECT",
      hostname: hostOf(proxy),
      port: proxy.port,
      servername: isIP(hostOf(proxy)) ? "" : hostOf(proxy),
      path,
      headers: { host: path, ...(proxy.username && { "proxy-authorization": `Basic ${login}` }) },
      ca: options.ca,
      timeout: options.timeout,
      agent: false,
    });
    const fail = (reason: string) => {
      done?.(new Error(`the proxy at ${proxy.host} ${reason}`), undefined as never);
    };
    this.#opening.add(request);
    request.on("close", () => this.#opening.delete(request));
    request.on("timeout", () => request.destroy(new Error("it stalled")));
    request.on("error", (error) => {
      fail(`failed: ${error.message}`);
    });
    request.on("connect", ({ statusCode = 0 }, socket) => {
      socket.setTimeout(0).setNoDelay();
      if (Math.trunc(statusCode / 100) === 2) {
        done?.(null, tls.connect({ host, socket, servername: options.servername, ca: options.ca }));
      } else {
        socket.destroy();
        fail(`answered with status ${String(statusCode)}`);
      }
    });
    request.end();
  }

  override destroy(): void {
    for (const request of this.#opening) request.destroy();
    super.destroy();
  }
}

function setting(name: string): string {
  return [process.env[name], process.env[name.toUpperCase()]].find(Boolean)?.trim() ?? "";
}

/** An exception is `*`, a name with all names under it, an address or a range, perhaps with a port. */
function covers(exception: string, url: URL): boolean {
  const host = hostOf(url);
  const [, network = "", bits] = /^(.*)\/(\d+)$/.exec(exception) ?? [];
  if (isIP(network) !== 0 && Number(bits) <= (isIP(network) === 4 ? 32 : 128)) {
    const [range, family] = [new BlockList(), isIP(network) === 4 ? "ipv4" : "ipv6"] as const;
    range.addSubnet(network, Number(bits), family);
    return isIP(host) === isIP(network) && range.check(host, family);
  }
  const name = exception.replace(/^\*?\./, "");
  const forms = [host, url.hostname, `${url.hostname}:${url.port || "443"}`];
  return name === "*" || (name !== "" && forms.some((form) => `.${form}`.endsWith(`.${name}`)));
}
