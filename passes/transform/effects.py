"""Passes about which handles a script consumes."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.ir import Diagnostic, Operation, UnitAttr, Use, current_context
from pyopt.pipeline import Pass


class InferEffects(Pass, name="transform-infer-effects"):
    """Mark the arguments of named sequences as consumed or read-only."""

    display_name = "InferEffectsPass"

    def run(self, op: Operation) -> None:
        for sequence in op.find(transform.NamedSequence):
            if sequence.is_declaration:
                continue
            marks = sequence.argument_attrs()
            for argument, mark in zip(sequence.body.arguments, marks):
                is_consumed = transform.consumers_of(argument)
                mark[transform.CONSUMED if is_consumed else transform.READ_ONLY] = UnitAttr()
            sequence.set_argument_attrs(marks)


class CheckUses(Pass, name="transform-dialect-check-uses"):
    """Warn of handles that may be used after they are consumed."""

    display_name = "TransformDialectCheckUsesPass"
    read_only = True

    def run(self, op: Operation) -> None:
        for use in [use for step in op.find(transform.Step, post_order=True) for use in step.uses]:
            consumers = [c for c in transform.consumers_of(use.value) if _may_precede(c, use)]
            if consumers:
                message = f"operand #{use.index} may be used after free"
                warning = Diagnostic("warning", use.op.location, message, use.op)
                warning.note("allocated here", use.value.location)
                for consumer in consumers:
                    warning.note("freed here", consumer.op.location)
                current_context().report(warning)


def _may_precede(earlier: Use, later: Use) -> bool:
    """Whether one use of a handle can come before another, with no new definition between."""
    answer = False
    for op in [earlier.op, *earlier.op.ancestors]:
        peer = op.block.ancestor_of(later.op)
        answer |= peer is not None and peer is not op and op.is_before(peer)
        if op.block is earlier.value.block:
            break
        answer |= peer is not None and isinstance(op.parent_op, transform.Foreach)
    return answer
