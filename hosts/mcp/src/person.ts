// The person at their terminal, as the approver of what waits at no gate: a certificate, a handover's
// summary, a confirmation and a recovery phrase.

import { mailboxAddress, phraseQuestion, recoveryPhrase, signRequest, Wallet } from "handfast";
import type { Approver } from "handfast/client";
import { ask, promptToSign, showPhrase } from "handfast/host";

import { readRoot } from "./root.js";
import { requireTerminal } from "./terminal.js";

export function personAt(home: string): Approver {
  return {
    async issue({ leafKey, previous }, { name, relay, root }) {
      const wallet = new Wallet(await readRoot(home, root), name);
      return wallet.issue(leafKey, mailboxAddress(relay, wallet.root()), { previous });
    },
    async newPhrase({ replaces }, { name, root }) {
      requireTerminal();
      const typed = await ask(`${phraseQuestion(replaces)}\nType yes, or Enter to skip: `);
      if (typed.trim().toLowerCase() !== "yes") return null;
      const [wallet, phrase] = [new Wallet(await readRoot(home, root), name), recoveryPhrase()];
      await showPhrase(phrase);
      return wallet.commitment(phrase);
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
