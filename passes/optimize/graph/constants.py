"""--evaluate-constants."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor
from pyopt.hints import Sequence
from pyopt.ir import DenseElementsAttr, Operation, Type, Use, Value
from pyopt.ir.elements import DenseResourceAttr, ElementsAttr, declare_resource
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder
from pyopt.transforms.constants.evaluation import Evaluation
from pyopt.transforms.constants.known import Known, Reshape, sources_of

LEAST_WEIGHTS = 256  # elements; for fewer it is not worth starting LLVM
_MOST_INLINE_BYTES = 4096


class EvaluateConstants(Pass, name="evaluate-constants"):
    """Compute tensor ops on constants while compiling."""

    min_elements: int = option(
        default=LEAST_WEIGHTS, minimum=0, help="Do nothing for fewer elements than this in all."
    )

    def run(self, op: Operation) -> None:
        known, order = Known(), op.walk()
        wanted = [
            result
            for found in order
            for result in found.results
            if result in known
            and _is_computed(result)
            and any(_is_needed_at_run_time(use, known) for use in result.uses)
        ]
        if not wanted or sum(value.type.num_elements for value in wanted) < self.min_elements:
            return
        needed = _ancestors(wanted)
        ops = [found for found in order if found in needed]
        evaluation = Evaluation(ops, lambda module: self.run_pipeline("lower-to-llvm", module))
        results = evaluation.run(wanted)
        left = _ancestors([value for value in wanted if value not in results])  # to fail when run
        for value, data in results.items():
            b = Builder(value.producer, value.location)
            value.replace_uses(b.emit(arith.Constant(_attribute(value.type, data))))
        for found in reversed(ops):
            if not found.is_used and found not in left:
                found.erase()


def _is_computed(value: Value) -> bool:
    while isinstance(value.producer, Reshape):
        value = value.producer.src
    return value.constant is None


def _is_needed_at_run_time(use: Use, known: Known) -> bool:
    """A computed init stays, since a constant would have to be copied into the result."""
    if isinstance(use.op, linalg.Structured) and use in use.op.init_uses:
        return False
    user, nest = use.op, use.op.parent_op
    if isinstance(user, tensor.Extract) and isinstance(nest, linalg.Structured):
        user = nest
    return not user.results or user.results[0] not in known


def _ancestors(values: Sequence[Value]) -> set[Operation]:
    found: set[Operation] = set()
    pending = list(values)
    while pending:
        op = pending.pop().producer
        if op is not None and op not in found:
            found.add(op)
            pending += sources_of(op)
    return found


def _attribute(type: Type, data: bytes) -> ElementsAttr:
    if len(data) <= _MOST_INLINE_BYTES:
        return DenseElementsAttr(type, data)
    resource = declare_resource("computed")
    resource.data, resource.alignment = data, 8
    return DenseResourceAttr(type, resource)
