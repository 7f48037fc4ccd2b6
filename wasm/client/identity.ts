// Opening the identity in a home, and making it the first time.

import {
  Agent,
  type Chain,
  chainPin,
  mailboxAddress,
  type Options,
  publicKey,
  rootId,
} from "handfast";

import { refusal } from "../js/error.js";
import { isConflict, type Store } from "../stores/store.js";
import { randomKey } from "./bytes.js";
import { Loop } from "./loop.js";
import type { Bytes, Home, Platform } from "./platform.js";
import { relayOf } from "./relays.js";
import type { SessionOptions } from "./session.js";

const STORE_KEY = "store.key";
/**
 * The first leaf and its key, until the store has them. A relay takes only a root's latest leaf, so
 * two first connects at once, or one after a crash, must all present the same.
 */
const DRAFT = "first-leaf";

export interface Identity {
  agent: Agent;
  storage: { store: Store; key: Uint8Array };
}

export async function openIdentity(
  platform: Platform,
  home: Home,
  options: SessionOptions,
): Promise<Identity> {
  let store = options.store;
  const openStore = async () => (store ??= await home.openStore());
  const exists = async () =>
    (store !== undefined || (await home.hasStore())) && (await (await openStore()).revision()) > 0;
  try {
    if (!(await exists())) {
      const leaf = await firstLeaf(home, options);
      try {
        if (!(await exists())) await create(leaf, openStore, platform, home, options);
      } finally {
        await home.remove(DRAFT);
      }
    }
    // A crash may have left it.
    await home.remove(DRAFT);
    const key = await home.read(STORE_KEY);
    if (!key) throw refusal("store_key", `${home.name} has lost ${STORE_KEY}; put back your copy`);
    store = await openStore();
    return { agent: Agent.load(key, await store.records()), storage: { store, key } };
  } catch (error) {
    await store?.close();
    throw error;
  }
}

interface Leaf {
  key: Bytes;
  chain: Chain;
}

async function firstLeaf(home: Home, { name, relay: typed, approver }: SessionOptions) {
  if (name === undefined || typed === undefined || !approver) {
    const reason = `${home.name} holds no identity; to make one, give a name, a relay and an approver`;
    throw refusal("store_empty", reason);
  }
  const key = randomKey();
  const relay = relayOf(mailboxAddress(typed, rootId(publicKey(key))));
  const occasion = { home, name, relay, root: null, signal: new AbortController().signal };
  await approver.check?.(occasion);
  const chain = await approver.issue({ leafKey: publicKey(key), previous: null }, occasion);

  const draft = Uint8Array.of(...key, ...new TextEncoder().encode(chain));
  for (;;) {
    const kept = await home.keep(DRAFT, draft);
    const leaf = { key: kept.slice(0, 32), chain: new TextDecoder().decode(kept.subarray(32)) };
    if (chainPin(leaf.chain).address === chainPin(chain).address) return leaf;
    await home.remove(DRAFT);
  }
}

async function create(
  { chain, key }: Leaf,
  openStore: () => Promise<Store>,
  platform: Platform,
  home: Home,
  { allowLocalAddresses, policy = { rootOnly: true } }: SessionOptions,
): Promise<void> {
  const options: Options = { trustOwnRelay: true, allowLocalAddresses, policy };
  // A copy in memory opens the mailbox first, so that a mistyped relay leaves no identity behind.
  const trial = new Loop(new Agent(chain, key, options), {}, { platform, home });
  await trial.until((_, driver) => driver.hasCaughtUp()).finally(() => trial.stop());

  const storeKey = await home.keep(STORE_KEY, randomKey());
  const agent = new Agent(chain, key, { ...options, storeKey });
  try {
    const batch = agent.prepare();
    if (batch) await (await openStore()).write(batch);
  } catch (error) {
    if (!isConflict(error)) throw error;
  } finally {
    agent.close();
  }
}
