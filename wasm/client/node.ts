// `handfast/client` in Node, Bun and Deno.

import { NODE } from "./node/platform.js";
import { waysToOpen } from "./opening.js";

export * from "./common.js";
export { terminalApprover } from "./node/terminal-approver.js";

export const { connect, connectDevice, takeOver, handOver, recover, recoverIdentity, restore } =
  waysToOpen(NODE);
