// `handfast/host`: the layer under the client, for a program such as the MCP server that asks the
// person and hands on events in its own way. Whoever holds a session can reach prompts.

import * as moving from "./moving.js";
import { NODE } from "./node/platform.js";
import { Session, type SessionOptions } from "./session.js";

export * from "./host-common.js";
export { identityOf, openRoot, sealRoot, writeRoot } from "./node/root-file.js";
export { ask, askPhrase, askSecretly, choosePassphrase, showPhrase } from "./node/terminal.js";

export function openSession(options: SessionOptions): Promise<Session> {
  return Session.open(NODE, options);
}

// As the client's calls, without connecting.
export const handOverHome = moving.handOverHome.bind(undefined, NODE);
export const recoverHome = moving.recoverHome.bind(undefined, NODE);
export const restoreHome = moving.restoreHome.bind(undefined, NODE);
export const takeOverHome = moving.takeOverHome.bind(undefined, NODE);
