"""Times pyopt and pytranslate against MLIR 22's tools: `python -m benchmarks.tools --help`."""

from __future__ import annotations

import fnmatch
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks import inputs
from benchmarks.measure import CommandError, Cost, cpu_name, run_in_turn

SCALAR_LOWERING = [
    "--convert-scf-to-cf",
    "--convert-math-to-llvm",
    "--convert-arith-to-llvm",
    "--finalize-memref-to-llvm",
    "--convert-func-to-llvm",
    "--convert-cf-to-llvm",
    "--reconcile-unrealized-casts",
]
BUFFERIZATION = ["--one-shot-bufferize=bufferize-function-boundaries"]
BUFFER_LOWERING = ["--convert-linalg-to-loops", "--expand-strided-metadata", "--lower-affine"]

# The flags of each job. The job `translate` reads the lowered form of an input.
JOBS = {
    "round-trip": [],
    "canonicalize": ["--canonicalize"],
    "canonicalize-cse": ["--canonicalize", "--cse"],
    "lower": SCALAR_LOWERING,
    "translate": ["--mlir-to-llvmir"],
    "bufferize": BUFFERIZATION,
    "bufferize-lower": [*BUFFERIZATION, *BUFFER_LOWERING, *SCALAR_LOWERING],
}
LARGE_JOBS = ["round-trip", "canonicalize-cse", "lower", "translate"]
XDSL_JOBS = ["round-trip", "canonicalize", "canonicalize-cse"]

# Lowering multiplies the number of mixed ops by about this.
LOWERING_GROWTH = 1.67

# Each input as a function of a factor on its size, which makes up for that growth.
INPUTS = {
    "small": lambda scale: inputs.SMALL,
    "small-tensor": lambda scale: inputs.SMALL_TENSOR,
    "mixed-100k": lambda scale: inputs.mixed(int(100_000 * scale)),
    "mixed-1m": lambda scale: inputs.mixed(int(1_000_000 * scale)),
    "function-100k": lambda scale: inputs.mixed(int(100_000 * scale), sys.maxsize),
    "function-1m": lambda scale: inputs.mixed(int(1_000_000 * scale), sys.maxsize),
    "linalg-2k": lambda scale: inputs.linalg_function(2_000),
    "linalg-20k": lambda scale: inputs.linalg_function(20_000),
    "weights-hex": lambda scale: inputs.model(100, as_resources=False),
    "weights-resources": lambda scale: inputs.model(100, as_resources=True),
}


@dataclass(frozen=True)
class Row:
    """A job on an input, and the highest acceptable ratios of time and of memory."""

    input: str
    job: str
    time_target: float
    memory_target: float | None = None
    # The input of the row whose ratio, if it was measured, this one must not exceed either.
    no_worse_than: str | None = None
    # Compares with pyopt's own cost per op on this input, a tenth the size, and not with MLIR.
    scaled_from: str | None = None

    @property
    def name(self) -> str:
        return f"{self.input}/{self.job}"


ROWS = [
    Row("small", "round-trip", 0.65, 1.0),
    *(Row("small", job, 0.85, 1.0) for job in ("canonicalize", "lower", "translate")),
    Row("small-tensor", "bufferize-lower", 1.0, 1.0),
    *(Row("mixed-100k", job, 1.0, 1.0) for job in LARGE_JOBS),
    *(Row("linalg-2k", job, 3.0) for job in ("bufferize", "bufferize-lower")),
    *(
        Row("linalg-20k", job, 3.0, no_worse_than="linalg-2k")
        for job in ("bufferize", "bufferize-lower")
    ),
    Row("weights-hex", "round-trip", 1.0, 1.0),
    Row("weights-resources", "round-trip", 1.0, 1.0),
]
SCALING_ROWS = [
    Row(f"{shape}-1m", job, 1.3, 1.3, scaled_from=f"{shape}-100k")
    for shape in ("mixed", "function")
    for job in LARGE_JOBS
]

# Short runs are noisy and cheap, so they are repeated this many times as often.
SMALL_INPUT_REPEATS = 7

COLUMNS = "{:<32}{:>10}{:>10}  {:<19}{:>9}{:>9}  {:<19}{}"


def find_tool(name: str) -> str | None:
    """Prefers what is installed beside this interpreter."""
    return shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)


def require_tool(name: str) -> str:
    path = find_tool(name)
    if path is None:
        raise click.ClickException(f"{name} is not installed")
    return path


def verdict(ratio: float, target: float | None) -> str:
    if target is None:
        return f"{ratio:.2f}"
    return (
        f"{ratio:.2f} <= {target:.2f}" if ratio <= target else f"{ratio:.2f} >  {target:.2f} MISS"
    )


