#!/usr/bin/env node
// The JavaScript client as a peer for the tests across languages:
//
//   node peer.mjs [--browser] HOME NAME RELAY
//
// It takes one JSON command a line, and answers each with one line. With --browser the client runs
// in Chromium, whose profile is kept in HOME.

import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { browser: { type: "boolean" } },
});
const [home, name, relay] = positionals;

const peer = await (values.browser ? inBrowser() : inNode());
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await peer.answer(JSON.parse(line))));
}
await peer.close();

function inNode() {
  return start(import.meta.resolve("../../wasm/dist/node"), { home, name, relay });
}

async function inBrowser() {
  const { lastingPage } = await import("../../wasm/tests/support/browser.mjs");
  const { page, close } = await lastingPage(join(home, "chromium"));
  page.on("console", (line) => line.type() === "warning" && console.error(line.text()));
  const options = JSON.stringify({ home: "peer", name, relay });
  const peer = await page.evaluateHandle(`(${start})("/dist/web", ${options})`);
  return {
    answer: (command) => peer.evaluate((peer, command) => peer.answer(command), command),
    close: () => peer.evaluate((peer) => peer.close()).finally(close),
  };
}

/** Its source is also run in the page, so it uses nothing from around it. */
async function start(entries, options) {
  const { ACCEPT, connect } = await import(`${entries}/client.js`);
  const { alwaysApproves } = await import(`${entries}/testing.js`);

  const me = await connect({ ...options, approver: alwaysApproves(), allowLocalAddresses: true });
  me.onNegotiation(() => ACCEPT);
  await me.offer("echo", async ({ input, attach }) => {
    await attach(new TextEncoder().encode("hello"), { name: "out.txt" });
    return { echo: input.value };
  });
  const inbox = me.messages();

  async function contact(name) {
    while (!me.contacts.get(name)) await new Promise((wake) => setTimeout(wake, 20));
    return me.contacts.get(name);
  }

  async function receive() {
    const { id, file, text } = (await inbox.next()).value;
    if (!file) return { id, text };
    const bytes = await file.read();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return { id, name: file.name.asString(), sha256, size: bytes.length };
  }

  const commands = {
    invite: async () => (await me.invite()).link,
    code: () => new Promise((show, fail) => me.pair({ show }).catch(fail)),
    join: async ({ text }) => (await me.join(text)).root,
    contact: async ({ name }) => (await contact(name)).root,
    async send({ to, texts, ids }) {
      const peer = await contact(to);
      return (await Promise.all(texts.map((text, at) => peer.send(text, { id: ids?.[at] }))))
        .length;
    },
    async receive({ count }) {
      const received = [];
      while (received.length < count) received.push(await receive());
      return received;
    },
    async send_file({ to, name, size }) {
      const bytes = new Uint8Array(size).map((_, at) => at % 251);
      return (await (await contact(to)).sendFile(bytes, { name })).hash;
    },
    async agree({ with: name, content }) {
      const { context, record } = await me.agree(content, [await contact(name)]);
      return { context, record };
    },
    async negotiate({ with: name, proposal }) {
      return (await me.negotiate(await contact(name), "Settle a plan", () => proposal)).context;
    },
    async delegate({ to, input }) {
      const { value, files } = await (await contact(to)).delegate("echo", input);
      const read = async (file) => [file.name.asString(), await (await file.blob()).text()];
      return { value, files: Object.fromEntries(await Promise.all(files.map(read))) };
    },
  };

  async function answer(command) {
    try {
      return { ok: await commands[command.do](command) };
    } catch (error) {
      if (error.name !== "HandfastError") throw error;
      return { error: error.code };
    }
  }
  return { answer, close: () => me.close() };
}
