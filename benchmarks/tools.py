"""Times pyopt and pytranslate against MLIR 22's tools: `python -m benchmarks.tools --help`."""

from __future__ import annotations

import fnmatch
import random
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import click

from benchmarks import corpus, inputs
from benchmarks.measure import CommandError, Cost, cpu_name, run_in_turn, total

BUFFERIZATION = ["--one-shot-bufferize=bufferize-function-boundaries"]
LOWERING = [
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-complex-to-llvm",
    "--convert-math-to-llvm",
    "--convert-arith-to-llvm",
    "--convert-index-to-llvm",
    "--finalize-memref-to-llvm",
    "--convert-cf-to-llvm",
    "--convert-func-to-llvm",
    "--convert-ub-to-llvm",
    "--reconcile-unrealized-casts",
]
FULL_LOWERING = [
    "--convert-elementwise-to-linalg",
    *BUFFERIZATION,
    "--convert-bufferization-to-memref",
    "--convert-linalg-to-loops",
    "--convert-vector-to-scf",
    "--lower-affine",
    "--convert-vector-to-llvm",
    *LOWERING,
]

# The flags of each job. `translate` reads the lowered form of an input.
JOBS = {
    "round-trip": [],
    "canonicalize-cse": ["--canonicalize", "--cse"],
    "lower": LOWERING,
    "translate": ["--mlir-to-llvmir"],
    "bufferize": BUFFERIZATION,
    "bufferize-lower": FULL_LOWERING,
    "write-bytecode": ["--emit-bytecode"],
    "read-bytecode": [],
}
COMMON_JOBS = ["round-trip", "canonicalize-cse", "lower", "translate"]
BYTECODE_JOBS = ["write-bytecode", "read-bytecode"]

GENERATED: dict[str, Callable[[], str]] = {
    "small": lambda: inputs.SMALL,
    "small-tensor": lambda: inputs.SMALL_TENSOR,
    "types": lambda: inputs.distinct_types(5_000),
    "model": lambda: inputs.residual_network(100),
    "linalg-2k": lambda: inputs.linalg_function(2_000),
    "linalg-20k": lambda: inputs.linalg_function(20_000),
    "weights-hex": lambda: inputs.weights(100, as_resources=False),
    "weights-resources": lambda: inputs.weights(100, as_resources=True),
}
LINES_OF_FUNCTIONS = {"functions": 100_000, "functions-1m": 1_000_000}
SMALL_FILE_COUNT = 50
SMALL_FILE_LINES = 100
# Short runs are noisy and cheap, so they are repeated this many times as often.
SMALL_INPUT_REPEATS = 5

COLUMNS = "{:<32}" + "{:>10}{:>10}{:>6} " * 3 + "{}"


@dataclass(frozen=True)
class Row:
    """A job on an input. The baseline is MLIR's tool, or for bytecode pyopt's own round trip."""

    input: str
    job: str
    # Makes the baseline pyopt's own cost on this input, a tenth the size, times ten.
    scaled_from: str | None = None

    @property
    def name(self) -> str:
        return f"{self.input}/{self.job}"


ROWS = [
    *(Row("small", job) for job in COMMON_JOBS),
    Row("small-tensor", "bufferize-lower"),
    *(Row("files", job) for job in COMMON_JOBS),
    *(Row("functions", job) for job in [*COMMON_JOBS, "bufferize-lower", *BYTECODE_JOBS]),
    Row("distinct", "round-trip"),
    Row("types", "round-trip"),
    *(Row("model", job) for job in ("round-trip", "canonicalize-cse", "bufferize")),
    Row("linalg-2k", "bufferize"),
    Row("weights-hex", "round-trip"),
    Row("weights-resources", "round-trip"),
]
SCALING_ROWS = [
    *(Row("functions-1m", job, scaled_from="functions") for job in COMMON_JOBS),
    *(Row("linalg-20k", job, scaled_from="linalg-2k") for job in ("bufferize", "bufferize-lower")),
]


def require_tool(name: str) -> str:
    """Prefers what is installed beside this interpreter."""
    path = shutil.which(name, path=sysconfig.get_path("scripts")) or shutil.which(name)
    if path is None:
        raise click.ClickException(f"{name} is not installed")
    return path


