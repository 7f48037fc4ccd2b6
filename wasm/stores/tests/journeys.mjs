// What a stored agent must do on any store, in Node or in a browser. Each journey returns what it
// saw, for the test to judge.

import { makeAgent } from "../../tests/support/people.mjs";

const KEY = new Uint8Array(32).fill(7);

/** @param {(name: string) => Promise<import("handfast/stores").Store>} open */
export function journeys(api, { StoredAgent, checkStore }, open) {
  const create = async (name, key = KEY) =>
    StoredAgent.create(await open(name), key, makeAgent(api, name, { storeKey: KEY }));
  const load = async (name) => StoredAgent.open(await open(name), KEY);

  /** Alice, Bob, and a second process on Bob's store. */
  async function three() {
    const [alice, bob] = [await create("alice"), await create("bob")];
    const code = await alice.run((agent) => agent.offerCode());
    await bob.run((agent) => agent.enterCode(code));
    await settle(alice, bob);
    return [alice, bob, await load("bob")];
  }

  return {
    conforms: () => checkStore(() => open("agent")).then(() => "passed"),

    async carelessStore() {
      const careless = async () => {
        const store = await open("agent");
        const write = store.write.bind(store);
        store.write = async (batch) => write({ ...batch, revision: (await store.revision()) + 1 });
        return store;
      };
      return checkStore(careless).catch((error) => error.message);
    },

    async keysAndOwners() {
      const attempts = [() => create("a", new Uint8Array(32)), () => load("a")];
      attempts.push(() => create("a"), attempts[1]);
      return codes([...attempts, () => create("a")]);
    },

    async twinsSendAtOnce() {
      const [alice, ...twins] = await three();
      const sends = [0, 1, 2, 3, 4, 5].map((number) => say(twins[number % 2], String(number)));
      await Promise.all(sends);
      for (const { bytes } of (await Promise.all(twins.map((it) => it.takePackets()))).flat()) {
        await alice.run((agent) => agent.receive(bytes));
      }
      return texts(await alice.claimEvents()).sort();
    },

    async twinsClaimAtOnce() {
      const [alice, ...twins] = await three();
      await say(alice, "hello");
      await carry(alice, twins[0]);
      return texts((await Promise.all(twins.map((twin) => twin.claimEvents()))).flat());
    },

    async failedClaim() {
      const [alice, bob] = await three();
      await say(alice, "hello");
      await carry(alice, bob);
      const failure = bob.claimEvents(() => Promise.reject(new Error("the disk is full")));
      return [await failure.catch((error) => error.message), ...texts(await bob.claimEvents())];
    },

    async wrongCodes() {
      const twins = [await create("bob"), await load("bob")];
      const item = await twins[0].run((agent) => agent.setPolicy({ acceptRequests: true }));
      const guess = (agent) => agent.approve(item, { type: "code", code: "0000-0000" });
      return codes([...twins, ...twins, ...twins].map((twin) => () => twin.run(guess)));
    },

    async restored() {
      const [alice] = await three();
      const bob = await StoredAgent.restore(await open("bob"), KEY);
      const last = (await bob.claimEvents()).at(-1).event.type;
      await settle(alice, bob);
      await say(alice, "welcome back");
      await carry(alice, bob);
      return [last, ...texts(await bob.claimEvents())];
    },
  };
}

export const EXPECTED = {
  conforms: "passed",
  carelessStore:
    "the store breaks a rule: any revision but the next is refused with store_conflict",
  keysAndOwners: ["store_key", "store_empty", "ok", "ok", "store_conflict"],
  twinsSendAtOnce: ["0", "1", "2", "3", "4", "5"],
  twinsClaimAtOnce: ["hello"],
  failedClaim: ["the disk is full", "hello"],
  wrongCodes: [...Array(5).fill("wrong_proof"), "too_many_tries"],
  restored: ["restored", "welcome back"],
};

async function settle(one, other) {
  while ((await carry(one, other)) + (await carry(other, one)) > 0);
}

async function carry(from, to) {
  const { packets, prompts } = await from.takeOutput();
  for (const { item, code } of prompts) {
    await from.run((agent) => agent.approve(item, { type: "code", code }));
  }
  for (const { bytes } of packets) await to.run((agent) => agent.receive(bytes));
  return packets.length + prompts.length;
}

function say(stored, text) {
  return stored.run((agent) =>
    agent.send(agent.contacts()[0].peer, new TextEncoder().encode(text)),
  );
}

function texts(notices) {
  return notices.flatMap(({ event }) => (event.type === "message" ? [event.body.forPerson()] : []));
}

async function codes(attempts) {
  const results = [];
  const passed = () => "ok";
  for (const attempt of attempts) results.push(await attempt().then(passed, (it) => it.code));
  return results;
}
