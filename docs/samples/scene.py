"""Runs a Python sample with the names that docs/concepts.md describes."""

import runpy
import secrets
import sys

import handfast

wallet = handfast.Wallet(secrets.token_bytes(32), "Alice")
store_key = secrets.token_bytes(32)
stores: dict[str, dict[str, bytes | None]] = {}
wallets: dict[str, handfast.Wallet] = {}


def new_agent(owner: handfast.Wallet) -> handfast.Agent:
    key = secrets.token_bytes(32)
    chain = owner.issue(handfast.public_key(key), f"https://relay.example/{len(stores)}")
    stores[owner.root()], wallets[owner.root()] = {}, owner
    return handfast.Agent(chain, key, options=handfast.Options(store_key=store_key))


def records(agent: handfast.Agent) -> list[handfast.Record]:
    stored = sorted(stores[agent.root()].items())
    return [handfast.Record(key=key, value=value) for key, value in stored if value]


def settle() -> list[handfast.Event]:
    events: list[handfast.Event] = []
    while serve(alice, bob, events) | serve(bob, alice, events):
        pass
    return events


def serve(agent: handfast.Agent, peer: handfast.Agent, events: list[handfast.Event]) -> bool:
    if not (batch := agent.prepare()):
        return False
    stores[agent.root()].update((change.key, change.value) for change in batch.changes)
    output = agent.confirm(batch.revision)
    for packet in output.packets:
        peer.receive(packet.bytes)
    for prompt in output.prompts:
        if prompt.code:
            agent.approve(prompt.item, handfast.CodeProof(code=prompt.code))
        else:
            signature = wallets[agent.root()].sign(prompt.request)
            agent.approve(prompt.item, handfast.RootProof(signature=signature))
    events.extend(notice.event for notice in output.events)
    return True


alice, bob = new_agent(wallet), new_agent(handfast.Wallet(secrets.token_bytes(32), "Bob"))
bob.enter_code(alice.offer_code())
settle()

names = {"alice": alice, "bob": bob, "wallet": wallet, "settle": settle, "records": records}
runpy.run_path(sys.argv[1], names | {"store_key": store_key}, "__main__")
