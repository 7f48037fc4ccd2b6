"""Prints Python's rows of bench.tsv, given the folder of fixtures. The jobs are core/bench's."""

import itertools
import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

import handfast
import peers
from handfast import Agent, RootId, TaskId
from people import bonded_pair, forward, make_agent, settle

QUICK, ALONE = bool(os.environ.get("QUICK")), bool(os.environ.get("ALONE"))
ROUNDS, ROUND_NANOSECONDS = (1, 10_000_000) if QUICK else (9, 100_000_000)
MEBIBYTE = 1 << 20
HOUR = timedelta(hours=1)
NOTHING = handfast.Output(packets=(), events=(), prompts=())

Step = Callable[[], object]


def compare(job: str, size: int, ours: Step, peer: peers.Peer | None = None) -> None:
    """Prints the mean of each side's fastest round. With no peer, `make` adds our Rust's time."""
    steps = [None if ALONE else ours, *([peer.step] if peer else [])]
    rounds = [[one_round(step) if step else 0 for step in steps] for _ in range(ROUNDS)]
    least, *theirs = map(min, zip(*rounds, strict=True))
    print(job, "python", size, least, *([peer.name] if peer else []), *theirs, sep="\t", flush=True)


def one_round(step: Step) -> int:
    """What the last step returns is freed once the clock has stopped."""
    start, calls = time.perf_counter_ns(), 0
    while (elapsed := time.perf_counter_ns() - start) < ROUND_NANOSECONDS:
        for _ in range(more := calls // 4 + 1):
            _kept = step()
        calls += more
    return elapsed // calls


def fixture(name: str) -> Iterator[bytes]:
    with Path(sys.argv[1], name).open("rb") as file:
        while length := file.read(4):
            yield file.read(int.from_bytes(length, "little"))


def stored_agent(name: str) -> Agent:
    return make_agent(name, handfast.Options(store_key=secrets.token_bytes(32)))


def commit(agent: Agent) -> handfast.Output:
    """Seals a batch, and writes it nowhere."""
    batch = agent.prepare()
    output = agent.confirm(batch.revision) if batch else NOTHING
    for notice in output.events:
        agent.mark_handled(notice.id)
    return output


def stream(size: int, durable: bool = False) -> Step:
    make, release = (stored_agent, commit) if durable else (make_agent, Agent.flush)
    alice, bob, body = make("alice"), make("bob"), secrets.token_bytes(size)
    bob.enter_code(alice.offer_code())
    settle(alice, bob, release)
    peer = bob.root()

    def step() -> None:
        alice.send(peer, body)
        forward(alice, bob, release)
        (notice,) = forward(bob, alice, release).events
        assert isinstance(notice.event, handfast.MessageEvent)
        assert notice.event.body.as_bytes() == body

    return step


def rekey() -> Step:
    (alice, bob), start = bonded_pair(), datetime.now(UTC)
    peer, times = bob.root(), (start + timedelta(minutes=10 * n) for n in itertools.count(1))

    def step() -> None:
        now, replied = next(times), 0
        alice.send(peer, b"hello", now=now)
        while packets := alice.flush().packets:
            for packet in packets:
                bob.receive(packet.bytes, now=now)
            for packet in bob.flush().packets:
                alice.receive(packet.bytes, now=now)
                replied += len(packet.bytes)
        assert replied > 1120, "there was no rollover"

    return step


def pairing() -> Step:
    pairs = itertools.cycle([(make_agent("alice"), make_agent("bob")) for _ in range(64)])

    def step() -> None:
        alice, bob = next(pairs)
        bob.enter_code(alice.offer_code())
        events = [notice.event for output in settle(alice, bob) for notice in output.events]
        assert sum(isinstance(event, handfast.BondedEvent) for event in events) == 2

    return step


def load(bonds: int) -> Step:
    key = next(fields := fixture(f"load-{bonds}"))
    records = [handfast.Record(key=name.decode(), value=next(fields)) for name in fields]
    assert len(Agent.load(key, records).contacts()) == bonds
    return lambda: Agent.load(key, records)


def grant(warm: bool) -> Step:
    millis, principal, key_set, revocations, *rest = map(bytes.decode, fixture("grants"))
    start = datetime.fromtimestamp(0, UTC) + timedelta(milliseconds=int(millis))
    now, header = start + timedelta(minutes=2), handfast.HttpHeader
    requests = [
        handfast.HttpRequest(
            method="GET",
            url="https://api.example/docs/plan",
            headers=(header(name="Authorization", value=text), header(name="DPoP", value=proof)),
        )
        for text, proof in zip(rest[1::3], rest[2::3], strict=True)
    ]

    def steps() -> Iterator[None]:
        # A verifier finds each grant new, and accepts each proof, only once.
        while verifier := handfast.GrantVerifier(
            RootId(principal), key_set, revocations, now=start
        ):
            for text, request in zip(rest[::3], requests, strict=True):
                if warm:
                    found = verifier.authorize("read", "docs/plan", now=now, request=request).grant
                else:
                    found = verifier.verify(text, now=now)
                assert len(found.links) == 3
                yield

    return steps().__next__


def chain() -> Step:
    pem = (agent := make_agent("alice")).chain()
    certificates, root = handfast.read_certificates(pem.encode()), agent.root()

    def step() -> None:
        assert handfast.verify_chain(certificates, root=root) == pem

    return step


def consent(people: int, size: int) -> tuple[Step, peers.Peer]:
    record, *roots = map(bytes.decode, fixture(f"consent-{people}-{size}"))
    expected = handfast.ExpectedConsent(roots=tuple(map(RootId, roots)), context="bench")

    def step() -> None:
        assert len(handfast.verify_consent(record, expected=expected).approvers) == people

    content = handfast.verify_consent(record, expected=expected).content
    return step, peers.documents(3 * people, content)


def audit_commit() -> Step:
    agent, looser = stored_agent("alice"), handfast.Policy(accept_requests=True)

    def step() -> None:
        item = agent.set_policy(policy=looser)
        assert item
        agent.decline(item)
        batch = agent.prepare()
        assert batch
        assert any(change.key.startswith("log/") for change in batch.changes)
        for notice in agent.confirm(batch.revision).events:
            agent.mark_handled(notice.id)

    return step


def audit_verify(root: str, export: bytes) -> Step:
    options = handfast.AuditOptions(allow_unsigned=True)

    def step() -> None:
        with handfast.AuditVerifier(RootId(root), options=options) as verifier:
            verifier.push(export)
            assert verifier.finish().head.count == 1000

    return step


def artifact(size: int) -> Step:
    pieces = [secrets.token_bytes(1 << 18) for _ in range(size >> 18)]
    whole = b"".join(pieces)

    def step() -> None:
        with handfast.ArtifactWriter() as writer:
            sealed, done = [*map(writer.push, pieces), writer.finish()], 0
            with writer.reader() as reader:
                for opened in map(reader.push, sealed):
                    assert whole.startswith(opened, done)
                    done += len(opened)
                assert reader.finish() == whole[done:]

    return step


def negotiation() -> Step:
    (alice, bob), (offer, counter) = bonded_pair(), map(bytes.decode, fixture("offers"))
    brief = handfast.Brief(
        goal="goal",
        criteria="criteria",
        discretion="discretion",
        turns=2,
        deadline=datetime.now(UTC) + HOUR,
        root_required=False,
        least=handfast.Strength.HOST,
    )

    def step() -> None:
        name = alice.open_negotiation(bob.root(), brief)
        settle(alice, bob)
        alice.make_proposal(name, offer)
        settle(alice, bob)
        version = bob.make_proposal(name, counter)
        settle(alice, bob)
        alice.accept_proposal(name, version)
        settle(alice, bob)
        assert alice.negotiation(name).state == handfast.NegotiationState.AGREED

    return step


def task() -> Step:
    (alice, bob), needs, where = bonded_pair(), ("read", "write"), ("docs",)
    text = next(fixture("offers")).decode()
    requester, worker, deadline = alice.root(), bob.root(), datetime.now(UTC) + HOUR
    holder = handfast.ContactGrantHolder(peer=requester)
    scope = handfast.GrantScope(capabilities=needs, resources=where)
    issued = bob.issue_grant(offer=handfast.GrantOffer(holder=holder, scope=scope))
    settle(alice, bob)
    held = str(alice.grant(issued).grant)
    result = handfast.TaskResult(
        outcome=handfast.TaskOutcome.SUCCEEDED,
        artifacts=(),
        usage=handfast.Amounts(),
        isolation=handfast.Isolation.SANDBOX,
    )

    def step() -> None:
        name = TaskId(secrets.token_hex(16))
        terms = handfast.TaskTerms(id=name, capabilities=needs, resources=where, deadline=deadline)
        alice.request_task(worker, held, text, terms=terms)
        settle(alice, bob)
        alice.confirm_task(name, 1, held)
        settle(alice, bob)
        bob.finish_task(requester, name, result)
        settle(alice, bob)
        assert alice.task(requester, name).state == handfast.TaskState.FINISHED

    return step


def main() -> None:
    for size in 64, 1024, 16_384, 61_440:
        compare("stream", size, stream(size), peers.olm_stream(size))
    compare("stream-floor", MEBIBYTE, stream(MEBIBYTE), peers.cipher(MEBIBYTE))
    for size in 64, 1024:
        compare("durable", size, stream(size, durable=True), peers.olm_stream(size, durable=True))
    compare("rekey", 0, rekey(), peers.olm_set_up())
    compare("pairing", 0, pairing(), peers.olm_set_up())
    for bonds in (1000,) if QUICK else (1000, 100_000):
        compare("load", bonds, load(bonds), peers.olm_load(bonds))
    compare("grant-cold", 3, grant(warm=False), peers.biscuit())
    compare("grant-warm", 3, grant(warm=True), peers.biscuit())
    compare("chain", 2, chain(), peers.documents(2))
    for people, size in itertools.product((2, 64), (1024, MEBIBYTE)):
        compare(f"consent-{people}", size, *consent(people, size))
    compare("audit-commit", 1, audit_commit())
    root, export = fixture("audit")
    lines = export.decode().splitlines()
    compare("audit-verify", 1000, audit_verify(root.decode(), export), peers.documents(0, *lines))
    for size in MEBIBYTE, 32 * MEBIBYTE:
        compare("artifact", size, artifact(size), peers.cipher(size, hashed=True))
    compare("negotiation", 1024, negotiation())
    compare("task", 1024, task())


if __name__ == "__main__":
    main()
