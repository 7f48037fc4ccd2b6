// Gives a JavaScript sample the names that docs/concepts.md describes.

import assert from "node:assert/strict";

import { Agent, publicKey, Wallet } from "../../wasm/dist/node.js";
import { randomKey, settle } from "../../wasm/tests/support/people.mjs";

const [stores, wallets, storeKey] = [new Map(), new Map(), randomKey()];

function newAgent(owner) {
  const key = randomKey();
  const chain = owner.issue(publicKey(key), `https://relay.example/${stores.size}`);
  stores.set(owner.root(), new Map());
  wallets.set(owner.root(), owner);
  return new Agent(chain, key, { storeKey });
}

function commit(agent) {
  const batch = agent.prepare();
  if (batch === null) return { packets: [], prompts: [], events: [] };
  for (const { key, value } of batch.changes) stores.get(agent.root()).set(key, value);
  return agent.confirm(batch.revision);
}

function records(agent) {
  const store = stores.get(agent.root());
  const keys = [...store.keys()].filter((key) => store.get(key)).sort();
  return keys.map((key) => ({ key, value: store.get(key) }));
}

const wallet = new Wallet(randomKey(), "Alice");
const [alice, bob] = [wallet, new Wallet(randomKey(), "Bob")].map(newAgent);
bob.enterCode(alice.offerCode());
settle(alice, bob, commit);

Object.assign(globalThis, { alice, bob, wallet, records, storeKey, assert });
globalThis.settle = () => settle(alice, bob, commit, wallets);
