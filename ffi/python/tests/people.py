"""What the tests and the benchmark share."""

import secrets
from collections.abc import Callable

import handfast

Release = Callable[[handfast.Agent], handfast.Output]


def make_agent(name: str, options: handfast.Options | None = None) -> handfast.Agent:
    leaf_key = secrets.token_bytes(32)
    with handfast.Wallet(secrets.token_bytes(32), name) as wallet:
        chain = wallet.issue(handfast.public_key(leaf_key), f"https://relay.example/{name}")
    return handfast.Agent(chain, leaf_key, options=options)


def forward(
    agent: handfast.Agent, peer: handfast.Agent, release: Release = handfast.Agent.flush
) -> handfast.Output:
    output = release(agent)
    for packet in output.packets:
        peer.receive(packet.bytes)
    return output


def settle(
    alice: handfast.Agent, bob: handfast.Agent, release: Release = handfast.Agent.flush
) -> list[handfast.Output]:
    """Approves every prompt until both are quiet, and returns all that they released."""
    outputs: list[handfast.Output] = []
    while not outputs or any(last.packets or last.prompts for last in outputs[-2:]):
        for agent, peer in (alice, bob), (bob, alice):
            outputs.append(forward(agent, peer, release))
            for prompt in outputs[-1].prompts:
                agent.approve(prompt.item, handfast.CodeProof(code=str(prompt.code)))
    return outputs


def bonded_pair() -> tuple[handfast.Agent, handfast.Agent]:
    alice, bob = make_agent("alice"), make_agent("bob")
    bob.enter_code(alice.offer_code())
    settle(alice, bob)
    return alice, bob
