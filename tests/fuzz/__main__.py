"""Checks generated programs and mutated inputs: `python -m tests.fuzz --help`."""

from __future__ import annotations

import os
import shlex
import sys
import time
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from tests.fuzz import bytecode, differential, mutation
from tests.fuzz.profiles import PROFILES
from tests.fuzz.profiles.affine import PYOPT_ONLY_PASSES
from tests.fuzz.tools import pipeline_flag, pyopt_tools, reference_tools

MUTATORS = {"parser": mutation, "bytecode": bytecode}
KINDS = [*PROFILES, *MUTATORS]
MUTATION_BATCH_SIZE = 500


class Findings:
    """Counts, prints and saves what went wrong."""

    def __init__(self, folder, setup, tool_option):
        self.folder, self.setup, self.tool_option = folder, setup, tool_option
        self.faults, self.text_differences = Counter(), Counter()

    def add(self, kind, finding):
        if isinstance(finding, mutation.Crash):
            self.faults[kind] += 1
            name, seeds, options = f"{kind}-{finding.seed}", [finding.seed], []
            data, flags = finding.data, ["--allow-unregistered-dialect"] * (finding.seed % 2 == 0)
        else:
            (self.text_differences if finding.is_textual else self.faults)[kind] += 1
            name, seeds = f"{kind}-{finding.seeds[0]}-{finding.check}", finding.seeds
            options = [f"--check={finding.check}", f"--passes={','.join(finding.passes)}"]
            data, flags = PROFILES[kind].module(seeds).encode(), [pipeline_flag(finding.passes)]
        path = self.folder / f"{name}.mlir"
        selection = [f"--kind={kind}", f"--seed={seeds[0]}", f"--count={len(seeds)}"]
        commands = [
            ["python", "-m", "tests.fuzz", self.tool_option, *selection, *options],
            [*self.setup.tools.opt, str(path), *flags],
        ]
        self.folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        report = "\n".join([*map(shlex.join, commands), "", str(finding), ""])
        path.with_suffix(".txt").write_text(report, errors="replace")
        click.echo(f"{str(finding).splitlines()[0]}\n  see {path.with_suffix('.txt')}")


def interleaved_batches(kinds, seeds):
    """(kind, seeds) pairs, the kinds taking turns."""
    sizes = dict.fromkeys(PROFILES, differential.BATCH_SIZE)
    sizes |= dict.fromkeys(MUTATORS, MUTATION_BATCH_SIZE)
    sources = deque((kind, differential.batches(seeds, sizes[kind])) for kind in kinds)
    while sources:
        kind, source = sources.popleft()
        if batch := next(source, None):
            yield kind, batch
            sources.append((kind, source))


def check(setup, checks, kind, seeds):
    if kind in MUTATORS:
        return kind, len(seeds), MUTATORS[kind].check_inputs(seeds)
    return kind, len(seeds), differential.check_batch(setup, kind, seeds, checks)


def in_parallel(function, work, jobs, deadline):
    """Yields the results in order, and starts nothing after the deadline."""
    with ProcessPoolExecutor(jobs) as pool:
        pending = deque()
        for arguments in work:
            if time.monotonic() > deadline:
                break
            pending.append(pool.submit(function, *arguments))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()


@click.command(context_settings={"show_default": True})
@click.option("--kind", "kinds", type=click.Choice(KINDS), multiple=True, default=KINDS)
@click.option("--seed", type=click.IntRange(0), help="The first seed.  [default: from the clock]")
@click.option("--count", type=click.IntRange(1), help="Inputs of each kind to check.")
@click.option("--duration", type=float, help="Seconds to run.  [default: 60, without --count]")
@click.option("--jobs", type=click.IntRange(1), default=os.cpu_count())
@click.option(
    "--check",
    "checks",
    type=click.Choice(differential.ALL_CHECKS),
    multiple=True,
    default=differential.DEFAULT_CHECKS,
)
@click.option("--passes", help="A pipeline to use in place of the random ones.")
@click.option("--exclude", multiple=True, help="A pass to leave out of the random pipelines.")
@click.option(
    "--tools", type=click.Choice(["pyopt", "mlir"]), default="pyopt", help="What to test."
)
@click.option("--output", type=Path, default="build/fuzz", help="Where failing inputs are saved.")
def main(kinds, seed, count, duration, jobs, checks, passes, exclude, tools, output):
    """Looks for miscompilations and crashes.

    Exits with status 1 if it finds any. IR that only prints differently from mlir-opt-22's is
    counted apart. A batch reports one program for each check that it fails.
    """
    pipeline = None if passes is None else (passes,)
    if tools == "pyopt":
        setup = differential.Setup(pyopt_tools(), reference_tools(), pipeline, exclude)
    elif reference := reference_tools():
        setup = differential.Setup(
            reference, None, pipeline, (*exclude, *PYOPT_ONLY_PASSES, "decompose-")
        )
        kinds = [kind for kind in kinds if kind in PROFILES]
    else:
        raise click.UsageError("mlir-opt-22 and mlir-runner-22 are not installed")
    if seed is None:
        seed = int(time.time()) * 1000
    if duration is None:
        duration = float("inf") if count else 60
    click.echo(f"first seed: {seed}")

    work = interleaved_batches(kinds, range(seed, seed + count if count else sys.maxsize))
    findings, checked = Findings(output, setup, f"--tools={tools}"), Counter()
    results = in_parallel(partial(check, setup, checks), work, jobs, time.monotonic() + duration)
    for kind, size, found in results:
        checked[kind] += size
        for finding in found:
            findings.add(kind, finding)
    for kind in kinds:
        summary = f"{kind}: {checked[kind]} checked, {findings.faults[kind]} faults"
        if setup.reference and kind in PROFILES:
            summary += f", {findings.text_differences[kind]} differences in text"
        click.echo(summary)
    sys.exit(1 if findings.faults else 0)


if __name__ == "__main__":
    main()
