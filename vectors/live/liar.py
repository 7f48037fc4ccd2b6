"""A contact who holds the keys, and so can put damaged content and frames past the tag."""

from dataclasses import replace
from random import Random

from vectors.protocol.agent import Agent
from vectors.protocol.exchanges import Kind, Request, content
from vectors.protocol.frames import Ack, Frame, Message, Position, Probe, Report, Rest
from vectors.protocol.steps import StepHost

from .hosts import Stored
from .world import Person, World


def damage(random: Random, data: bytes) -> bytes:
    # Lengths, numbers and kinds are mostly near the two ends.
    places = range(len(data))
    index = random.choice([*places[:48], *places[-24:], *random.choices(places, k=24)])
    byte = random.choice([0, 1, 255, data[index] + 1, data[index] - 1]) % 256
    changed = data[:index] + bytes([byte]) + data[index + 1 :]
    return random.choice([changed] * 6 + [data[:index], data + b"\0"])


class Liar(Person):
    """Only the Python plays it, so its own answers are not compared."""

    def __init__(self, world: World, name: str) -> None:
        self.python = StepHost()
        self.said: list[bytes] = []
        super().__init__(world, Stored(self.python), name)

    @property
    def agent(self) -> Agent:
        agent: Agent = self.python.objects[self.name]
        return agent

    def commit(self) -> None:
        self.agent.host.on_refused.clear()
        waiting = [message.content for bond in self.agent.bonds for message in bond.stream.outbox]
        self.said += [said for said in waiting if said and said not in self.said]
        super().commit()

    def lie(self) -> None:
        random = self.world.random
        self.ask("tick")
        for bond in [bond for bond in self.agent.bonds if bond.epochs.live][:1]:
            if self.said and random.random() < 0.8:
                said = random.choice(self.said[-10:])
                bond.queue(random.choice([said, *[damage(random, said)] * 3]))
                continue
            stream = bond.stream
            base, end = self._near(stream.base), self._near(stream.end)
            rests: list[Rest] = [
                Ack(),
                Probe(base, end.count, random.randrange(2)),
                Report(self._near(stream.received).count, random.randrange(2)),
                Message(end, random.randbytes(8), b"\3"),
            ]
            frame = Frame(
                self._near(stream.received),
                random.randrange(4),
                random.choice(rests),
                random.randrange(8),
            )
            bond.post(bond.seal(random.choice([frame.encode(), damage(random, frame.encode())])))
        self.commit()

    def call_service(self, service: str) -> None:
        """No call of an agent's sends a request, so it writes the frames itself."""
        random, name = self.world.random, self.world.random.randrange(3)
        until, target = (
            self.world.now + random.choice([0, 900, 10**5]),
            random.choice(["/a/b", "/c"]),
        )
        frames = [Request(until, 100, service, "GET", target).frame(name), Kind.ASK.frame(name)]
        self.ask("tick")
        for bond in [bond for bond in self.agent.bonds if bond.epochs.live][:1]:
            bond.queue(content(random.sample(frames, random.randint(1, 2))))
        self.commit()

    def _near(self, position: Position) -> Position:
        offset = self.world.random.choice([0] * 8 + [1, -1, 1535, 1536, 2**31 - 1, 2**31])
        return replace(position, count=(position.count + offset) % 2**32)
