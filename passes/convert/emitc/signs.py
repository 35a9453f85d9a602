"""Which loops over `index` must count in `ptrdiff_t`, since `size_t` cannot hold their bounds."""

from __future__ import annotations

from operator import or_

from pyopt.analysis.aliases import function_of
from pyopt.analysis.bounds import Bounds
from pyopt.analysis.graphs import join_reachable, reachable
from pyopt.dialects import emitc, func, scf
from pyopt.interfaces.functions import Call
from pyopt.ir import I1, INDEX, AffineMapAttr, Operation, SymbolTables, Value
from pyopt.ir.affine import AffineConstant

# Their results are not negative unless an operand is.
_SIGN_KEEPING = {
    *(f"arith.{name}" for name in ("addi", "muli", "divsi", "divui", "remsi", "remui", "select")),
    *(f"arith.{name}" for name in ("ceildivsi", "ceildivui", "floordivsi", "minsi", "maxsi")),
    *(f"arith.{name}" for name in ("minui", "maxui", "andi", "ori", "shrsi", "shrui")),
    *(f"emitc.{name}" for name in ("add", "mul", "div", "rem", "conditional")),
    "builtin.unrealized_conversion_cast",
}
_AFFINE = ("affine.apply", "affine.min", "affine.max")


class SignedLoops(set[Operation]):
    """With `trusts_callers`, what a function gets from outside `root` is taken to be a size."""

    def __init__(self, root: Operation, trusts_callers: bool) -> None:
        self._trusts_callers = trusts_callers and not root.find(func.Constant)
        self._calls: dict[Operation | None, list[Call]] = {}
        symbols = SymbolTables()
        for call in root.find(Call):
            self._calls.setdefault(call.resolve(symbols), []).append(call)
        loops = [op for op in root.find(scf.For) if op.step.type is INDEX]
        self._sources: dict[Value, list[Value]] = {}
        self._unknown: set[Value] = set()
        reachable([bound for op in loops for bound in op.operands[:2]], self._visit)
        may_be_negative = join_reachable(self._sources, self._unknown.__contains__, or_)
        super().__init__(op for op in loops if any(may_be_negative[v] for v in op.operands[:2]))

    def _visit(self, value: Value) -> list[Value]:
        if (sources := self._sign_sources(value)) is None:
            self._unknown.add(value)
        self._sources[value] = sources or []
        return sources or []

    def _sign_sources(self, value: Value) -> list[Value] | None:
        """Values of which one is negative if `value` is; None if that cannot be said."""
        op, known = value.producer, Bounds()
        if isinstance(value.const, int):
            return [] if value.const >= 0 else None
        if value.type is INDEX and known.proves(known[value]):
            return []
        if op is not None:
            numbers = [each for each in op.operands if each.type is not I1]
            return numbers if op.name in _SIGN_KEEPING or _subtracts_nothing(op) else None
        if function := function_of(value):
            passed = [call.operands[value.index] for call in self._calls.get(function, ())]
            return passed if self._trusts_callers else None
        loop = value.block.parent_op
        is_counter = isinstance(loop, scf.For | emitc.For) and value.index == 0
        return [loop.operands[0]] if loop and is_counter else None


def _subtracts_nothing(op: Operation) -> bool:
    """Whether `op` evaluates an affine map without negative numbers."""
    map = op.attr("map") if op.name in _AFFINE else None
    if not isinstance(map, AffineMapAttr):
        return False
    parts = [part for result in map.value.results for part in result.walk()]
    return all(part.value >= 0 for part in parts if isinstance(part, AffineConstant))
