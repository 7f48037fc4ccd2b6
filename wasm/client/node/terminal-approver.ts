import { readFile, rename } from "node:fs/promises";

import { refusal } from "../../js/error.js";
import type { Awaitable } from "../../stores/store.js";
import { type Approver, keyApprover, type Occasion } from "../approver.js";
import { randomKey } from "../bytes.js";
import { reasonOf } from "../loop.js";
import { absolute, createWhole, ifPresent } from "./disk.js";
import { identityIn, openRoot, sealRoot } from "./root-file.js";
import {
  ask,
  askPhrase,
  askSecretly,
  checkPassphrase,
  choosePassphrase,
  showPhrase,
} from "./terminal.js";

export interface TerminalOptions {
  /** The root's file. By default it is beside the home, with `.root.key` after the home's name. */
  keyFile?: string | undefined;
  /** Gives the passphrase, as from a keychain, so that the person is not asked for it. */
  passphrase?: (() => Awaitable<string>) | undefined;
}

/** Asks the person in their terminal, and keeps their root key in a file under a passphrase. */
export function terminalApprover({ keyFile, passphrase }: TerminalOptions = {}): Approver {
  /** By path, so that the passphrase is asked for once. */
  const unsealed = new Map<string, Uint8Array>();

  /** The roots that the person has just made, until each has its recovery phrase. */
  const made = new Set<string>();

  async function create(
    path: string,
    key: Uint8Array = randomKey(),
  ): Promise<Uint8Array | undefined> {
    const chosen = passphrase ? checkPassphrase(await passphrase()) : await choosePassphrase();
    if (!(await createWhole(path, Buffer.from(sealRoot(key, chosen))))) return undefined;
    // With a keychain, nobody need be there to write a phrase down.
    if (!passphrase) made.add(path);
    return key;
  }

  async function unseal(path: string, occasion: Occasion): Promise<Uint8Array> {
    const file = await ifPresent(readFile(path));
    if (!file && !occasion.root && !occasion.isMove)
      return (await create(path)) ?? unseal(path, occasion);
    if (!file) throw missing(path);
    for (let tries = 1; ; tries++) {
      const question = `${tries > 1 ? "That did not open it. " : ""}Passphrase for ${path}: `;
      let given: string | undefined;
      try {
        return await openRoot(file, async () => {
          return (given = await (passphrase?.() ?? askSecretly(question, occasion.signal)));
        });
      } catch (cause) {
        if (given !== undefined && !passphrase && tries < 3) continue;
        throw refusal("root_required", `${path}: ${reasonOf(cause)}`, { cause });
      }
    }
  }

  const pathFor = ({ home }: Occasion) => absolute(keyFile ?? `${home.name}.root.key`);
  /** While the root is kept offline, questions are for the linked devices. */
  async function isAway(occasion: Occasion): Promise<boolean> {
    const path = pathFor(occasion);
    return occasion.root !== null && !unsealed.has(path) && !(await ifPresent(readFile(path)));
  }
  const approver = keyApprover({
    async key(occasion) {
      const path = pathFor(occasion);
      const key = unsealed.get(path) ?? (await unseal(path, occasion));
      unsealed.set(path, key);
      return key;
    },
    async keepKey(key, occasion) {
      const path = pathFor(occasion);
      await ifPresent(
        rename(path, `${path}.${Buffer.from(randomKey()).toString("hex", 0, 4)}.old`),
      );
      if (!(await create(path, key)))
        throw refusal("invalid_argument", `${path} was made meanwhile`);
      unsealed.set(path, key);
    },
    showPhrase: (phrase, { signal }) => showPhrase(phrase, signal),
    askPhrase: ({ signal }) => askPhrase(signal),
    async ask(text, { signal }) {
      for (let shown = `\n${text}\n\n`; ; shown = "") {
        const typed = await ask(
          `${shown}Type yes to approve, no to decline, or Enter for later: `,
          signal,
        );
        const answer = typed.trim().toLowerCase();
        if (answer === "") return "later";
        if (answer === "yes" || answer === "no") return answer === "yes";
      }
    },
  });
  return {
    ...approver,
    async issue(leaf, occasion) {
      if (await isAway(occasion)) throw missing(pathFor(occasion));
      return approver.issue(leaf, occasion);
    },
    answer: async (prompt, occasion) =>
      (await isAway(occasion)) ? "later" : approver.answer(prompt, occasion),
    async newPhrase(wanted, occasion) {
      if (wanted.isNew && !made.delete(pathFor(occasion))) {
        throw refusal("root_required", "call addRecoveryPhrase while the person is there");
      }
      return (await approver.newPhrase?.(wanted, occasion)) ?? null;
    },
    /** The file names its identity, so this needs no passphrase. */
    async check(occasion) {
      if (!occasion.root) return;
      const path = pathFor(occasion);
      const file = await ifPresent(readFile(path));
      if (!file && occasion.hasApprovers) return;
      if (!file) throw missing(path);
      if ((identityIn(file) ?? occasion.root) === occasion.root) return;
      throw refusal("wrong_root", `${path} is the root of another identity`);
    },
  };
}

function missing(path: string): Error {
  return refusal("root_required", `${path} is missing; put back your copy`);
}
