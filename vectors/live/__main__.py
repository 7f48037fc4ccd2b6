"""Checks a step host against the Python: `python -m vectors.live [OPTIONS] COMMAND...`."""

import argparse
import secrets
from collections import Counter

from vectors.protocol.steps import StepHost

from .hosts import Host, Stored, Twins, started
from .journeys import JOURNEYS
from .walk import OpenOrder, Walk
from .world import Person, World

MOVES = 150


def journeys(other: Host, seed: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for journey in JOURNEYS:
        for role in "alice", "bob":
            world = World(f"{seed} {journey.__name__} {role}")
            hosts: dict[str, Host] = {"alice": other, "bob": other, role: StepHost()}
            try:
                journey(world, *(Person(world, Stored(hosts[name]), name) for name in hosts))
            except Exception as failure:
                failure.add_note(f"in {journey.__name__}, with the Python as {role}; --seed {seed}")
                raise
            counts += world.counts + Counter(journeys=1)
    return counts


def walk(other: Host, seed: int) -> Counter[str]:
    twins, counts = Twins(other), Counter(walks=1)
    try:
        walk = Walk(World(f"{seed} walk"), twins)
        for _ in range(MOVES):
            walk.step()
    except OpenOrder:
        counts["walks cut short by an open order"] += 1
    except Exception as failure:
        failure.add_note(f"in a walk, after {twins.compared} answers; --seed {seed}")
        raise
    return counts + Counter({"answers compared": twins.compared})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vectors.live", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="else afresh")
    parser.add_argument("--journeys", type=int, default=1, help="rounds of all the journeys")
    parser.add_argument("--walks", type=int, default=10, help="differential walks")
    parser.add_argument("command", nargs="+", help="starts the step host")
    options = parser.parse_args()
    print(f"seed {options.seed}", flush=True)
    counts: Counter[str] = Counter()
    for run, rounds in (journeys, options.journeys), (walk, options.walks):
        for seed in range(options.seed, options.seed + rounds):
            with started(options.command) as other:
                counts += run(other, seed)
    print(", ".join(f"{count:,} {what}" for what, count in sorted(counts.items())))


if __name__ == "__main__":
    main()
