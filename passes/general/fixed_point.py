"""--composite-fixed-point-pass."""

from __future__ import annotations

from pyopt.ir import Diagnostic, Operation, current_context
from pyopt.pipeline import Pass, option, parse_pipeline


class CompositeFixedPoint(Pass, name="composite-fixed-point-pass"):
    """Repeat a pipeline until it changes nothing."""

    display_name = "CompositeFixedPointPass"
    name: str = option(default="CompositeFixedPointPass", help="What a warning calls this pass.")
    pipeline: str = option(default="", help="The passes to repeat.")
    max_iterations: int = option(default=10, minimum=1, help="Stop after this many repeats.")

    def configure(self, text: str) -> None:
        super().configure(text)
        parse_pipeline(self.pipeline, anchor="any")

    def run(self, op: Operation) -> None:
        pipeline = parse_pipeline(self.pipeline, anchor=op.name)
        state = _state(op)
        for _ in range(self.max_iterations):
            self.run_pipeline(pipeline, op)
            before, state = state, _state(op)
            if state == before:
                return
        self.run_pipeline(pipeline, op)
        message = (
            f'Composite pass "{self.name}"+ didn\'t converge in {self.max_iterations} iterations'
        )
        current_context().report(Diagnostic("warning", op.location, message))


def _state(root: Operation) -> list[object]:
    """Differs after any change, even one that only puts a copy in the place of an op."""
    return [
        (op, op.parent, op.attrs, op.operands, op.operand_types, op.types, op.successors)
        for op in root.walk()
    ]
