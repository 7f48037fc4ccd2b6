// The person's side: what holds their root key, shows each question and signs.

import {
  type Chain,
  leafQuestion,
  mailboxAddress,
  type Prompt,
  type PublicKey,
  recoveryQuestion,
  type RootId,
  textToSign,
  Wallet,
} from "handfast";

import { refusal } from "../js/error.js";
import type { Awaitable } from "../stores/store.js";
import { randomKey } from "./bytes.js";
import { createPasskey, openPasskey } from "./passkey.js";
import type { Home } from "./platform.js";

/** It is asked one thing at a time, while mail goes on. */
export interface Approver {
  /** Is called at each `connect`, and may throw to refuse it. */
  check?(occasion: Occasion): Awaitable<void>;
  /** Issues the certificate that lets the host with `leafKey` act for the person. */
  issue(leaf: LeafWanted, occasion: Occasion): Awaitable<Chain>;
  /** Gives the root's signature of `prompt.request`, or declines, or leaves it for later. */
  answer(prompt: Prompt, occasion: Occasion): Awaitable<Uint8Array | "decline" | "later">;
}

export interface LeafWanted {
  leafKey: PublicKey;
  /** The chain that it replaces, unless the host is new. */
  previous: Chain | null;
}

/** For whom an approver is asked. */
export interface Occasion {
  home: Pick<Home, "name" | "read" | "keep">;
  name: string;
  relay: string;
  /** There is none while the identity is being made. */
  root: RootId | null;
  /** Whether it takes over from another host, so that the root must be the one that the person has. */
  isMove?: boolean;
  /** Whether it ends the agent in a stolen copy of the home. */
  isRecovery?: boolean;
  /** At `connect`: whether devices answer too, so that the root may be kept elsewhere. */
  hasApprovers?: boolean;
  /** Aborts when no answer is wanted any more. */
  signal: AbortSignal;
}

/** Shows the person `text`, as plain text. `true` approves, and `false` declines for good. */
export type Ask = (text: string, options: { signal: AbortSignal }) => Awaitable<boolean | "later">;

/** An approver for a root key that you keep, such as in the system's keychain. */
export function keyApprover(options: {
  /** The root's 32 bytes, or a function that fetches them for each signature. */
  key: Uint8Array | ((occasion: Occasion) => Awaitable<Uint8Array>);
  ask: Ask;
}): Approver {
  const { key, ask } = options;
  const unlock = async (occasion: Occasion) =>
    new Wallet(typeof key === "function" ? await key(occasion) : key, occasion.name);
  return {
    ...walletApprover(ask, unlock),
    async check(occasion) {
      if (occasion.root) await withWallet(unlock, occasion, () => undefined);
    },
  };
}

/** Says yes to everything, with a root key that lies unsealed in the home under this name. */
export function unattended(file: string): Approver {
  return keyApprover({
    async key({ home, root, isMove }) {
      const key = await home.read(file);
      if (key) return key;
      if (root ?? isMove) throw refusal("root_required", `${home.name} has no ${file}`);
      return home.keep(file, randomKey());
    },
    ask: () => true,
  });
}

/** An approver for browsers. The root comes from a passkey for each signature, and is never stored. */
export function passkeyApprover({ ask }: { ask: Ask }): Approver {
  return walletApprover(ask, async ({ home, name, root, isMove }) => {
    let id = await home.read("passkey");
    if (!id && !root && !isMove)
      id = await home.keep("passkey", new Uint8Array(await createPasskey(name)));
    // The same passkey and label give the same root, so the label must never change.
    return (await openPasskey(name, "client", id)).wallet;
  });
}

type Unlock = (occasion: Occasion) => Promise<Wallet>;

async function withWallet<T>(unlock: Unlock, occasion: Occasion, use: (wallet: Wallet) => T) {
  const wallet = await unlock(occasion);
  try {
    if (wallet.root() === (occasion.root ?? wallet.root())) return use(wallet);
    throw refusal("wrong_root", "the approver holds the root of another identity");
  } finally {
    wallet.close();
  }
}

function walletApprover(ask: Ask, unlock: Unlock): Approver {
  return {
    async issue({ leafKey, previous }, occasion) {
      const { relay, signal, isMove, isRecovery } = occasion;
      const isAsked = previous !== null || isMove === true;
      const question = isRecovery ? recoveryQuestion(relay) : leafQuestion(relay, { previous });
      if (isAsked && (await ask(question, { signal })) !== true) {
        throw refusal("declined", "the person did not approve the new certificate");
      }
      return withWallet(unlock, occasion, (wallet) =>
        wallet.issue(leafKey, mailboxAddress(relay, wallet.root()), { previous }),
      );
    },
    async answer(prompt, occasion) {
      const answer = await ask(promptToSign(occasion.root ?? "", prompt), {
        signal: occasion.signal,
      });
      if (answer === true)
        return withWallet(unlock, occasion, (wallet) => wallet.sign(prompt.request));
      return answer === false ? "decline" : "later";
    },
  };
}

/** What a signature of the prompt's request would approve, in words for a person. */
export function promptToSign(root: RootId, { text, request }: Prompt): string {
  return textToSign(root, text, request);
}
