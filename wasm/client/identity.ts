// Opening the identity in a home, and making it the first time.

import {
  Agent,
  type Chain,
  chainPin,
  digest,
  type HandfastError,
  mailboxAddress,
  type Options,
  publicKey,
  rootId,
} from "handfast";

import { mustBe, refusal } from "../js/error.js";
import { type Awaitable, isConflict, type Store } from "../stores/store.js";
import { randomKey } from "./bytes.js";
import { Loop } from "./loop.js";
import type { Bytes, Home, Platform } from "./platform.js";
import { relayOf } from "./relays.js";
import type { SessionOptions } from "./session.js";

const STORE_KEY = "store.key";
/** The folder of recoveries' keys. One takes its place once the store needs it. */
const NEXT_KEYS = "next-keys";
/**
 * The first leaf and its key, until the store has them. A relay takes only a root's latest leaf, so
 * two first connects at once, or one after a crash, must all present the same.
 */
const DRAFT = "first-leaf";

export interface Identity {
  agent: Agent;
  storage: { store: Store; key: Uint8Array };
}

export function homeOf(platform: Platform, options: Pick<SessionOptions, "home">): Home {
  const name: unknown = (options as Partial<SessionOptions> | undefined)?.home;
  if (typeof name !== "string" || name === "") throw mustBe("options.home", "a name or a path");
  return platform.home(name);
}

export async function openIdentity(
  platform: Platform,
  home: Home,
  options: SessionOptions,
): Promise<Identity & { isNew: boolean }> {
  let [store, isNew] = [options.store, false];
  const openStore = async () => (store ??= await home.openStore());
  const exists = async () =>
    (store !== undefined || (await home.hasStore())) && (await (await openStore()).revision()) > 0;
  try {
    if (!(await exists())) {
      const leaf = await firstLeaf(home, options);
      try {
        if (!(await exists())) isNew = await create(leaf, openStore, platform, home, options);
      } finally {
        await home.remove(DRAFT);
      }
    }
    // A crash may have left it.
    await home.remove(DRAFT);
    return { ...(await load(home, await openStore())), isNew };
  } catch (error) {
    await store?.close();
    throw error;
  }
}

/** Also completes a recovery that was cut short. */
export async function load(home: Home, store: Store): Promise<Identity> {
  const records = await store.records();
  const open = (key: Bytes) => ({
    agent: Agent.loadForDriver(key, records),
    storage: { store, key },
  });
  for (const name of await home.older(NEXT_KEYS, Infinity)) {
    // It may be half written, or another process may have put it in its place.
    const next = await home.read(`${NEXT_KEYS}/${name}`);
    if (next?.length !== 32) continue;
    try {
      const identity = open(next);
      await home.rename(`${NEXT_KEYS}/${name}`, STORE_KEY);
      return identity;
    } catch (error) {
      if ((error as Partial<HandfastError>).code !== "store_key") throw error;
    }
  }
  const key = await home.read(STORE_KEY);
  if (!key) throw refusal("store_key", `${home.name} has lost ${STORE_KEY}; put back your copy`);
  return open(key);
}

/** A fresh store key, under a name of its own so that no other recovery replaces it. */
export function keepNextKey(home: Home): Promise<Bytes> {
  return home.keep(`${NEXT_KEYS}/${digest(randomKey())}`, randomKey());
}

export function noIdentity(home: Home): HandfastError {
  const reason = `${home.name} holds no identity; to make one, give a name, a relay and an approver`;
  return refusal("store_empty", reason);
}

/** Finds a mistake in the options of a host that has no agent yet. */
export async function newcomer(home: Home, options: SessionOptions, isMove: boolean) {
  const { name, relay: typed, approver } = options;
  if (name === undefined || typed === undefined || !approver) throw noIdentity(home);
  const relay = relayOf(mailboxAddress(typed, rootId(publicKey(randomKey()))));
  const occasion = { home, name, relay, root: null, isMove, signal: new AbortController().signal };
  await approver.check?.(occasion);
  return { approver, occasion };
}

/** Has a copy in memory open a leaf's mailbox, so that a mistyped relay changes nothing. */
export async function admit(platform: Platform, home: Home, { chain, key }: Leaf): Promise<void> {
  const trial = new Loop(new Agent(chain, key, { trustOwnRelay: true }), {}, { platform, home });
  await trial.until((_, driver) => driver.tryMailbox()).finally(() => trial.stop());
}

export async function storeNew(
  home: Home,
  store: Store,
  { allowLocalAddresses, policy = { rootOnly: true } }: SessionOptions,
  make: (options: Options) => Awaitable<Agent>,
): Promise<void> {
  const storeKey = await home.keep(STORE_KEY, randomKey());
  const agent = await make({ trustOwnRelay: true, allowLocalAddresses, policy, storeKey });
  try {
    const batch = agent.prepare();
    if (batch) await store.write(batch);
  } finally {
    agent.close();
  }
}

interface Leaf {
  key: Bytes;
  chain: Chain;
}

async function firstLeaf(home: Home, options: SessionOptions) {
  const [key, { approver, occasion }] = [randomKey(), await newcomer(home, options, false)];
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
  options: SessionOptions,
): Promise<boolean> {
  await admit(platform, home, { chain, key });
  try {
    await storeNew(home, await openStore(), options, (it) => new Agent(chain, key, it));
    return true;
  } catch (error) {
    if (!isConflict(error)) throw error;
    return false;
  }
}
