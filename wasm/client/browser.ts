// `handfast/client` in a browser.

import { refusal } from "../js/error.js";
import { DatabaseHome } from "./browser/home.js";
import { FETCH } from "./browser/http.js";
import { waysToOpen } from "./opening.js";
import type { Platform } from "./platform.js";

export * from "./common.js";

const BROWSER: Platform = {
  home: (name) => new DatabaseHome(name),
  http: () => FETCH,
  // A timer would be slowed to once a second, or once a minute, in a hidden tab.
  breathe: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve(undefined);
      };
      port2.postMessage(null);
    }),
  openPath: () => lacks("paths; send a File, a Blob, bytes or a stream"),
  save: () => lacks("paths; use file.blob() or file.stream()"),
  newFolder: () => lacks("folders; give a function that keeps each file"),
};

export const { connect, connectDevice, takeOver, handOver, recover, recoverIdentity, restore } =
  waysToOpen(BROWSER);

export function terminalApprover(): never {
  return lacks("terminal; use passkeyApprover or keyApprover");
}

function lacks(what: string): never {
  throw refusal("invalid_argument", `a browser has no ${what}`);
}
