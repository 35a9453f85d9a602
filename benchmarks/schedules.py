"""Times each step of the matmul in docs/schedules.md: `python -m benchmarks.schedules`."""

from __future__ import annotations

import time
import timeit
from functools import partial
from pathlib import Path

import click
import numpy as np

import pyopt
from benchmarks.measure import cpu_name

FOLDER = Path(__file__).parents[1] / "examples" / "schedules"
SCHEDULES = ("reordered", "tiled", "vectorized", "hoisted")
SIZE = 384


@click.command(context_settings={"show_default": True})
@click.option("--repeats", type=click.IntRange(1), default=20, help="Calls; the fastest counts.")
def main(repeats: int) -> None:
    """Prints a table of the speed of each schedule, once its result has been checked."""
    program = (FOLDER / "matmul.mlir").read_text()
    kernels = {"plain loops": pyopt.jit(program)}
    for name in SCHEDULES:
        kernels[name] = pyopt.jit(program + (FOLDER / f"{name}.mlir").read_text())
    kernels["`--optimize`"] = pyopt.jit(program, optimize=True)
    a, b, c = np.random.default_rng(0).integers(-4, 5, (3, SIZE, SIZE)).astype(np.float32)
    click.echo(f"{cpu_name()}, {SIZE}x{SIZE}x{SIZE} f32\n\n| Step | ms | GFLOP/s |\n|---|---|---|")
    for name, kernel in kernels.items():
        call = partial(kernel["matmul"], a, b, c)
        if not np.array_equal(call(), c + np.einsum("ik,kj", a, b)):
            raise click.ClickException(f"{name}: wrong result")
        seconds = min(timeit.repeat(call, timer=time.process_time, number=1, repeat=repeats))
        click.echo(f"| {name} | {seconds * 1e3:.2f} | {2 * SIZE**3 / seconds / 1e9:.1f} |")


if __name__ == "__main__":
    main()
