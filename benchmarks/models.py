"""Times pretrained models against ONNX Runtime and PyTorch: `python -m benchmarks.models`."""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
import jax
import numpy as np
import onnxruntime
import torch

import pyopt
from benchmarks import training
from benchmarks.measure import best_times, cpu_name
from benchmarks.model_exports import DIALECTS, MODELS, Export

# The most that pyopt's time may be, as a multiple of ONNX Runtime's.
ONE_THREAD_TARGETS = {"minilm": 0.85, "distilgpt2": 0.95}
ONE_THREAD_TARGET, THREADS_TARGET = 1.0, 1.1
DIALECT_TARGET = 1.1  # for tosa and stablehlo, as a multiple of the time for linalg
MOST_ERROR = 1e-3  # relative to the largest value
MOST_COMPILE_SECONDS = 15
MEGABYTE = 10**6
TRAINING = "training"

TURN_SECONDS = 0.4
SPINNING_SECONDS = 0.25  # for which idle threads keep the cores that the next contender needs
POLL_SECONDS = 0.02
COMPILE = """
import ctypes, pathlib, sys, pyopt
ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER, or the server of LLVM would be no child
pyopt.jit(pathlib.Path(sys.argv[1]), optimize=True)
"""
COLUMNS = "  {:<11}{:>7}{:>11}{:>15}{:>11}   {:<32}{}"


def verdict(value: float, limit: float, format: str) -> str:
    relation = "<=" if value <= limit else "> "
    return f"{value:{format}} {relation} {limit:{format}}{'' if value <= limit else ' MISS'}"


def has_own_memory(pid: str) -> bool:
    """A process that the compiler spawns is in the compiler's memory until it runs its program."""
    return COMPILE.encode() not in Path(f"/proc/{pid}/cmdline").read_bytes()


def resident_bytes(pid: str) -> int:
    """Of a process and all its descendants. Pages that they share count for each."""
    total = 0
    with suppress(OSError):  # it has ended
        status = Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2]
        total += int(status.split()[0]) * 1024 if status else 0
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(map(resident_bytes, filter(has_own_memory, children.read_text().split())))
    return total


