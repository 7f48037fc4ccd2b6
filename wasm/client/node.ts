// `handfast/client` in Node, Bun and Deno.

import { Client } from "./client.js";
import { NODE } from "./node/platform.js";
import { type ConnectOptions, Session } from "./session.js";

export * from "./common.js";
export { terminalApprover } from "./node/terminal-approver.js";

/** Opens the identity in `home`, or makes it the first time, and goes online. */
export async function connect(options: ConnectOptions): Promise<Client> {
  return new Client(await Session.open(NODE, options));
}
