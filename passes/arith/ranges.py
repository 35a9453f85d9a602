"""--int-range-optimizations and --arith-unsigned-when-equivalent."""

from __future__ import annotations

from pyopt.analysis.dataflow import DataFlow
from pyopt.analysis.ranges import Range, Ranges
from pyopt.define import Op
from pyopt.dialects import arith
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import CONSTANT, Operation, Value
from pyopt.ir.dialect import find_dialect
from pyopt.ir.effects import is_dead_if_unused
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily
from pyopt.rewrite.folding import constant_attr, materialize_constant


class IntRangeOptimizations(Pass, name="int-range-optimizations"):
    """Replace the integers that their ranges decide, and remainders that change nothing."""

    display_name = "ArithIntRangeOpts"

    def run(self, op: Operation) -> None:
        rules = _Rules(DataFlow(op, Ranges()).facts)
        own = PatternSet()
        own.add(Operation, rules.materialize_constants)
        own.add(arith.RemSI, rules.drop_remainder)
        own.add(arith.RemUI, rules.drop_remainder)
        apply_greedily(op, own)


class _Rules:
    def __init__(self, ranges: dict[Value, Range]) -> None:
        self.ranges = ranges

    def materialize_constants(self, op: Operation, rw: Rewriter) -> Replacement:
        if op.has_trait(CONSTANT):
            return None
        changed = self._replace_constants(op.results, op, rw)
        if changed and not op.is_used and is_dead_if_unused(op):
            rw.erase(op)
            return op
        for block in (block for region in op.regions for block in region.blocks):
            rw.at_start(block)
            changed |= self._replace_constants(block.arguments, op, rw)
        return op if changed else None

    def _replace_constants(self, values: Sequence[Value], op: Operation, rw: Rewriter) -> bool:
        changed = False
        for value in values:
            number = self.ranges[value].number if value.is_used and value in self.ranges else None
            attribute = None if number is None else constant_attr(number, value.type)
            if attribute is None:
                continue
            constant = materialize_constant(op.definition.dialect, attribute, value.type)
            constant = constant or materialize_constant(
                find_dialect("arith"), attribute, value.type
            )
            if constant is not None:
                rw.located(value.location)
                self.ranges[constant.result] = self.ranges[value]
                rw.replace_uses(value, rw.emit(constant))
                changed = True
        return changed

    def drop_remainder(self, op: arith.IntBinary, rw: Rewriter) -> Replacement:
        """x rem c  ->  x, if 0 <= x < c"""
        modulus, range = constant_int(op.rhs), self.ranges.get(op.lhs)
        if modulus is None or range is None:
            return None
        low, high = range.span(is_signed=isinstance(op, arith.RemSI))
        return op.lhs if 0 <= low <= high < modulus else None


_UNSIGNED: dict[type[Operation], type[Op]] = {
    arith.DivSI: arith.DivUI,
    arith.CeilDivSI: arith.CeilDivUI,
    arith.FloorDivSI: arith.DivUI,
    arith.RemSI: arith.RemUI,
    arith.MinSI: arith.MinUI,
    arith.MaxSI: arith.MaxUI,
    arith.ExtSI: arith.ExtUI,
}


class UnsignedWhenEquivalent(Pass, name="arith-unsigned-when-equivalent"):
    """Make signed arithmetic unsigned where no number is negative."""

    display_name = "ArithUnsignedWhenEquivalentPass"

    def run(self, op: Operation) -> None:
        ranges = DataFlow(op, Ranges()).facts

        def are_non_negative(values: Sequence[Value]) -> bool:
            return all(value in ranges and ranges[value].is_non_negative for value in values)

        for old in op.walk(post_order=True):
            if isinstance(old, arith.CmpI):
                if old.predicate[0] == "s" and are_non_negative(old.operands):
                    new = arith.CmpI("u" + old.predicate[1:], old.lhs, old.rhs)
                    Rewriter(old).replace(old, new)
            elif type(old) in _UNSIGNED and are_non_negative([*old.operands, old.result]):
                twin = _UNSIGNED[type(old)].create(old.operands, old.types, old.attr_table)
                Rewriter(old).replace(old, twin)
