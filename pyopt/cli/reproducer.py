"""Writes reproducers, on request or when a pass fails."""

from __future__ import annotations

from pyopt.cli.files import FileError, encode, write_file
from pyopt.ir import UNKNOWN, CompileError, Operation
from pyopt.pipeline import Instrument, Pass, PassManager, Pipeline
from pyopt.pipeline.dumps import describe
from pyopt.pipeline.reproducer import reaching, render


def write(path: str, manager: PassManager, pipeline: Pipeline, op: Operation) -> None:
    write_file(path, [encode(render(manager, pipeline, op))])


class _Recorder(Instrument):
    """Keeps the reproducer for the first pass that fails."""

    def __init__(self, manager: PassManager, pipeline: Pipeline, op: Operation, local: bool):
        self.manager = manager
        self.local = local
        self.reproducer = render(manager, pipeline, op)
        self.culprit = ""

    def before_pass(self, step: Pass, op: Operation) -> None:
        if self.local and not self.culprit:
            self.reproducer = render(self.manager, reaching(step, op), [op, *op.ancestors][-1])

    def after_failure(self, step: Pass, op: Operation, error: CompileError) -> None:
        self.culprit = self.culprit or f"`{step.display_name}` on {describe(op)}"


def run_and_write_on_failure(
    path: str, manager: PassManager, pipeline: Pipeline, op: Operation, local: bool
) -> None:
    """Runs `pipeline`. A `local` reproducer has only the failing pass and the IR just before it."""
    recorder = _Recorder(manager, pipeline, op, local)
    manager.instruments = [*manager.instruments, recorder]
    try:
        manager.run(pipeline, op)
    except CompileError as error:
        if recorder.culprit:
            try:
                write_file(path, [encode(recorder.reproducer)])
            except FileError as failure:  # which must not hide the error itself
                raise error.followed_by(CompileError(UNKNOWN, str(failure))) from None
            message = "Failures have been detected while processing an MLIR pass pipeline"
            note = f"Pipeline failed while executing {recorder.culprit}"
            summary = CompileError(op.location, message)
            error.followed_by(summary.note(f"{note}: reproducer generated at `{path}`"))
        raise
