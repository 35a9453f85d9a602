"""Feeds the reader damaged bytecode. It must accept each file, or refuse it with an error."""

from __future__ import annotations

import random
from functools import cache

from tests.fuzz.mutation import Crash, mutate_bytes, problem_with, samples

AWKWARD_NUMBERS = [b"\x01", b"\xff", b"\xfe\xff", b"\x80" + b"\xff" * 7, b"\x00" + b"\xff" * 8]


@cache
def encoded(text, version):
    """A sample as bytecode; None if it is invalid, or the version too old for it."""
    import pyopt
    from pyopt.bytecode.writer import write_bytecode

    try:
        return b"".join(write_bytecode(pyopt.parse(text, allow_unregistered=True), version))
    except pyopt.CompileError:
        return None


def overwrite(rng, data):
    """Keeps the sizes of the sections, so that the damage is met further in."""
    start = rng.randrange(len(data))
    nearby = bytes([data[start] + rng.choice([-4, -2, 2, 4]) & 255])
    new = rng.choice([nearby, nearby, bytes([rng.choice(data)]), rng.choice(AWKWARD_NUMBERS)])
    return data[:start] + new + data[start + len(new) :]


def mutated_input(seed):
    rng = random.Random(f"bytecode {seed}")
    data = None
    while data is None:
        data = encoded(rng.choice(samples()), rng.choice([*range(7), 6, 6]))
    for mutate in rng.choices([overwrite, mutate_bytes], [6, 1], k=rng.choice([1, 1, 1, 2, 4])):
        data = mutate(rng, data) if data else data
    return data


def check_inputs(seeds):
    inputs = {seed: mutated_input(seed) for seed in seeds}
    problems = {s: problem_with(inputs[s], allow_unregistered=s % 2 == 0) for s in seeds}
    return [Crash("bytecode", s, inputs[s], problems[s]) for s in seeds if problems[s]]
