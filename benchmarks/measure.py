"""Measures the time and peak memory of whole processes, and the time of calls."""

from __future__ import annotations

import hashlib
import platform
import shlex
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


def run_in_turn(command: list[str], baseline: list[str], repeats: int) -> tuple[Cost, Cost]:
    """The pair of runs with the median ratio of CPU times. Drift affects both of a pair alike."""
    pairs = []
    for _ in range(repeats):
        pairs.append((run_once(command), run_once(baseline)))
        if sum(run.cpu_seconds for run in pairs[0]) > LONG_ROUND_SECONDS:
            break
    pairs.sort(key=lambda pair: pair[0].cpu_seconds / pair[1].cpu_seconds)
    return pairs[len(pairs) // 2]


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
