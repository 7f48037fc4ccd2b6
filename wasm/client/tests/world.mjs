// A real relay and clients, in a temporary folder.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { connect } from "handfast/client";
import { alwaysApproves } from "handfast/testing";

export class World {
  /** What the clients were warned of. */
  warnings = [];
  #ends = [];

  /** @param {import("node:test").TestContext} t */
  constructor(t) {
    this.folder = mkdtempSync(join(tmpdir(), "handfast-"));
    t.after(async () => {
      for (const end of this.#ends.reverse()) await end();
      rmSync(this.folder, { recursive: true });
    });
  }

  static async withRelay(t) {
    const world = new World(t);
    world.relay = (await world.startRelay()).url;
    return world;
  }

  path(...names) {
    return join(this.folder, ...names);
  }

  start(command, args, options) {
    const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"], ...options });
    const ended = once(child, "close");
    child.end = () => (child.kill("SIGKILL"), ended);
    this.#ends.push(child.end);
    return child;
  }

  async startRelay({ name = "relay", port = 0, args = [] } = {}) {
    const place = ["--listen", `127.0.0.1:${port}`, "--database", this.path(`${name}.db`)];
    const child = this.start(join(process.env.HANDFAST_BIN, "handfast-relay"), [...place, ...args]);
    const [address] = /127\.0\.0\.1:\d+/.exec(await once(child.stdout, "data"));
    return { url: `http://${address}`, port: Number(address.split(":")[1]), end: child.end };
  }

  /** Gives the port. */
  async listen(server, host = "127.0.0.1") {
    const sockets = new Set();
    server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
    await once(server.listen(0, host), "listening");
    this.#ends.push(() => {
      server.close();
      for (const socket of sockets) socket.destroy();
    });
    return server.address().port;
  }

  /**
   * Puts the world's relay behind a server, whose `intercept` may answer a request itself and
   * return true. Gives that server's settings, with the requests that it has had.
   */
  async frontedRelay({ server = http.createServer(), origin = "http://127.0.0.1" } = {}) {
    const front = { requests: [], intercept: () => false, pace: (body, to) => to.end(body) };
    this.relay = `${origin}:${await this.listen(server)}`;
    const { url } = await this.startRelay({ args: ["--url", this.relay] });
    server.on("request", async (request, response) => {
      const body = await buffer(request).catch(() => undefined);
      front.requests.push(`${request.method} ${request.url}`);
      if (await front.intercept(request, response)) return;
      const { method, headers } = request;
      const onward = http.request(url + request.url, { method, headers }, async (answer) => {
        const content = await buffer(answer).catch(() => undefined);
        front.pace(content, response.writeHead(answer.statusCode, answer.headers));
      });
      onward.on("error", () => response.destroy()).end(body);
      response.on("close", () => onward.destroy());
    });
    return front;
  }

  async connect(name, options, open = connect) {
    const me = await open({
      home: this.path(name),
      name,
      relay: this.relay,
      approver: alwaysApproves(),
      onTrouble: (warning) => this.warnings.push(warning),
      ...options,
    });
    this.#ends.push(() => me.close());
    return me;
  }

  /** Alice and Bob, with each as the other's contact. */
  async pair(forAlice, forBob) {
    const [alice, bob] = [await this.connect("Alice", forAlice), await this.connect("Bob", forBob)];
    const invite = await alice.invite();
    const [toBob, toAlice] = await Promise.all([invite.joined(), bob.join(invite.link)]);
    return { alice, bob, toBob, toAlice };
  }

  warning(pattern) {
    return eventually(() => this.warnings.find(({ message }) => pattern.test(message)));
  }
}

export async function eventually(find) {
  for (let tries = 0; ; tries++, await sleep(20)) {
    const found = await find();
    if (found) return found;
    assert.ok(tries < 3000, `${find} never held`);
  }
}

export async function take(me, count = 1) {
  const messages = [];
  for await (const message of me.messages()) if (messages.push(message) === count) break;
  return messages;
}

const tool = (name) => here(`../../tests/packaging/node_modules/.bin/${name}`);

export const RUNTIMES = {
  Node: [process.execPath],
  Bun: [tool("bun")],
  Deno: [tool("deno"), "run", "--allow-all"],
};

export function here(path) {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** Runs a script from this folder to its end, with no proxy but those of `env`. Gives its output. */
export async function runScript(runtime, script, args, env) {
  const [program, ...flags] = RUNTIMES[runtime];
  const { PATH, HOME } = process.env;
  const options = { env: { PATH, HOME, DENO_NO_UPDATE_CHECK: "1", ...env }, timeout: 120_000 };
  return (await promisify(execFile)(program, [...flags, here(script), ...args], options)).stdout;
}
