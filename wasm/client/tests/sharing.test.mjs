import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { SERVICE_URL } from "handfast/client";

import { eventually, World } from "./world.mjs";

async function sharing(t, handler, limits) {
  const world = await World.withRelay(t);
  const pair = await world.pair();
  await pair.toBob.share("service", handler, limits);
  return { world, ...pair, fetch: pair.toAlice.fetcher("service") };
}

test("a handler gets whole requests, within its share", async (t) => {
  const handler = async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/a/old") return Response.redirect(new URL("new", request.url), 307);
    if (pathname === "/a/loop") return Response.redirect(request.url);
    if (pathname === "/a/encodings") return Response.json(request.headers.get("accept-encoding"));
    if (pathname === "/a/empty") return new Response(null, { status: 204 });
    if (pathname === "/a/broken") throw new Error("on purpose");
    const headers = { seen: `${request.headers.get("handfast-caller")} ${pathname}` };
    return new Response(await request.arrayBuffer(), { status: 201, headers });
  };
  const { world, alice, bob, toAlice, fetch } = await sharing(t, handler, { paths: ["/a"] });
  assert.deepEqual(alice.shares()[0].paths, ["/a"]);
  assert.equal((await toAlice.services())[0].name.forPerson(), "service");

  const body = Uint8Array.from({ length: 5 << 20 }, (_, index) => index % 251);
  const headers = { "handfast-caller": "forged" };
  const response = await fetch(`${SERVICE_URL}/a/old`, { method: "POST", body, headers });
  assert.deepEqual([response.status, response.headers.get("seen")], [201, `${bob.root} /a/new`]);
  assert.ok(response.redirected);
  assert.ok(Buffer.from(await response.arrayBuffer()).equals(body));
  const streamed = new Request(`${SERVICE_URL}/a`, { method: "PUT", body: "streamed" });
  assert.equal(await (await fetch(streamed)).text(), "streamed");
  const redirected = { name: "TypeError", message: /redirected more often/ };
  await assert.rejects(fetch("/a/loop"), redirected);
  await assert.rejects(fetch("/a/old", { redirect: "error" }), redirected);
  assert.equal((await fetch("/a/old", { redirect: "manual" })).status, 307);
  const compressed = await fetch("/a/encodings", { headers: { "accept-encoding": "gzip" } });
  assert.equal(await compressed.json(), null);
  assert.equal((await fetch("/a/empty")).status, 204);
  assert.equal((await fetch("/a/broken")).status, 500);
  await world.warning(/a shared handler has failed/);
  await assert.rejects(fetch("/b"), { code: "not_shared" });
  await assert.rejects(fetch("https://example.invalid/a"), { code: "invalid_argument" });
});

test("a compressed body is decoded once, whether it is made or forwarded", async (t) => {
  const [body, headers] = [gzipSync("plain"), { "content-encoding": "gzip" }];
  const upstream = createServer((_, response) => response.writeHead(200, headers).end(body));
  await once(upstream.listen(0, "127.0.0.1"), "listening");
  t.after(() => upstream.close());
  const { fetch } = await sharing(t, ({ url }) =>
    url.endsWith("/made")
      ? new Response(body, { headers })
      : globalThis.fetch(`http://127.0.0.1:${upstream.address().port}`),
  );
  assert.equal(await (await fetch("/made")).text(), "plain");
  assert.equal(await (await fetch("/forwarded")).text(), "plain");
});

test("a stream ends on both sides when either one stops it", async (t) => {
  const ends = [];
  const handler = (request) => {
    const end = { aborted: once(request.signal, "abort") };
    ends.push(end);
    const start = (stream) => stream.enqueue(Uint8Array.of(1));
    return new Response(new ReadableStream({ start, cancel: () => (end.isCancelled = true) }));
  };
  const { toBob, toAlice, alice, fetch } = await sharing(t, handler);
  const control = new AbortController();
  const readers = [];
  for (const signal of [control.signal, undefined, undefined]) {
    readers.push((await fetch("/", { signal })).body.getReader());
    assert.deepEqual((await readers.at(-1).read()).value, Uint8Array.of(1));
  }
  control.abort();
  await assert.rejects(readers[0].read(), { name: "AbortError" });
  await readers[1].cancel();
  await Promise.all([ends[0].aborted, ends[1].aborted]);
  await toBob.unshare("service");
  await assert.rejects(readers[2].read(), { code: "outcome_unknown" });
  await eventually(() => ends.every((end) => end.isCancelled));

  await alice.close();
  await assert.rejects(toAlice.services({ timeout: 100 }), { code: "peer_absent" });
});
