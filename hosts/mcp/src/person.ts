// The person at their terminal, as the approver of what waits at no gate: a certificate, a handover's
// summary and a confirmation.

import { mailboxAddress, signRequest, Wallet } from "handfast";
import type { Approver } from "handfast/client";
import { ask, promptToSign } from "handfast/host";

import { readRoot } from "./root.js";
import { requireTerminal } from "./terminal.js";

export function personAt(home: string): Approver {
  return {
    async issue({ leafKey, previous }, { name, relay, root }) {
      const wallet = new Wallet(await readRoot(home, root), name);
      return wallet.issue(leafKey, mailboxAddress(relay, wallet.root()), { previous });
    },
    async answer(prompt, { root }) {
      requireTerminal();
      console.error(`\n${promptToSign(root ?? "", prompt)}\n`);
      const typed = await ask("Type sign to confirm, or Enter to skip: ");
      if (typed.trim().toLowerCase() !== "sign") return "later";
      return signRequest(await readRoot(home, root), prompt.request);
    },
  };
}
