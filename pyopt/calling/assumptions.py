"""Which arguments a pass has taken to be distinct, as MLIR's loop passes do.

A pass must print MLIR's bytes, so this is kept in the function's location, where `jit` finds it.
"""

from __future__ import annotations

from pyopt.analysis.aliases import assumed_distinct, buffers_among, function_of
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import Operation, StringAttr
from pyopt.ir.locations import FusedLocation
from pyopt.pipeline import Instrument, Pass

_TAG = "distinct-arguments"


class AssumptionRecorder(Instrument):
    """Records what a pass assumes if it also changes something."""

    def __init__(self) -> None:
        self._before: list[dict[Function, object]] = []

    def before_pass(self, step: Pass, op: Operation) -> None:
        functions = [f for f in op.find(Function) if not f.is_declaration]
        with_buffers = [f for f in functions if buffers_among(f.function_body.arguments)]
        self._before.append({function: _contents(function) for function in with_buffers})

    def after_pass(self, step: Pass, op: Operation) -> None:
        before, assumed = self._before.pop(), assumed_distinct()
        changed = {f for f in before if assumed and not f.is_erased and _contents(f) != before[f]}
        for left, right in assumed if changed else ():
            function = function_of(left)
            if function is None or function is not function_of(right):
                continue
            pair = min(left.index, right.index), max(left.index, right.index)
            if (function in changed or function.find(Call)) and pair not in assumptions(function):
                note = StringAttr(f"{_TAG} {pair[0]} {pair[1]} {step.flag}")
                function.location = FusedLocation([function.location], note)
        assumed.clear()


def _contents(function: Function) -> object:
    return [(op, op.parent, op.operands, dict(op.attr_table)) for op in function.walk()]


def assumptions(function: Function) -> dict[tuple[int, int], str]:
    """The pairs of arguments, each with the flag of the pass."""
    found, location = {}, function.location
    while isinstance(location, FusedLocation) and isinstance(location.metadata, StringAttr):
        match location.metadata.value.split():
            case [tag, first, second, flag] if tag == _TAG and (first + second).isdecimal():
                found[int(first), int(second)] = flag
                location = location.children()[0]
            case _:
                break
    return found
