// Moving to another host, recovering after a theft, and restoring a backup. Each works on a home
// that no client has open.

import {
  Agent,
  chainName,
  chainPin,
  chainRoot,
  handoverLuggage,
  handoverPrompt,
  handoverRequest,
  handOverStore,
  type FilePart,
  type Options,
  publicKey,
  recoverStore,
  restoreStore,
} from "handfast";

import { refusal } from "../js/error.js";
import type { Awaitable, Store } from "../stores/store.js";
import type { Approver } from "./approver.js";
import { randomKey } from "./bytes.js";
import { admit, homeOf, keepNextKey, load, newcomer, noIdentity, storeNew } from "./identity.js";
import { partName } from "./loop.js";
import type { Home, Platform } from "./platform.js";
import { relayOf } from "./relays.js";
import type { ConnectOptions, SessionOptions } from "./session.js";

export interface RecoverOptions extends ConnectOptions {
  approver: Approver;
}

export interface TakeOverOptions extends RecoverOptions {
  name: string;
  relay: string;
  /** Gets a request to take to `handOver` on the old host, and gives what that returns. */
  fetch: (request: Uint8Array) => Awaitable<Uint8Array>;
}

export interface HandOverOptions extends Pick<ConnectOptions, "home" | "store"> {
  /** What `takeOver` gave its `fetch`. */
  request: Uint8Array;
  /**
   * Go ahead if contacts have yet to fetch over 500 MB of files. Those that do not fit fail, unless
   * the folder `parts` is copied into the new home.
   */
  leaveFiles?: boolean;
}

export async function takeOverHome(
  platform: Platform,
  options: TakeOverOptions & SessionOptions,
): Promise<void> {
  const home = homeOf(platform, options);
  if (await hasIdentity(home, options)) {
    const { agent } = await withStore(home, options, (store) => load(home, store));
    try {
      agent.refuseTakeOver();
    } finally {
      agent.close();
    }
  }
  const { approver, occasion } = await newcomer(home, options, true);
  const key = randomKey();
  const chain = await approver.issue({ leafKey: publicKey(key), previous: null }, occasion);
  const handover = await options.fetch(handoverRequest(chain, key));
  const summary = handoverPrompt(chain, key, handover);
  const signature = await approver.answer(summary, { ...occasion, root: chainRoot(chain) });
  if (typeof signature === "string") {
    throw refusal("declined", "the person did not sign the summary, so nothing was taken over");
  }
  await admit(platform, home, { chain, key });
  const luggage = new Map(handoverLuggage(key, handover).map((it) => [it.key, it.value]));
  const arrive = async (settings: Options) => {
    const agent = Agent.fromHandover(chain, key, settings, handover, signature);
    for (const { file, number, hash } of agent.partsToCarry()) {
      const sealed = luggage.get(hash);
      if (sealed) await home.keep(partName(file, number), sealed);
    }
    return agent;
  };
  await withStore(home, options, (store) => storeNew(home, store, options, arrive));
}

export function handOverHome(platform: Platform, options: HandOverOptions): Promise<Uint8Array> {
  return withIdentity(platform, options, async ({ home, store, key, parts }) => {
    const { request, leaveFiles = false } = options;
    const luggage = [];
    for (const { file, number, hash } of parts) {
      // One that is gone fails its file at the new host, as it would here.
      const value = await home.read(partName(file, number));
      if (value) luggage.push({ key: hash, value });
    }
    const records = await allRecords(store);
    const { handover, batch } = handOverStore(key, records, request, luggage, leaveFiles);
    await store.write(batch);
    return handover;
  });
}

export function recoverHome(platform: Platform, options: RecoverOptions): Promise<void> {
  return withIdentity(platform, options, async ({ home, store, previous }) => {
    const [key, { approver }] = [randomKey(), options];
    const occasion = {
      home,
      name: chainName(previous).asString(),
      relay: relayOf(chainPin(previous).address),
      root: chainRoot(previous),
      isRecovery: true,
      signal: new AbortController().signal,
    };
    await approver.check?.(occasion);
    const chain = await approver.issue({ leafKey: publicKey(key), previous }, occasion);
    const fresh = await keepNextKey(home);
    // Another recovery may have ended while the person was asked.
    const { agent, storage } = await load(home, store);
    agent.close();
    await store.write(recoverStore(storage.key, await allRecords(store), chain, key, fresh));
  });
}

export function restoreHome(platform: Platform, options: ConnectOptions): Promise<void> {
  return withIdentity(platform, options, async ({ store, key }) => {
    await store.write(restoreStore(key, await store.records()));
  });
}

type Place = Pick<ConnectOptions, "home" | "store">;

interface Found {
  home: Home;
  store: Store;
  key: Uint8Array;
  previous: string;
  parts: readonly FilePart[];
}

export async function hasIdentity(home: Home, place: Place): Promise<boolean> {
  if (!place.store && !(await home.hasStore())) return false;
  return withStore(home, place, async (store) => (await store.revision()) > 0);
}

async function withIdentity<T>(
  platform: Platform,
  place: Place,
  work: (found: Found) => Promise<T>,
): Promise<T> {
  const home = homeOf(platform, place);
  if (!(await hasIdentity(home, place))) throw noIdentity(home);
  return withStore(home, place, async (store) => {
    const { agent, storage } = await load(home, store);
    const [previous, parts] = [agent.chain(), agent.partsToCarry()];
    agent.close();
    return work({ home, ...storage, previous, parts });
  });
}

/** A store that the host brought stays open, for the client that follows. */
export async function withStore<T>(home: Home, place: Place, work: (store: Store) => Promise<T>) {
  const store = place.store ?? (await home.openStore());
  try {
    return await work(store);
  } finally {
    if (!place.store) await store.close();
  }
}

async function allRecords(store: Store) {
  const records = [...(await store.records())];
  for (let after = ""; ;) {
    const page = await store.logPage(after, 4096);
    const last = page.at(-1);
    if (!last) return records;
    records.push(...page);
    after = last.key;
  }
}