class Tools:
    """An optimiser and a translator."""

    def __init__(self, opt: str, translate: str) -> None:
        self.opt = require_tool(opt)
        self.translate = require_tool(translate)

    def command(self, job: str) -> list[str]:
        return [self.translate if job == "translate" else self.opt, *JOBS[job]]


class Inputs:
    """Writes the input files of rows, each when it is first needed."""

    def __init__(self, folder: Path, source: corpus.Corpus, ours: Tools, reference: Tools) -> None:
        self.folder = folder
        self.source = source
        self.ours = ours
        self.reference = reference
        self.written: dict[str, list[Path]] = {}

    def agreed(self, job: str, texts: dict[str, str]) -> dict[str, str]:
        outputs = corpus.agreed_outputs(self.ours.command(job), self.reference.command(job), texts)
        if not outputs:
            raise CommandError(f"no piece of the input passes the job {job}")
        return outputs

    def passing(self, job: str, pieces: list[str]) -> dict[str, str]:
        """Each piece is tried twice in one module, which shows whether it can be joined."""
        return self.agreed(job, {piece: corpus.joined([piece, piece]) for piece in pieces})

    @cached_property
    def compilable_pieces(self) -> dict[str, str]:
        """Those that pass every job down to LLVM IR, with their lowered form."""
        # Nested modules are not translated.
        pieces = [piece for piece in self.source.programs if not re.search(r"\bmodule\b", piece)]
        lowered = self.passing("bufferize-lower", pieces)
        # MLIR orders the globals that it makes for constants differently in every run.
        lowered = {piece: text for piece, text in lowered.items() if "@__constant_" not in text}
        pieces = list(self.agreed("translate", lowered))
        for job in ("round-trip", "canonicalize-cse", "lower"):
            pieces = list(self.passing(job, pieces))
        # One piece that never comes to rest has MLIR sweep the whole module ten times.
        at_rest = corpus.outputs([self.reference.opt, "--canonicalize=test-convergence"], pieces)
        pieces = [piece for piece, output in zip(pieces, at_rest) if output.strip()]
        return {piece: lowered[piece] for piece in pieces}

    def lowered(self, text: str) -> str:
        command = self.ours.command("bufferize-lower")
        return subprocess.check_output(command, input=text, text=True, stderr=subprocess.DEVNULL)

    def texts(self, name: str, *, lowered: bool) -> list[str]:
        if name in GENERATED:
            return [self.lowered(GENERATED[name]()) if lowered else GENERATED[name]()]
        if name == "distinct":
            return [corpus.joined(self.passing("round-trip", self.source.pieces))]
        pieces = [piece for piece in self.source.programs if piece in self.compilable_pieces]
        if name == "files":
            small = [piece for piece in pieces if piece.count("\n") <= SMALL_FILE_LINES]
            sample = random.Random(0).sample(small, min(SMALL_FILE_COUNT, len(small)))
            return [self.lowered(piece) for piece in sample] if lowered else sample
        if not lowered:
            return [corpus.repeated(pieces, LINES_OF_FUNCTIONS[name])]
        # Lowering multiplies the lines, so less goes in. The lowered forms hold each piece twice.
        twice = corpus.line_count(self.compilable_pieces[piece] for piece in pieces)
        growth = twice / 2 / corpus.line_count(pieces)
        random.Random(0).shuffle(pieces)
        return [self.lowered(corpus.repeated(pieces, int(LINES_OF_FUNCTIONS[name] / growth)))]

    def files(self, name: str, job: str) -> list[Path]:
        if job == "read-bytecode":
            [source] = self.files(name, "round-trip")
            bytecode = source.with_suffix(".mlirbc")
            subprocess.run(
                [*self.ours.command("write-bytecode"), source, "-o", bytecode], check=True
            )
            return [bytecode]
        stem = f"{name}-llvm" if job == "translate" else name
        if stem not in self.written:
            texts = self.texts(name, lowered=job == "translate")
            self.written[stem] = [self.folder / f"{stem}.{n}.mlir" for n in range(len(texts))]
            for path, text in zip(self.written[stem], texts):
                path.write_text(text)
        return self.written[stem]


