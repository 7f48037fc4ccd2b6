// Two scripted agents settle an API's field list, and their people ratify it.

import {
  Agent,
  Wallet,
  publicKey,
  verifyConsent,
  type NegotiationId,
  type Untrusted,
} from "handfast";

/** An agent whose model is two lists. */
class Side {
  readonly wallet: Wallet;
  readonly agent: Agent;

  constructor(
    readonly name: string,
    readonly needs: readonly string[],
    readonly refuses: readonly string[],
  ) {
    const [wallet, key] = [new Wallet(randomKey(), name), randomKey()];
    this.agent = new Agent(wallet.issue(publicKey(key), `https://relay.example/${name}`), key);
    this.wallet = wallet;
  }

  /** The status is all that a move depends on. A real model reads `proposal.forModel()`. */
  takeTurn(id: NegotiationId): void {
    const { state, turn, turnsLeft, version, proposal } = this.agent.negotiation(id);
    if (state !== "open" || turn === "theirs") return;
    const offered = proposal ? fieldsIn(proposal) : [];
    // It asks for what it needs in its first proposal, and after that only strikes out.
    const asks = version < 2 ? this.needs : [];
    const fields = [...new Set([...offered, ...asks])]
      .filter((field) => !this.refuses.includes(field))
      .sort();

    if (fields.join() === offered.join()) {
      console.log(`${this.name}'s agent accepts version ${String(version)}`);
      this.agent.acceptProposal(id, version);
    } else if (turnsLeft === 0) {
      this.agent.closeNegotiation(id);
    } else {
      const content = JSON.stringify({ fields });
      console.log(`${this.name}'s agent proposes ${content}, with ${String(turnsLeft)} turns left`);
      this.agent.makeProposal(id, content);
    }
  }

  /** Asks the person, hands the packets to `peer`, and says how much there was to do. */
  serve(peer: Side): number {
    const { prompts, packets } = this.agent.flush();
    for (const { item, text, request } of prompts) {
      // Only the person sees a prompt, and their wallet signs once they agree.
      console.log(`  ${this.name}'s person approves "${text.split("\n", 1).join()}"`);
      this.agent.approve(item, { type: "root", signature: this.wallet.sign(request) });
    }
    for (const { bytes } of packets) peer.agent.receive(bytes);
    return prompts.length + packets.length;
  }
}

function randomKey(): Uint8Array {
  return crypto.getRandomValues(new Uint8Array(32));
}

/** A proposal is JSON, but the peer chose its shape. */
function fieldsIn(proposal: Untrusted): string[] {
  const offer = JSON.parse(new TextDecoder().decode(proposal.bytes)) as { fields?: unknown } | null;
  return Array.isArray(offer?.fields) ? offer.fields.filter((it) => typeof it === "string") : [];
}

function relay(): void {
  while (client.serve(server) + server.serve(client) > 0);
}

const client = new Side("Client", ["id", "email", "birthday"], ["cursor"]);
const server = new Side("Server", ["id", "etag", "cursor"], ["birthday"]);
server.agent.enterCode(client.agent.offerCode());
relay();

const id = client.agent.openNegotiation(server.agent.root(), {
  goal: "Settle the fields of GET /users/{id}",
  criteria: "The client can show a profile, and the server can cache it",
  discretion: "Add or drop any field",
  turns: 6,
  deadline: Date.now() + 3_600_000,
  rootRequired: false,
});
relay();

while (client.agent.negotiation(id).state === "open") {
  for (const side of [client, server]) {
    side.takeTurn(id);
    relay();
  }
}

const { context } = client.agent.negotiation(id);
const roots = [client.agent.root(), server.agent.root()];
const { terms, content } = verifyConsent(server.agent.exportRecord(context), { roots, context });
console.log(`A stranger verifies version ${String(terms.version)}: ${content}`);
