"""Times what --optimize generates against NumPy: `python -m benchmarks.kernels --help`."""

from __future__ import annotations

import ctypes
import fnmatch
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click
import numpy as np

import pyopt
from benchmarks import kernel_programs as programs
from benchmarks.chart import Bar, bar_chart
from benchmarks.kernel_programs import Array, Kernel
from benchmarks.measure import best_times, cpu_name
from benchmarks.tools import LOWERING, require_tool
from pyopt.passes.optimize.targets import find_target

# These would keep OpenBLAS from the kernels and blocks that it picks for this CPU.
OPENBLAS_OVERRIDES = {"OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"}
# OpenBLAS's threads spin for a while after a call, on the cores that the next contender needs.
SPINNING_SECONDS = 0.25
TURN_SECONDS = 0.1

STOCK_LOWERING = [
    "--one-shot-bufferize=bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map",
    "--convert-linalg-to-loops",
    *LOWERING,
]
COLUMNS = "{:<34}{:>15}{:>15}{:>15}  {}"


@dataclass(frozen=True)
class Row:
    """A kernel, and the least acceptable ratio of its speed to NumPy's."""

    name: str
    kernel: Kernel
    target: float
    threads: int = 1
    is_against_matmul: bool = False  # rather than NumPy: pyopt's GFLOP/s in `MATMUL`, in turns


MATMUL = programs.matmul(1024, 1024, 1024)
MATMUL_SIZES = {
    **{str(side): (side, side, side) for side in (256, 512, 1024)},
    "1000x997x1003": (1000, 997, 1003),
}
ROWS = [
    *(
        Row(f"matmul {name}{suffix}", build(*sizes), 0.9)
        for name, sizes in MATMUL_SIZES.items()
        for suffix, build in (("", programs.matmul), (", dynamic", programs.dynamic_matmul))
    ),
    Row("matmul 1024, f64", programs.matmul(1024, 1024, 1024, "f64"), 0.8),
    Row(
        "matmul 1024, int8",
        programs.matmul_of_bytes(1024),
        2.5 if find_target("", "native", "").byte_dot else 1.5,
        is_against_matmul=True,
    ),
    Row("matmul 256, batch of 16", programs.matmul(256, 256, 256, batch=[16]), 0.8),
    Row("matmul 1024, 2 threads", MATMUL, 0.85, threads=2),
    *(
        Row(
            f"conv 3x3 {side}x{side}x{channels}, {layout.upper()}",
            programs.convolution(layout, side, channels),
            0.5,
            is_against_matmul=True,
        )
        for side, channels in ((56, 64), (14, 256))
        for layout in ("nhwc", "nchw")
    ),
    Row("softmax 1024x1024", programs.softmax(), 2),
    Row("layer norm 1024x1024", programs.layer_norm(), 2),
    Row("bias + GELU 1024x1024", programs.bias_gelu(), 2),
]


class OpenBlas:
    """The copy that NumPy has loaded."""

    def __init__(self) -> None:
        mapped = Path("/proc/self/maps").read_text().split()
        path = next((word for word in mapped if "openblas" in Path(word).name), None)
        if path is None:
            raise click.ClickException("this NumPy does not use OpenBLAS")
        self.library = ctypes.CDLL(path)

    def _function(self, name: str) -> ctypes._NamedFuncPointer:
        names = [f"{a}openblas_{name}{z}" for a in ("scipy_", "") for z in ("64_", "")]
        return self.library[next(name for name in names if hasattr(self.library, name))]

    def use_threads(self, count: int) -> None:
        self._function("set_num_threads")(count)

    def __str__(self) -> str:
        describe = self._function("get_config")
        describe.restype = ctypes.c_char_p
        return " ".join(describe().decode().split())


def stock_program(kernel: Kernel) -> str:
    """The kernel, and a `main` that returns the microseconds that one call of it takes."""
    globals, inputs = [], []
    for index, shape in enumerate(kernel.inputs):
        type = programs.tensor(shape, kernel.element)
        buffer = type.replace("tensor", "memref")
        globals.append(
            f"memref.global @x{index} : {buffer} = dense<{1 if kernel.element == 'i8' else 0.5}>"
        )
        inputs.append(f"""
            %buffer{index} = memref.get_global @x{index} : {buffer}
            %tensor{index} = bufferization.to_tensor %buffer{index} restrict : {buffer} to {type}
            %x{index} = tensor.cast %tensor{index} : {type} to {kernel.type(shape)}""")
    arguments = ", ".join(f"%x{index}" for index in range(len(inputs)))
    types = ", ".join(map(kernel.type, kernel.inputs))
    main = f"""
        func.func private @clock() -> i64
        func.func @main() -> i64 {{
          {"".join(inputs)}
          %start = call @clock() : () -> i64
          %result = call @kernel({arguments}) : ({types}) -> {kernel.result_type}
          %end = call @clock() : () -> i64
          %time = arith.subi %end, %start : i64
          return %time : i64
        }}"""
    # Inlined, the kernel would be seen to have no effect.
    source = kernel.source.replace(" {\n", " attributes {no_inline} {\n", 1)
    return "\n".join([*globals, source, main])


