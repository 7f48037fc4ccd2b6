// Moving to another host. Each step comes before the agent is started.

import { readFileSync, writeFileSync } from "node:fs";

import { ask, handOverHome, isLoopback, takeOverHome } from "handfast/host";

import { type Identity, policyFor } from "./home.js";
import { personAt } from "./person.js";
import { requireTerminal } from "./terminal.js";

const [REQUEST, HANDOVER] = ["handfast.request", "handfast.handover"];

export async function takeOver(home: string, identity: Identity): Promise<void> {
  requireTerminal();
  const { name, relay } = identity;
  const settings = { policy: policyFor(identity), allowLocalAddresses: isLoopback(relay) };
  await takeOverHome({ home, name, relay, approver: personAt(home), fetch, ...settings });
}

export async function handOver(home: string, path: string, leaveFiles: boolean): Promise<void> {
  writeFileSync(HANDOVER, await handOverHome({ home, request: readFileSync(path), leaveFiles }));
  console.error(`This agent has stopped. Take ${HANDOVER} to the new host, which waits for it.`);
  console.error("If you give up the move, handfast-mcp recover starts this one again.");
}

async function fetch(request: Uint8Array): Promise<Uint8Array> {
  writeFileSync(REQUEST, request);
  console.error(
    `Take ${REQUEST} to the old host, and there run: handfast-mcp hand-over ${REQUEST}`,
  );
  for (;;) {
    const path = (await ask("Path of the handover that it made: ")).trim();
    try {
      return readFileSync(path);
    } catch (error) {
      console.error((error as Error).message);
    }
  }
}
