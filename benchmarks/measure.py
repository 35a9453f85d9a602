"""Measures the time and peak memory of whole processes, and the time of calls."""

from __future__ import annotations

import hashlib
import platform
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

LAUNCHER = Path(__file__).with_name("launcher.py")

# Commands that take this long between them vary little, and are not repeated.
LONG_ROUND_SECONDS = 10


class CommandError(Exception):
    """A measured command failed."""


@dataclass(frozen=True)
class Cost:
    """What a run took, and a digest of what it printed."""

    cpu_seconds: float
    wall_seconds: float
    peak_bytes: float
    output_digest: bytes


def run_once(command: list[str]) -> Cost:
    with tempfile.NamedTemporaryFile() as output:
        launch = [sys.executable, "-I", "-S", str(LAUNCHER), output.name, *command]
        process = subprocess.run(launch, capture_output=True, text=True, errors="replace")
        if process.returncode != 0 or not process.stdout.startswith("0 "):
            reason = process.stderr.strip().partition("\n")[0] or "no message"
            raise CommandError(f"{shlex.join(command)}: {reason}")
        _, cpu_seconds, wall_seconds, peak_bytes = map(float, process.stdout.split())
        with open(output.name, "rb") as printed:
            digest = hashlib.file_digest(printed, "sha256").digest()
    return Cost(cpu_seconds, wall_seconds, peak_bytes, digest)


def run_in_turn(commands: list[list[str]], repeats: int) -> list[Cost]:
    """The median cost of each command. They take turns, so that drift affects them alike."""
    rounds = []
    for _ in range(repeats):
        rounds.append([run_once(command) for command in commands])
        if sum(run.cpu_seconds for run in rounds[0]) > LONG_ROUND_SECONDS:
            break
    return [
        Cost(
            statistics.median(run.cpu_seconds for run in runs),
            statistics.median(run.wall_seconds for run in runs),
            statistics.median(run.peak_bytes for run in runs),
            runs[0].output_digest,
        )
        for runs in zip(*rounds)
    ]


def total(costs: Sequence[Cost]) -> Cost:
    """The cost of several runs, one after another."""
    return Cost(
        sum(cost.cpu_seconds for cost in costs),
        sum(cost.wall_seconds for cost in costs),
        max(cost.peak_bytes for cost in costs),
        b"".join(cost.output_digest for cost in costs),
    )


def best_times(
    calls: Sequence[Callable[[], object]], turns: int, seconds: float, pause: float
) -> list[float]:
    """The shortest run of each call. They take turns, so that drift affects them alike."""
    best = [float("inf")] * len(calls)
    for _ in range(turns):
        for index, call in enumerate(calls):
            time.sleep(pause)
            end = time.perf_counter() + seconds
            while (start := time.perf_counter()) < end:
                call()
                best[index] = min(best[index], time.perf_counter() - start)
    return best


def cpu_name() -> str:
    description = Path("/proc/cpuinfo")
    for line in description.read_text().splitlines() if description.exists() else []:
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
