"""Checks a step host against the Python: `python -m vectors.live [OPTIONS] COMMAND...`."""

import argparse
import secrets
from collections import Counter
from collections.abc import Sequence
from random import Random

from vectors.protocol.steps import StepHost

from . import keys
from .archive import fill_the_archive
from .hosts import Host, Stored, Twins, started
from .journeys import JOURNEYS, Journey
from .judge import Judge
from .key_walks import ApproverWalk, RecoveryWalk
from .liar import Liar
from .limits import LIMITS
from .variations import vary
from .walk import OpenOrder, Walk
from .world import Person, World

MOVES = 150
VARIATIONS = 1000


def journeys(
    other: Host, _: Judge, seed: int, chosen: Sequence[Journey] = (*JOURNEYS, *keys.JOURNEYS)
) -> Counter[str]:
    counts: Counter[str] = Counter()
    for journey in chosen:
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


def walks(other: Host, judge: Judge, seed: int) -> Counter[str]:
    counts = Counter(walks=1)
    try:
        kind = (Walk, ApproverWalk, Walk, RecoveryWalk)[seed % 4]
        walk = kind(World(f"{seed} walk"), Twins(other, judge))
        for _ in range(MOVES):
            counts["moves"] += 1
            walk.step()
    except OpenOrder:
        counts["walks cut short where the spec allows both"] += 1
    except Exception as failure:
        failure.add_note(f"in a walk, at move {counts['moves']}; --seed {seed}")
        raise
    return counts


def variations(other: Host, judge: Judge, seed: int) -> Counter[str]:
    random = Random(f"{seed} variations")
    try:
        for _ in range(VARIATIONS):
            vary(random, other, judge)
    except Exception as failure:
        failure.add_note(f"in a variation; --seed {seed}")
        raise
    return Counter(variations=VARIATIONS)


def limits(other: Host, judge: Judge, seed: int) -> Counter[str]:
    for limit in LIMITS:
        world, twins = World(f"{seed} {limit.__name__}"), Twins(other, judge)
        try:
            limit(world, Person(world, twins, "alice"), Liar(world, "bob"))
        except Exception as failure:
            failure.add_note(f"in {limit.__name__}; --seed {seed}")
            raise
    return Counter(limits=len(LIMITS)) + journeys(other, judge, seed, [fill_the_archive])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vectors.live", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="else afresh")
    parser.add_argument("--journeys", type=int, default=1, help="rounds of all the journeys")
    parser.add_argument("--walks", type=int, default=10, help="differential walks")
    parser.add_argument("--variations", type=int, default=1, help="thousands of changed cases")
    parser.add_argument("--limits", type=int, default=0, help="rounds of the large limits")
    parser.add_argument("command", nargs="+", help="starts the step host")
    options = parser.parse_args()
    print(f"seed {options.seed}", flush=True)
    counts: Counter[str] = Counter()
    judge = Judge()
    for run in journeys, walks, variations, limits:
        for seed in range(options.seed, options.seed + getattr(options, run.__name__)):
            with started(options.command) as other:
                counts += run(other, judge, seed)
    print(", ".join(f"{count:,} {what}" for what, count in sorted(counts.items())))
    calls, codes = len(judge.calls), len(judge.codes)
    print(f"compared {judge.answers:,} answers, of {calls} calls and with {codes} refusal codes")


if __name__ == "__main__":
    main()
