// Uses every entry of the package together, and says what it found.

import { entries } from "./entries.mjs";

const { Agent, HandfastError, Wallet, publicKey } = entries.handfast;
const { StoredAgent } = entries["handfast/stores"];
const { FileStore } = entries["handfast/stores/file"];
const { IndexedDbStore } = entries["handfast/stores/indexeddb"];

export async function check() {
  const name = crypto.randomUUID();
  const found = Object.entries(entries).map(([name, entry]) => [name, namesIn(entry)]);
  return JSON.stringify({
    exports: Object.fromEntries(found),
    copies: copies(),
    file: await storeAndLoad(() => FileStore.open(`stores/${name}`)),
    indexeddb: await storeAndLoad(() => IndexedDbStore.open(name)),
  });
}

/** The names that two entries export, as two different things. */
function copies() {
  const all = Object.values(entries);
  const differs = (name, value) => all.some((other) => name in other && other[name] !== value);
  return all.flatMap((entry) => namesIn(entry).filter((name) => differs(name, entry[name])));
}

function namesIn(entry) {
  const addedByLoaders = ["__esModule", "default", "module.exports"];
  return Object.keys(entry)
    .filter((name) => !addedByLoaders.includes(name))
    .sort();
}

async function storeAndLoad(open) {
  const [root, leaf, storeKey] = [1, 2, 3].map(() => crypto.getRandomValues(new Uint8Array(32)));
  const chain = new Wallet(root, "Zoë").issue(publicKey(leaf), "https://relay.example/zoe");
  const create = async () =>
    StoredAgent.create(await open(), storeKey, new Agent(chain, leaf, { storeKey }));
  try {
    const first = await create();
    await first.run((agent) => agent.createInvite());
    await first.close();
    const again = await create().catch((error) => error instanceof HandfastError && error.code);
    const later = await StoredAgent.open(await open(), storeKey);
    const invites = await later.read((agent) => agent.invites().length);
    await later.close();
    return `${invites} invite, ${again}`;
  } catch (error) {
    if (error instanceof HandfastError) return error.message;
    throw error;
  }
}
