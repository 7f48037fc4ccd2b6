// Node's party in the job `relayed`, which ffi/bench/relayed describes and runs.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";

import { connect } from "../dist/node/client.js";
import { alwaysApproves } from "../dist/node/testing.js";

const [home, relay, link] = process.argv.slice(2);
const me = await connect({ home, name: "Party", relay, approver: alwaysApproves() });
const other = await (link ? me.join(link) : welcome());
const inbox = me.messages();
console.log("connected");

for await (const line of createInterface({ input: process.stdin })) {
  const [way, count, size] = line.split(" ");
  const sending = [];
  for (let number = 0; number < Number(count); number++) {
    if (!link) sending.push(other.send(body(number, Number(size))));
    if (!link && way !== "echo") continue;
    const { value: message } = await inbox.next();
    const { bytes } = message;
    assert.ok(bytes.length === Number(size) && numberOf(bytes) === number);
    if (link && way === "echo") sending.push(message.reply(bytes));
  }
  await Promise.all(sending);
  console.log("played");
}
await me.close();

async function welcome() {
  const invite = await me.invite();
  console.log(invite.link);
  return invite.joined();
}

function body(number, size) {
  const bytes = Buffer.alloc(size);
  bytes.writeUInt32BE(number);
  return bytes;
}

function numberOf([a, b, c, d]) {
  return (a << 24) | (b << 16) | (c << 8) | d;
}