class Bench:
    """Measures rows and prints them as they finish."""

    def __init__(self, folder: Path, opt: str, translate: str, repeats: int) -> None:
        self.folder = folder
        self.repeats = repeats
        self.ours = require_tool(opt), require_tool(translate)
        self.reference = require_tool("mlir-opt-22"), require_tool("mlir-translate-22")
        self.xdsl = find_tool("xdsl-opt")
        self.written: set[Path] = set()
        self.time_ratios: dict[str, float] = {}

    def input_file(self, name: str, *, lowered: bool) -> Path:
        path = self.folder / (f"{name}.llvm.mlir" if lowered else f"{name}.mlir")
        if path not in self.written:
            if lowered:
                # Not MLIR's tool, which runs out of memory on the largest function.
                command = [self.ours[0], *SCALAR_LOWERING, "-o", str(path)]
                text = INPUTS[name](1 / LOWERING_GROWTH)
                subprocess.run(command, input=text, text=True, check=True)
            else:
                path.write_text(INPUTS[name](1))
            self.written.add(path)
        return path

    def command(self, tools: tuple[str, str], input: str, job: str) -> list[str]:
        opt, translate = tools
        path = self.input_file(input, lowered=job == "translate")
        return [translate if job == "translate" else opt, str(path), *JOBS[job]]

    def xdsl_note(self, row: Row, reference: Cost) -> str:
        """How xDSL compares, on the jobs that it has. One run is enough at its speed."""
        if (
            self.xdsl is None
            or row.job not in XDSL_JOBS
            or row.input not in ("small", "mixed-100k")
        ):
            return ""
        passes = ",".join(flag.removeprefix("--") for flag in JOBS[row.job])
        path = self.input_file(row.input, lowered=False)
        try:
            [cost] = run_in_turn([[self.xdsl, str(path), f"--passes={passes}"]], repeats=1)
        except CommandError:
            return "; xdsl-opt failed"
        return f"; xdsl-opt takes {cost.seconds / reference.seconds:.1f}x MLIR's time"

    def measure(self, row: Row) -> bool:
        """Prints a row, and returns whether its output was right."""
        if row.scaled_from:
            baseline, growth = self.command(self.ours, row.scaled_from, row.job), 10
        else:
            baseline, growth = self.command(self.reference, row.input, row.job), 1
        repeats = self.repeats * (SMALL_INPUT_REPEATS if row.input.startswith("small") else 1)
        try:
            ours, base = run_in_turn(
                [self.command(self.ours, row.input, row.job), baseline], repeats
            )
        except CommandError as error:
            click.echo(f"{row.name:<32}FAILED: {error}")
            return False

        time_ratio = self.time_ratios[row.name] = ours.seconds / base.seconds / growth
        smaller_ratio = self.time_ratios.get(f"{row.no_worse_than}/{row.job}", row.time_target)
        is_identical = ours.output_digest == base.output_digest
        if row.scaled_from:
            note = f"per op, against {row.scaled_from}"
        else:
            note = ("identical" if is_identical else "DIFFERS") + self.xdsl_note(row, base)
        cells = [
            *(f"{cost.seconds:.3f} s" for cost in (ours, base)),
            verdict(time_ratio, min(row.time_target, smaller_ratio)),
            *(f"{cost.peak_bytes / 1e6:.0f} MB" for cost in (ours, base)),
            verdict(ours.peak_bytes / base.peak_bytes / growth, row.memory_target),
        ]
        click.echo(COLUMNS.format(row.name, *cells, note))
        return is_identical or row.scaled_from is not None

    def print_heading(self) -> None:
        version = subprocess.run([self.ours[0], "--version"], capture_output=True, text=True)
        click.echo(f"{' '.join(version.stdout.split())}\nCPU: {cpu_name()}\n")
        titles = "CPU time", "baseline", "ratio, target", "memory", "base", "ratio, target"
        click.echo(COLUMNS.format("input/job", *titles, "output"))


@click.command(context_settings={"show_default": True})
@click.argument("patterns", nargs=-1)
@click.option("--repeat", type=click.IntRange(1), default=3, help="Runs of each command.")
@click.option("--scaling", is_flag=True, help="Add the rows of 1,000,000 ops.")
@click.option("--keep", type=Path, help="Leave the generated inputs in this folder.")
@click.option("--list", "only_list", is_flag=True, help="Show the rows and their flags.")
@click.option("--opt", default="pyopt", help="The optimiser to measure.")
@click.option("--translate", default="pytranslate", help="The translator to measure.")
def main(
    patterns: tuple[str, ...],
    repeat: int,
    scaling: bool,
    keep: Path | None,
    only_list: bool,
    opt: str,
    translate: str,
) -> None:
    """Prints median CPU time and peak memory, and their ratios to those of MLIR 22's tools.

    PATTERNS select the rows whose names contain one, as in `small/` or `mixed*lower`. Exits with
    status 1 if a command fails or its output differs from MLIR's.
    """
    rows = [
        row
        for row in ROWS + (SCALING_ROWS if scaling else [])
        if not patterns or any(fnmatch.fnmatch(row.name, f"*{text}*") for text in patterns)
    ]
    if not rows:
        raise click.UsageError("no row matches; --list shows them")
    if only_list:
        for row in rows:
            click.echo(f"{row.name:<32}{' '.join(JOBS[row.job])}".rstrip())
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        bench = Bench(folder, opt, translate, repeat)
        bench.print_heading()
        outcomes = [bench.measure(row) for row in rows]
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
