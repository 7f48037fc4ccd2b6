// Builds an application with each of Next.js's bundlers and no settings, serves it, and visits it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { threadId } from "../../dist/node.js";
import { PACKAGE, visit } from "../support/browser.mjs";
import { env, FOUND, install, project, run } from "./project.mjs";

install(join(PACKAGE, "tests/packaging/nextjs"));

const fetched = async (url) => (await fetch(url)).json();
const output = async (page) =>
  (await page.waitForSelector("output")).evaluate((it) => it.textContent);
const shown = async (url, browser) => JSON.parse(await visit(url, output, browser));

for (const bundler of ["turbopack", "webpack"]) {
  test(`Next.js with ${bundler}`, async (t) => {
    run("next", "build", `--${bundler}`);
    const url = await start(t);
    for (const [name, path, read, expected] of [
      ["a route", "route", fetched, FOUND.server],
      ["a route on the edge runtime", "edge", fetched, FOUND.edge],
      ["a server component", "component", shown, FOUND.server],
      ["a client page", "client", shown, FOUND.browser],
      ["a client page, in Firefox", "client", (url) => shown(url, "firefox"), FOUND.browser],
      ["a client page that starts handfast/slim", "slim", shown, threadId("a")],
    ]) {
      await t.test(name, async () => assert.deepEqual(await read(`${url}/${path}`), expected));
    }
  });
}

/** Serves the build until the test ends, and gives its URL. */
async function start(t) {
  const options = { cwd: project, env, stdio: ["ignore", "pipe", "inherit"] };
  const server = spawn("next", ["start", "--hostname", "127.0.0.1", "--port", "0"], options);
  const ended = once(server, "exit");
  t.after(() => (server.kill(), ended));
  for await (const line of createInterface(server.stdout)) {
    const [url] = line.match(/http:\/\/127\.0\.0\.1:\d+/) ?? [];
    if (url) return url;
  }
  throw new Error("next start ended before it listened");
}
