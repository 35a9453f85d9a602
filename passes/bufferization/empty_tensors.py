"""--eliminate-empty-tensors."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.interfaces.bufferizable import Subset, tensor_uses
from pyopt.ir import Dominance, Operation, Use, Value
from pyopt.passes.bufferization.one_shot.analysis import Analysis
from pyopt.passes.bufferization.one_shot.functions import CallOrder, analyze_functions
from pyopt.passes.bufferization.one_shot.options import Options
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder


class EliminateEmptyTensors(Pass):
    """Starts a computation whose result is inserted somewhere from that part of the destination.

    It then needs neither a buffer of its own nor a copy.
    """

    display_name = "EmptyTensorEliminationPass"

    def run(self, op: Operation) -> None:
        is_module = op.name == "builtin.module"
        options = Options(
            allow_return_allocs_from_loops=True, bufferize_function_boundaries=is_module
        )
        analysis, dominance = Analysis(op, options), Dominance()
        if is_module:
            analyze_functions(CallOrder(op), analysis)
        else:
            analysis.analyze(op)
        for user in op.walk(post_order=True):
            subset = analysis.model(user).subset() if tensor_uses(user) else None
            if subset is None or not analysis.is_in_place(subset.source):
                continue
            first_uses: dict[Value, Use] = {}
            for use in analysis.same_layout_uses(subset.source, lambda _: False):
                if isinstance(use.value.producer, tensor.Empty):
                    first_uses.setdefault(use.value, use)
            for use in first_uses.values():
                _start_from(subset, use, dominance)


def _start_from(subset: Subset, use: Use, dominance: Dominance) -> None:
    """Replaces one use of an empty tensor with `subset`, if that can be had early enough."""
    empty, needed = use.value, subset.needed_values()
    after_needed = [v.block.first if v.producer is None else v.producer.next for v in needed]
    for place in [empty.producer, *after_needed]:
        if place is None or not all(dominance.is_available(value, place) for value in needed):
            continue
        if place is use.op or dominance.properly_dominates(place, use.op):
            break
    else:
        return
    b = Builder(place, empty.location)
    part = subset.extract(b)
    if part is None or part is empty:
        return
    if part.type is not empty.type:
        if not tensor.Cast.can_cast(part.type, empty.type):
            return
        b.after_value(part)
        part = b.emit(tensor.Cast(part, type=empty.type))
    use.set(part)