def measure(row: Row, inputs: Inputs, repeats: int) -> tuple[Cost, Cost]:
    """The cost of a row and of its baseline."""
    if row.job in BYTECODE_JOBS:
        baseline, base_files = (
            inputs.ours.command("round-trip"),
            inputs.files(row.input, "round-trip"),
        )
    elif row.scaled_from:
        baseline, base_files = inputs.ours.command(row.job), inputs.files(row.scaled_from, row.job)
    else:
        baseline, base_files = inputs.reference.command(row.job), inputs.files(row.input, row.job)
    command = inputs.ours.command(row.job)
    if row.input.startswith("small"):
        repeats *= SMALL_INPUT_REPEATS
    elif row.input == "files":  # there are enough of them to even out the noise
        repeats = 1
    costs = [
        run_in_turn([*command, str(file)], [*baseline, str(base_file)], repeats)
        for file, base_file in zip(inputs.files(row.input, row.job), base_files)
    ]
    return total([ours for ours, _ in costs]), total([base for _, base in costs])


def report(row: Row, inputs: Inputs, repeats: int) -> bool:
    """Prints a row, and returns whether its output was right."""
    try:
        ours, base = measure(row, inputs, repeats)
    except (CommandError, subprocess.CalledProcessError) as error:
        click.echo(f"{row.name:<32}FAILED: {error}")
        return False
    cells = []
    for form, own, other in (
        ("{:.3f} s", ours.cpu_seconds, base.cpu_seconds),
        ("{:.3f} s", ours.wall_seconds, base.wall_seconds),
        ("{:.0f} MB", ours.peak_bytes / 1e6, base.peak_bytes / 1e6),
    ):
        ratio = own / other / (10 if row.scaled_from else 1)
        cells += [form.format(own), form.format(other), f"{ratio:.2f}"]
    is_comparable = row.scaled_from is None and row.job != "write-bytecode"
    is_identical = ours.output_digest == base.output_digest
    note = ("identical" if is_identical else "DIFFERS") if is_comparable else ""
    click.echo(COLUMNS.format(row.name, *cells, note).rstrip())
    return is_identical or not is_comparable


def print_heading(tools: Tools) -> None:
    version = subprocess.check_output([tools.opt, "--version"], text=True)
    click.echo(f"{' '.join(version.split())}\nCPU: {cpu_name()}\n")
    titles = [title for cost in ("CPU", "wall", "memory") for title in (cost, "baseline", "ratio")]
    click.echo(COLUMNS.format("input/job", *titles, "output"))


@click.command(context_settings={"show_default": True})
@click.argument("patterns", nargs=-1)
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Make the inputs `files`, `functions` and `distinct` from the .mlir files in this folder.",
)
@click.option("--repeat", type=click.IntRange(1), default=9, help="Runs of each command.")
@click.option("--scaling", is_flag=True, help="Add rows that are ten times as large.")
@click.option("--keep", type=Path, help="Leave the generated inputs in this folder.")
@click.option("--list", "only_list", is_flag=True, help="Show the rows and their flags.")
@click.option("--opt", default="pyopt", help="The optimiser to measure.")
@click.option("--translate", default="pytranslate", help="The translator to measure.")
def main(
    patterns: tuple[str, ...],
    folder: Path | None,
    repeat: int,
    scaling: bool,
    keep: Path | None,
    only_list: bool,
    opt: str,
    translate: str,
) -> None:
    """Prints CPU time, wall time and peak memory, against those of MLIR 22's tools.

    PATTERNS select the rows whose names contain one, as in `small/` or `functions*lower`. Exits
    with status 1 if a command fails or its output differs from the baseline's.
    """
    rows = [
        row
        for row in ROWS + (SCALING_ROWS if scaling else [])
        if not (folder and row.input in GENERATED)
        if not patterns or any(fnmatch.fnmatch(row.name, f"*{text}*") for text in patterns)
    ]
    if not rows:
        raise click.UsageError("no row matches; --list shows them")
    if only_list:
        for row in rows:
            click.echo(f"{row.name:<32}{' '.join(JOBS[row.job])}".rstrip())
        return
    ours, reference = Tools(opt, translate), Tools("mlir-opt-22", "mlir-translate-22")
    with tempfile.TemporaryDirectory() as scratch:
        files = keep or Path(scratch)
        files.mkdir(parents=True, exist_ok=True)
        inputs = Inputs(files, corpus.gather(folder), ours, reference)
        print_heading(ours)
        outcomes = [report(row, inputs, repeat) for row in rows]
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
