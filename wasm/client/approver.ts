// The person's side: what holds their root key, shows each question and signs.

import {
  type Chain,
  type Commitment,
  leafQuestion,
  mailboxAddress,
  parseRecoveryPhrase,
  phraseQuestion,
  type Prompt,
  type PublicKey,
  type RecoveryPhrase,
  recoveryPhrase,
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
  /**
   * Shows the person a new recovery phrase, and commits their root to it. It gives none if nobody is
   * there to write one down. The phrase itself never leaves the approver.
   */
  newPhrase?(wanted: PhraseWanted, occasion: Occasion): Awaitable<Commitment | null>;
  /** Asks for their recovery phrase, and issues the certificate under a fresh root that it keeps. */
  recover?(leaf: LeafWanted, occasion: Occasion): Awaitable<Recovered>;
}

export interface PhraseWanted {
  /** Whether the agent has just been made. Otherwise the program has asked, so ask the person. */
  isNew: boolean;
  /** Whether it takes the place of a phrase that they have. */
  replaces: boolean;
}

export interface Recovered {
  chain: Chain;
  /** What shows contacts that the fresh root is the same person's. */
  commitment: Commitment;
}

/** How an approver talks to the person. */
export interface Dialogue {
  ask: Ask;
  /** Shows a new recovery phrase until the person has written it down. Without it, none is made. */
  showPhrase?: ((phrase: RecoveryPhrase, occasion: Occasion) => Awaitable<void>) | undefined;
  /** Gives their recovery phrase as they typed it, for `recoverIdentity`. */
  askPhrase?: ((occasion: Occasion) => Awaitable<string>) | undefined;
}

export interface LeafWanted {
  leafKey: PublicKey;
  /** The chain that it replaces, unless the host is new. */
  previous: Chain | null;
}

/** For whom an approver is asked. */
export interface Occasion {
  home: Pick<Home, "name" | "read" | "keep" | "remove">;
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
export function keyApprover(
  options: Dialogue & {
    /** The root's 32 bytes, or a function that fetches them for each signature. */
    key: Uint8Array | ((occasion: Occasion) => Awaitable<Uint8Array>);
    /** Stores the fresh root that `recoverIdentity` makes, which `key` must give from then on. */
    keepKey?: ((key: Uint8Array, occasion: Occasion) => Awaitable<void>) | undefined;
  },
): Approver {
  const { key, keepKey } = options;
  const makeRoot = async (occasion: Occasion) => {
    if (!keepKey) throw refusal("invalid_argument", "give keyApprover a keepKey for the new root");
    const fresh = randomKey();
    await keepKey(fresh, occasion);
    return new Wallet(fresh, occasion.name);
  };
  const unlock = async (occasion: Occasion) =>
    new Wallet(typeof key === "function" ? await key(occasion) : key, occasion.name);
  return {
    ...walletApprover(options, unlock, makeRoot),
    async check(occasion) {
      if (occasion.root) await withWallet(unlock, occasion, () => undefined);
    },
  };
}

/**
 * Says yes to everything, with a root key that lies unsealed in the home under this name. It commits
 * to `phrase` and recovers with it, if there is one.
 */
export function unattended(file: string, phrase?: RecoveryPhrase): Approver {
  async function key({ home, root, isMove }: Occasion) {
    const kept = await home.read(file);
    if (kept) return kept;
    if (root ?? isMove) throw refusal("root_required", `${home.name} has no ${file}`);
    return home.keep(file, randomKey());
  }
  if (phrase === undefined) return keyApprover({ key, ask: () => true });
  const unlock = async (occasion: Occasion) => new Wallet(await key(occasion), occasion.name);
  async function keepKey(fresh: Uint8Array, { home }: Occasion) {
    await home.remove(file);
    await home.keep(file, fresh.slice());
  }
  return {
    ...keyApprover({ key, keepKey, ask: () => true, askPhrase: () => phrase }),
    newPhrase: (_, occasion) => withWallet(unlock, occasion, (it) => it.commitment(phrase)),
  };
}

/** An approver for browsers. The root comes from a passkey for each signature, and is never stored. */
export function passkeyApprover(dialogue: Dialogue): Approver {
  const unlock: Unlock = async ({ home, name, root, isMove }) => {
    let id = await home.read("passkey");
    if (!id && !root && !isMove)
      id = await home.keep("passkey", new Uint8Array(await createPasskey(name)));
    // The same passkey and label give the same root, so the label must never change.
    return (await openPasskey(name, "client", id)).wallet;
  };
  // A home with no identity gets a new passkey, and so a fresh root.
  return walletApprover(dialogue, unlock, unlock);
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

function walletApprover(dialogue: Dialogue, unlock: Unlock, makeRoot: Unlock): Approver {
  const { ask, showPhrase, askPhrase } = dialogue;
  return {
    async newPhrase({ isNew, replaces }, occasion) {
      const { signal } = occasion;
      if (!showPhrase) return null;
      if (!isNew && (await ask(phraseQuestion(replaces), { signal })) !== true) return null;
      const phrase = recoveryPhrase();
      const commitment = await withWallet(unlock, occasion, (it) => it.commitment(phrase));
      await showPhrase(phrase, occasion);
      return commitment;
    },
    async recover({ leafKey }, occasion) {
      if (!askPhrase) throw refusal("invalid_argument", "give the approver an askPhrase");
      const phrase = parseRecoveryPhrase(await askPhrase(occasion));
      return withWallet(makeRoot, occasion, (wallet) => ({
        chain: wallet.issue(leafKey, mailboxAddress(occasion.relay, wallet.root())),
        commitment: wallet.commitment(phrase, { recoveredAt: Date.now() }),
      }));
    },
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