def print_compile_cost(dialect: str, source: Path) -> None:
    """From the start of a new process to its end, so with parsing and loading."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([sys.executable, "-c", COMPILE, source]) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(str(process.pid)))
            time.sleep(POLL_SECONDS)
    if process.returncode != 0:
        raise click.ClickException(f"{source} does not compile")
    seconds = verdict(time.perf_counter() - start, MOST_COMPILE_SECONDS, ".1f")
    memory = verdict(peak / MEGABYTE, 3 * source.stat().st_size / MEGABYTE + 500, ".0f")
    click.echo(f"  compiling {dialect}, seconds: {seconds}; megabytes: {memory}")


def in_onnx_runtime(export: Export, inputs: list[Any], threads: int) -> Callable[[], object]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(export.file("onnx"), options, ["CPUExecutionProvider"])
    return partial(session.run, None, {x.name: y for x, y in zip(session.get_inputs(), inputs)})


def error_of(found: Any, expected: Any) -> float:
    return float(np.abs(found - expected).max() / np.abs(expected).max())


def print_row(dialect: str, threads: int, times: list[float], ratio: str, error: float) -> None:
    labels = [*(f"{seconds * 1e3:.1f} ms" for seconds in times), "", ""][:3]
    click.echo(COLUMNS.format(dialect, threads, *labels, ratio, verdict(error, MOST_ERROR, ".0e")))


def print_times(export: Export, model: Any, threads: int, turns: int) -> bool:
    """Prints a row for linalg, and on one thread for each other dialect. Are the results right?"""
    arrays = dict(np.load(export.file("npz")))
    expected, inputs = arrays.pop("expected"), list(arrays.values())
    ours = {
        dialect: partial(pyopt.jit(source, optimize=True, threads=threads).main, *inputs)
        for dialect, source in export.sources.items()
        if threads == 1 or dialect == "linalg"
    }
    rivals = [in_onnx_runtime(export, inputs, threads)]
    if model is not None:
        torch.set_num_threads(threads)
        rivals.append(partial(model, *map(torch.from_numpy, inputs)))
    errors = [error_of(call(), expected) for call in ours.values()]
    pause = SPINNING_SECONDS if threads > 1 else 0
    times = best_times([*ours.values(), *rivals], turns, TURN_SECONDS, pause)
    linalg, theirs = times[0], times[len(ours) :]
    target = ONE_THREAD_TARGETS.get(export.name, ONE_THREAD_TARGET)
    ratio = verdict(linalg / theirs[0], target if threads == 1 else THREADS_TARGET, ".2f")
    print_row("linalg", threads, [linalg, *theirs], f"{ratio} of ONNX Runtime", errors[0])
    for dialect, seconds, error in list(zip(ours, times, errors))[1:]:
        ratio = verdict(seconds / linalg, DIALECT_TARGET, ".2f")
        print_row(dialect, threads, [seconds], f"{ratio} of linalg", error)
    return all(error <= MOST_ERROR for error in errors)


def print_training_times(turns: int) -> bool:
    """As `print_times`, for a step of training against XLA."""
    step, inputs = training.step, training.arguments()
    ours = partial(pyopt.jit(step.lower(*inputs).as_text(), optimize=True).main, *inputs)
    on_device = jax.device_put(inputs)
    error = float(np.max([error_of(*pair) for pair in zip(ours(), step(*on_device), strict=True)]))
    times = best_times(
        [ours, lambda: jax.block_until_ready(step(*on_device))], turns, TURN_SECONDS, 0
    )
    click.echo(f"\n{TRAINING}, JAX {jax.__version__}")
    click.echo(COLUMNS.format("export", "threads", "pyopt", "XLA", "", "ratio", "error"))
    print_row("stablehlo", 1, times, f"{times[0] / times[1]:.2f} of XLA", error)
    return error <= MOST_ERROR


@click.command(context_settings={"show_default": True})
@click.argument("names", nargs=-1)
@click.option("--exports", type=Path, default="build/models", help="The folder of exports.")
@click.option(
    "--threads", type=click.IntRange(1), multiple=True, default=[1, 2], help="Repeatable."
)
@click.option("--repeat", type=click.IntRange(1), default=8, help="Turns of 0.4 s for each side.")
def main(names: tuple[str, ...], exports: Path, threads: tuple[int, ...], repeat: int) -> None:
    """Prints the best time of each model in pyopt, ONNX Runtime and PyTorch.

    NAMES are resnet50, minilm and distilgpt2, which are downloaded, and exported unless that has
    been done. For any other, the folder must have NAME.linalg.mlir, NAME.onnx and NAME.npz: the
    inputs in order, and `expected`. NAME.tosa.mlir and NAME.stablehlo.mlir are timed if they are
    there. The name `training` is a step of a small transformer in JAX, timed against XLA on one
    thread. Exits with status 1 if a result is wrong.
    """
    chosen = [Export(exports, name) for name in names or MODELS if name != TRAINING]
    for export in chosen:
        if export.name not in MODELS and not export.exists:
            raise click.UsageError(f"{exports} has no export of '{export.name}'")
    versions = f"ONNX Runtime {onnxruntime.__version__}, PyTorch {torch.__version__}"
    click.echo(f"CPU: {cpu_name()}\n{versions}")
    outcomes = []
    for export in chosen:
        model, inputs = MODELS[export.name]() if export.name in MODELS else (None, ())
        if not export.exists:
            export.write(model, inputs, DIALECTS[export.name])
        click.echo(f"\n{export.name}")
        for dialect, source in export.sources.items():
            print_compile_cost(dialect, source)
        heading = "export", "threads", "pyopt", "ONNX Runtime", "PyTorch", "ratio, target", "error"
        click.echo(COLUMNS.format(*heading))
        outcomes += [print_times(export, model, count, repeat) for count in threads]
    if TRAINING in names or not names:
        outcomes.append(print_training_times(repeat))
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
