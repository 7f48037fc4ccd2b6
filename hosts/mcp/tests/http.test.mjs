import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { send } from "../dist/http.js";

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
