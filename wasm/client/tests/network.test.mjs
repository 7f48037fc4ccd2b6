// Proxies, private authorities, slow links and servers that misbehave, all on loopback.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import dns from "node:dns/promises";
import * as fs from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { openSession } from "handfast/host";
import { FileStore } from "handfast/stores/file";
import { alwaysApproves } from "handfast/testing";

import { eventually, RUNTIMES, runScript, take, World } from "./world.mjs";

/** Sends one request as the client would. */
async function sender(t, world) {
  const options = { home: world.path("A"), name: "A", relay: world.relay };
  const session = await openSession({ ...options, approver: alwaysApproves(), onTrouble() {} });
  t.after(() => session.loop.stop());
  return (url, { body = new Uint8Array(1), ...limits } = {}) => {
    const request = {
      http: { method: "POST", url, headers: [], body },
      stall: 30_000,
      maxResponse: 1000,
    };
    return session.loop.http.send({ ...request, ...limits }, new AbortController().signal);
  };
}

/** Tunnels only to `port` on this machine. Gives its URL, and what it was asked for. */
async function proxy(world, port) {
  const asked = [];
  const server = http.createServer().on("connect", ({ url, headers }, socket) => {
    asked.push(url);
    const login = Buffer.from(headers["proxy-authorization"]?.slice(6) ?? "", "base64").toString();
    if (login !== "me:p@ss" || url !== `localhost:${port}`)
      return socket.end("HTTP/1.1 403 No\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(net.connect(port, "127.0.0.1").on("error", () => socket.destroy())).pipe(socket);
  });
  return { asked, url: `http://me:p%40ss@127.0.0.1:${await world.listen(server)}` };
}

for (const runtime of Object.keys(RUNTIMES)) {
  test(`${runtime} reaches a relay on a private name through HTTPS_PROXY, by SSL_CERT_FILE`, async (t) => {
    const world = new World(t);
    const [key, cert] = [world.path("key.pem"), world.path("cert.pem")];
    const make = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost";
    const extensions = ["subjectAltName=DNS:localhost", "basicConstraints=CA:FALSE"];
    const args = [...make.split(" "), ...extensions.flatMap((it) => ["-addext", it])];
    execFileSync("openssl", [...args, "-keyout", key, "-out", cert], { stdio: "ignore" });
    const server = https.createServer({ key: fs.readFileSync(key), cert: fs.readFileSync(cert) });
    await world.frontedRelay({ server, origin: "https://localhost" });
    const { asked, url } = await proxy(world, server.address().port);
    const run = (home, env) =>
      runScript(runtime, "code-main.mjs", [world.relay, world.path(home)], env);

    const trusting = { SSL_CERT_FILE: cert, HTTPS_PROXY: url };
    assert.match(await run("direct", { ...trusting, no_proxy: "a.test, LOCALHOST" }), /^\d+-/);
    assert.deepEqual(asked, []);
    assert.match(await run("proxied", { ...trusting, NO_PROXY: "host,10.0.0.0/8" }), /^\d+-/);
    assert.ok(asked.length > 0);
    const [untrusted, refused] = await Promise.all([
      run("untrusted", { HTTPS_PROXY: url }),
      run("refused", { ...trusting, HTTPS_PROXY: url.replace("%40", "") }),
    ]);
    assert.match(untrusted, /relay_unreachable.*(certificate|UnknownIssuer)/i);
    assert.match(refused, /the proxy at 127\S+ answered with status 403/);
    assert.ok(!fs.existsSync(world.path("refused/store")));
  });
}

test("a peer's relay is checked, and a proxy is given only the checked addresses", async (t) => {
  const world = await World.withRelay(t);
  const [send, { asked, url }] = [await sender(t, world), await proxy(world)];
  const local = world.relay.replace("127.0.0.1", "localhost");
  assert.ok((await send(local)).status >= 400);
  await assert.rejects(send(local, { mustBePublic: true }), { code: "address_not_public" });

  // Whatever goes wrong below, no socket is opened but to the proxy, which refuses.
  t.mock.method(https.Agent.prototype, "createConnection", () => assert.fail("dialled directly"));
  const { env } = process;
  process.env = { HTTPS_PROXY: url };
  t.after(() => (process.env = env));
  const toPeerAt = (...addresses) => {
    const found = addresses.map((address) => ({ address, family: net.isIP(address) }));
    t.mock.method(dns, "lookup", async () => found);
    return send("https://peer.invalid/", { mustBePublic: true });
  };
  for (const hidden of ["10.0.0.1", "64:ff9b::a00:1"]) {
    await assert.rejects(toPeerAt("1.2.3.4", hidden), { code: "address_not_public" });
  }
  assert.deepEqual(asked, []);
  await assert.rejects(toPeerAt("64:ff9b::102:304", "1.2.3.4"), /status 403/);
  assert.deepEqual(asked, ["1.2.3.4:443", "[64:ff9b::102:304]:443"]);
});

test("a request fails on a stall, a break or excess, and never for being slow", async (t) => {
  const world = await World.withRelay(t);
  const answers = {
    "/redirect": (it) => it.writeHead(307, { location: "/next" }).end(),
    "/endless": (it) => it.write(Buffer.alloc(2000)),
    "/broken": (it) => it.write("x", () => it.socket.resetAndDestroy()),
    "/silent": () => {},
    "/stalled": (it) => it.write("x"),
    async "/slow"(it) {
      for (let n = 0; n < 20; n++) await sleep(100, it.write("x"));
      it.end();
    },
  };
  const server = http.createServer(({ url }, response) => answers[url](response));
  const [send, base] = [await sender(t, world), `http://127.0.0.1:${await world.listen(server)}`];
  assert.equal((await send(`${base}/redirect`)).status, 307);
  await assert.rejects(send(`${base}/endless`), { code: "too_large" });
  await assert.rejects(send(`${base}/broken`), { code: "ECONNRESET" });
  for (const path of ["/silent", "/stalled"]) {
    await assert.rejects(send(base + path, { stall: 100 }), /the connection stalled/);
  }
  assert.equal((await send(`${base}/slow`, { stall: 1000 })).body.length, 20);
});

test("a 502 is shown and tried again, and what could not leave leaves next time", async (t) => {
  const world = new World(t);
  const front = await world.frontedRelay();
  const { alice, bob, toBob } = await world.pair();
  const isDeposit = ({ url }) => !url.endsWith("/poll");
  const refuse = (response, wait) => response.writeHead(502, { "retry-after": wait }).end("<html>");
  let failures = 2;
  front.intercept = (request, response) =>
    isDeposit(request) && failures-- > 0 && refuse(response, 0);
  await toBob.send("retried");
  assert.equal((await take(bob))[0].text, "retried");
  assert.equal((await world.warning(/502/)).trouble.status, 502);

  front.intercept = (request, response) => isDeposit(request) && refuse(response, 600);
  await toBob.send("queued");
  await alice.close();
  await world.warning(/will leave next time/);
  front.intercept = () => false;
  await world.connect("Alice");
  assert.equal((await take(bob))[0].text, "queued");
});

test("an idle client makes only its long poll, and takes no turns", async (t) => {
  const world = new World(t);
  const front = await world.frontedRelay();
  const store = FileStore.open(world.path("store"));
  t.mock.method(store, "revision");
  await world.connect("Alice", { store });
  await eventually(() => front.requests.length >= 3);
  await sleep(1500);
  const activity = () => [front.requests.length, store.revision.mock.callCount()];
  const before = activity();
  await sleep(2000);
  assert.deepEqual(activity(), before);
  assert.ok(front.requests.every((request) => request.endsWith("/poll")));
});
