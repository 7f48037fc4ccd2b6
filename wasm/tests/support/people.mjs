// Agents with fresh keys, for tests and benchmarks in Node or in a browser.

export const randomKey = () => crypto.getRandomValues(new Uint8Array(32));

/** @param {typeof import("handfast")} api */
export function makeAgent(api, name, { leafKey = randomKey(), ...options } = {}) {
  const wallet = new api.Wallet(randomKey(), name);
  const chain = wallet.issue(api.publicKey(leafKey), `https://relay.example/${name}`);
  wallet.close();
  return new api.Agent(chain, leafKey, options);
}

/** Two agents whose people have both approved their bond. */
export function bonded(api) {
  const agents = [makeAgent(api, "alice"), makeAgent(api, "bob")];
  agents[1].enterCode(agents[0].offerCode());
  settle(...agents);
  return agents;
}

/** Carries packets and approves prompts until none are left. Gives the events of both agents. */
export function settle(alice, bob, release = (agent) => agent.flush(), wallets = new Map()) {
  const events = [];
  const serve = (agent, peer) => {
    const output = release(agent);
    for (const { bytes } of output.packets) peer.receive(bytes);
    for (const { item, code, request } of output.prompts) {
      if (code) agent.approve(item, { type: "code", code });
      else
        agent.approve(item, { type: "root", signature: wallets.get(agent.root()).sign(request) });
    }
    events.push(...output.events.map((notice) => notice.event));
    return output.packets.length + output.prompts.length;
  };
  while (serve(alice, bob) + serve(bob, alice) > 0);
  return events;
}
