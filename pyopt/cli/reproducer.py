"""Reproducers: files that hold IR together with the pipeline to run on it."""

from __future__ import annotations

from pyopt.cli.files import FileError, encode, write_file
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import UNKNOWN, CompileError, Diagnostic, Operation, StringAttr, current_context
from pyopt.pipeline import Instrument, Pass, PassManager, Pipeline, parse_pipeline
from pyopt.pipeline.dumps import describe
from pyopt.syntax.printer import op_text

if TYPE_CHECKING:
    from pyopt.syntax.parser import ParsedFile

_RESOURCE = "mlir_reproducer"
_TRAILER = """
{{-#
  external_resources: {{
    mlir_reproducer: {{
      pipeline: {pipeline},
      disable_threading: false,
      verify_each: {verify_each}
    }}
  }}
#-}}
"""


def _render(manager: PassManager, pipeline: Pipeline, op: Operation) -> bytes:
    verify_each = "true" if manager.verify_each else "false"
    trailer = _TRAILER.format(pipeline=StringAttr(str(pipeline)), verify_each=verify_each)
    return encode(op_text(op) + trailer)


def write(path: str, manager: PassManager, pipeline: Pipeline, op: Operation) -> None:
    write_file(path, [_render(manager, pipeline, op)])


def reaching(step: Pass, op: Operation) -> Pipeline:
    """The pipeline on the outermost op that runs `step` on `op` and its like."""
    pipeline = Pipeline(op.name, [step])
    for outer in op.ancestors:
        pipeline = Pipeline(outer.name, [pipeline])
    return pipeline


def take_stored_pipeline(parsed: ParsedFile, manager: PassManager) -> Pipeline | None:
    """Removes the reproducer's settings from `parsed`, applies them and returns its pipeline."""
    settings = parsed.external_resources.pop(_RESOURCE, {})
    if "pipeline" not in settings:
        message = "--run-reproducer found no pipeline in the input"
        current_context().report(Diagnostic("warning", parsed.op.location, message))
    manager.verify_each = bool(settings.get("verify_each", manager.verify_each))
    return parse_pipeline(str(settings["pipeline"])) if "pipeline" in settings else None


class _Recorder(Instrument):
    """Keeps the reproducer for the first pass that fails."""

    def __init__(self, manager: PassManager, pipeline: Pipeline, op: Operation, local: bool):
        self.manager = manager
        self.local = local
        self.reproducer = _render(manager, pipeline, op)
        self.culprit = ""

    def before_pass(self, step: Pass, op: Operation) -> None:
        if self.local and not self.culprit:
            self.reproducer = _render(self.manager, reaching(step, op), [op, *op.ancestors][-1])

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
                write_file(path, [recorder.reproducer])
            except FileError as failure:  # which must not hide the error itself
                raise error.followed_by(CompileError(UNKNOWN, str(failure))) from None
            message = "Failures have been detected while processing an MLIR pass pipeline"
            note = f"Pipeline failed while executing {recorder.culprit}"
            summary = CompileError(op.location, message)
            error.followed_by(summary.note(f"{note}: reproducer generated at `{path}`"))
        raise