def stock_seconds(kernel: Kernel) -> float:
    """The time of MLIR's own lowering to loops, under `mlir-runner -O3`."""
    text = stock_program(kernel)
    for command in (
        [require_tool("mlir-opt-22"), *STOCK_LOWERING],
        [require_tool("mlir-runner-22"), "-O3", "--entry-point-result=i64"],
    ):
        process = subprocess.run(command, input=text, capture_output=True, text=True)
        if process.returncode != 0:
            raise click.ClickException(f"{command[0]} failed: {process.stderr}")
        text = process.stdout
    return int(text) / 1e6


def speed(kernel: Kernel, seconds: float) -> str:
    if not kernel.flops:
        return f"{seconds * 1e3:.2f} ms"
    return f"{kernel.flops / seconds / 1e9:.1f} GFLOP/s"


class Bench:
    """Measures rows and prints them as they finish."""

    def __init__(self, turns: int, has_stock: bool, has_unchecked: bool) -> None:
        self.turns = turns
        self.has_stock = has_stock
        self.has_unchecked = has_unchecked
        self.blas = OpenBlas()
        self.bars: dict[str, Sequence[Bar]] = {}

    def print_heading(self) -> None:
        click.echo(f"CPU: {cpu_name()}\nNumPy {np.__version__}, {self.blas}\n")
        click.echo(COLUMNS.format("kernel", "pyopt", "NumPy", "stock MLIR", "ratio, target"))

    def measure(self, row: Row) -> bool:
        """Prints a row, and returns whether its result was right."""
        kernel, inputs = row.kernel, inputs_of(row.kernel)

        def compiled(kernel: Kernel, inputs: list[Array], checked: bool = True) -> partial[Array]:
            module = pyopt.jit(kernel.source, optimize=True, threads=row.threads, checked=checked)
            return partial(module.kernel, *inputs)

        calls = {"pyopt": compiled(kernel, inputs), "numpy": partial(kernel.in_numpy, *inputs)}
        self.blas.use_threads(row.threads)
        found, expected = (call() for call in calls.values())
        is_right = np.allclose(found, expected, rtol=1e-4, atol=1e-5 * np.abs(expected).max())
        if self.has_unchecked:
            calls["unchecked"] = compiled(kernel, inputs, checked=False)
        if row.is_against_matmul:
            calls["matmul"] = compiled(MATMUL, inputs_of(MATMUL))

        pause = SPINNING_SECONDS if row.threads > 1 else 0
        times = dict(zip(calls, best_times([*calls.values()], self.turns, TURN_SECONDS, pause)))
        shown = [times["pyopt"], times["numpy"]]
        if self.has_stock:
            shown.append(stock_seconds(kernel))
        self.bars[row.name] = [Bar(1 / seconds, speed(kernel, seconds)) for seconds in shown]
        speeds = [*(bar.label for bar in self.bars[row.name]), "-"][:3]
        outcome = verdict(row, times) if is_right else "WRONG RESULT"
        click.echo(COLUMNS.format(row.name, *speeds, outcome))
        return is_right


def inputs_of(kernel: Kernel) -> list[Array]:
    random, dtype = np.random.default_rng(0), programs.DTYPES[kernel.element]
    spread = 30 if kernel.element == "i8" else 1
    return [random.normal(0, spread, shape).astype(dtype) for shape in kernel.inputs]


def verdict(row: Row, times: dict[str, float]) -> str:
    ratio, note = times["numpy"] / times["pyopt"], ""
    if row.is_against_matmul:
        ratio = (row.kernel.flops / times["pyopt"]) / (MATMUL.flops / times["matmul"])
        note = f" of matmul 1024 at {speed(MATMUL, times['matmul'])}"
    relation, miss = (">=", "") if ratio >= row.target else ("< ", " MISS")
    text = f"{ratio:.2f} {relation} {row.target:.2f}{note}{miss}"
    if "unchecked" in times:
        text += f"; checks cost {times['pyopt'] / times['unchecked'] - 1:+.1%}"
    return text


@click.command(context_settings={"show_default": True})
@click.argument("patterns", nargs=-1)
@click.option("--repeat", type=click.IntRange(1), default=10, help="Turns of 0.1 s for each side.")
@click.option("--stock/--no-stock", default=True, help="Time mlir-runner-22 -O3 too.")
@click.option("--unchecked", is_flag=True, help="Time checked=False too, for the cost of checks.")
@click.option("--chart", type=Path, help="Draw the results in this SVG file.")
def main(
    patterns: tuple[str, ...], repeat: int, stock: bool, unchecked: bool, chart: Path | None
) -> None:
    """Prints the best speed of each kernel from pyopt, NumPy and MLIR's stock pipeline.

    PATTERNS select the rows whose names contain one, as in `conv` or `matmul*dynamic`. Exits with
    status 1 if a result differs from NumPy's.
    """
    rows = [
        row
        for row in ROWS
        if not patterns or any(fnmatch.fnmatch(row.name, f"*{text}*") for text in patterns)
    ]
    if not rows:
        raise click.UsageError("no row matches")
    bench = Bench(repeat, stock, unchecked)
    bench.print_heading()
    outcomes = [bench.measure(row) for row in rows]
    if chart:
        series = ["pyopt --optimize", "NumPy", "stock MLIR, -O3"][: 3 if stock else 2]
        chart.write_text(bar_chart(f"Speed on {cpu_name()}; longer is faster", series, bench.bars))
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    if not OPENBLAS_OVERRIDES.isdisjoint(os.environ):  # OpenBLAS has read them already
        kept = {name: text for name, text in os.environ.items() if name not in OPENBLAS_OVERRIDES}
        os.execve(sys.executable, sys.orig_argv, kept)
    main()
