"""Reproducers: files that hold IR together with the pipeline to run on it."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING
from pyopt.ir import Operation, StringAttr, current_context
from pyopt.ir.diagnostics import own_warning
from pyopt.pipeline import Pass, PassManager, Pipeline, parse_pipeline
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


def render(manager: PassManager, pipeline: Pipeline, op: Operation) -> str:
    verify_each = "true" if manager.verify_each else "false"
    trailer = _TRAILER.format(pipeline=StringAttr(str(pipeline)), verify_each=verify_each)
    return op_text(op) + trailer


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
        current_context().report(own_warning(parsed.op.location, message))
    manager.verify_each = bool(settings.get("verify_each", manager.verify_each))
    return parse_pipeline(str(settings["pipeline"])) if "pipeline" in settings else None
