import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import dns from "node:dns/promises";
import { once } from "node:events";
import { createServer } from "node:http";
import https from "node:https";
import { test } from "node:test";
import { promisify } from "node:util";

import { isForOwnRelay, send } from "../dist/http.js";

/** A relay that misbehaves, and the paths that it was asked for. */
async function relay(t, respond) {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    respond(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const request = (host) => {
    const url = `http://${host}:${server.address().port}/first`;
    return { method: "POST", url, headers: [], body: new Uint8Array(1) };
  };
  return { paths, request };
}

test("a redirect is not followed", async (t) => {
  const { paths, request } = await relay(t, (it) => it.writeHead(307, { location: "/next" }).end());
  await assert.rejects(send(request("127.0.0.1"), true), { code: "relay_failed" });
  assert.deepEqual(paths, ["/first"]);
});

test("an answer without end is cut off", async (t) => {
  const { request } = await relay(t, (response) => {
    const more = () => response.write(Buffer.alloc(1 << 20));
    response.on("drain", more);
    more();
  });
  await assert.rejects(send(request("127.0.0.1"), true), /too large/);
});

test("an answer that breaks off is an error", async (t) => {
  const { request } = await relay(t, (it) => it.write("x", () => it.socket.resetAndDestroy()));
  await assert.rejects(send(request("127.0.0.1"), true), { code: "ECONNRESET" });
});

test("a name that resolves to this machine is not dialled", async (t) => {
  const { paths, request } = await relay(t, (response) => response.end());
  await assert.rejects(send(request("localhost"), false), { code: "address_not_public" });
  assert.deepEqual(paths, []);
});

const PEERS = {
  method: "POST",
  url: "https://peer.example/",
  headers: [],
  body: new Uint8Array(1),
};

/** Stands where Node puts its proxy, and like it resolves no name. It opens no socket. */
function proxy(t, addresses) {
  const found = addresses.map((address) => ({ address, family: address.includes(":") ? 6 : 4 }));
  t.mock.method(dns, "lookup", async () => found);
  const asked = [];
  t.mock.method(https.globalAgent, "createConnection", ({ host, servername }, done) => {
    asked.push(`${servername} at ${host}`);
    done(Object.assign(new Error("no route"), { code: "ENETUNREACH" }));
  });
  return asked;
}

test("a proxy is not asked for a name that has any private address", async (t) => {
  const asked = proxy(t, ["1.2.3.4", "10.0.0.1"]);
  await assert.rejects(send(PEERS, false), { code: "address_not_public" });
  assert.deepEqual(asked, []);
});

test("a proxy is given each checked address, and a name only if it is trusted", async (t) => {
  const asked = proxy(t, ["2600::1", "1.2.3.4"]);
  for (const isTrusted of [false, true]) {
    await assert.rejects(send(PEERS, isTrusted), { code: "ENETUNREACH" });
  }
  const hosts = ["1.2.3.4", "2600::1", "peer.example"];
  const expected = hosts.map((host) => `peer.example at ${host}`);
  assert.deepEqual(asked, expected);
});

const skip =
  !process.allowedNodeEnvironmentFlags.has("--use-env-proxy") && "this Node has no proxy";
test("under NODE_USE_ENV_PROXY the check holds, and the proxy is used", { skip }, async (t) => {
  const asked = [];
  const server = createServer().on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const { port } = server.address();
  const script = `
    import { send } from ${JSON.stringify(import.meta.resolve("../dist/http.js"))};
    const request = { method: "GET", url: "https://localhost:${port}/", headers: [] };
    for (const isTrusted of [false, true]) await send(request, isTrusted).catch((it) => console.log(it.code));`;
  const env = { NODE_USE_ENV_PROXY: "1", HTTPS_PROXY: `http://127.0.0.1:${port}` };
  const args = ["--input-type=module", "--eval", script];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  assert.equal(stdout, "address_not_public\nERR_PROXY_TUNNEL\n");
  assert.deepEqual(asked, [`localhost:${port}`]);
});

test("only the person's own relay, and a mailbox there, is trusted", () => {
  const [relay, box] = ["https://relay.example/a", `/m/${"0".repeat(32)}`];
  const trusts = (errand) => isForOwnRelay(errand, `${relay}/m/${"f".repeat(32)}`);
  const to = (address) => ({ type: "deposit", packet: { to: { type: "mailbox", address } } });
  const code = (codeRelay) => ({
    type: "deposit",
    packet: { to: { type: "code_maker" } },
    codeRelay,
  });
  for (const errand of [{ type: "poll" }, to(relay + box), code(null)]) assert.ok(trusts(errand));
  const others = [relay, `${relay}/admin${box}`, `${relay}${box}/x`, `https://relay.example${box}`];
  for (const errand of [...others.map(to), code("https://peer.example"), { type: "download" }]) {
    assert.ok(!trusts(errand), JSON.stringify(errand));
  }
});
