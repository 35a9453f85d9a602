"""--apply-schedule, which does not load the transform dialect unless the input uses it."""

from __future__ import annotations

from pyopt.hints import Any
from pyopt.ir import Operation, current_context
from pyopt.pipeline import Pass, PassManager, Pipeline

_MARK = "transform.with_named_sequence"


class ApplySchedule(Pass, name="apply-schedule"):
    """Run the transform script in the input, unless that has been done, and delete it."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        if not has_schedule(op):
            return
        if op not in scheduled():
            self.run_pipeline("transform-interpreter", op)
        self.run_pipeline("test-transform-dialect-erase-schedule", op)
        for module in [each for each in op.walk(post_order=True) if each.attr(_MARK) is not None]:
            module.set_attr(_MARK, None)
            if module is not op and not module.regions[0].ops:
                module.erase()


def has_schedule(module: Operation) -> bool:
    return any(
        op.dialect_name == "transform" or (op.name == "builtin.module" and has_schedule(op))
        for op in module.regions[0].ops
    )


def scheduled() -> dict[Any, object]:
    """Its keys are the ops on which --transform-interpreter has run."""
    return current_context().table("scheduled")


def apply_schedule(module: Operation) -> None:
    """For a caller that looks at the functions before it lowers them."""
    if has_schedule(module):
        PassManager().run(Pipeline(module.name, [ApplySchedule()]), module)
