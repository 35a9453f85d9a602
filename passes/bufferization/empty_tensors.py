"""--eliminate-empty-tensors."""

from __future__ import annotations

from pyopt.analysis.in_place.decisions import Analysis
from pyopt.dialects import tensor
from pyopt.hints import Sequence
from pyopt.interfaces.bufferizable import Subset, tensor_uses
from pyopt.ir import Dominance, Operation, Use, Value
from pyopt.ir.effects import is_pure
from pyopt.passes.bufferization.one_shot.functions import CallOrder, analyze_functions
from pyopt.passes.bufferization.one_shot.options import Options
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder


class EliminateEmptyTensors(Pass, name="eliminate-empty-tensors"):
    """Compute a tensor in the place where it will be inserted.

    Starts a computation whose result is inserted somewhere from that part of the destination.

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
            analyze_functions(CallOrder(op), analysis, options)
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


def _earliest_place(needed: Sequence[Value], use: Use, dominance: Dominance) -> Operation | None:
    """An op that `use` does not precede, and before which all of `needed` are defined."""
    after_needed = [v.block.first if v.producer is None else v.producer.next for v in needed]
    for place in [use.value.producer, *after_needed]:
        if place is None or not all(dominance.is_available(value, place) for value in needed):
            continue
        if place is use.op or dominance.properly_dominates(place, use.op):
            return place
    return None


def _hoist_before(user: Operation, needed: Sequence[Value], dominance: Dominance) -> bool:
    """Moves up the ops that compute `needed`, if they are pure and do not depend on `user`."""
    pending = list(needed)
    late: set[Operation] = set()
    while pending:
        value = pending.pop()
        op = value.producer
        if op in late or dominance.is_available(value, user):
            continue
        if op is None or op is user or op.parent is not user.parent or not is_pure(op):
            return False
        late.add(op)
        pending += op.operands
        pending += [value for region in op.regions for value in region.captured_values()]
    for op in sorted(late, key=lambda op: op.order):
        op.move_before(user)
    return True


def _start_from(subset: Subset, use: Use, dominance: Dominance) -> None:
    """Replaces one use of an empty tensor with `subset`, if that can be had early enough."""
    empty, needed = use.value, subset.needed_values()
    place = _earliest_place(needed, use, dominance)
    if place is None and not _hoist_before(use.op, needed, dominance):
        return
    b = Builder(place or use.op, empty.location)
    part = subset.extract(b)
    if part is None or part is empty:
        return
    if part.type is not empty.type:
        if not tensor.Cast.can_cast(part.type, empty.type):
            return
        b.after_value(part)
        part = b.emit(tensor.Cast(part, type=empty.type))
    use.set(part)
