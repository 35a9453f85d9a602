"""--arith-int-range-narrowing."""

from __future__ import annotations

from pyopt.analysis.dataflow import DataFlow
from pyopt.analysis.ranges import Range, Ranges
from pyopt.dialects import arith
from pyopt.hints import Iterator, Sequence
from pyopt.ir import INDEX, IntegerType, Operation, ShapedType, Type, Value
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

_SIGNED_OPS = (arith.SignedDivision, arith.ShRSI, arith.MinSI, arith.MaxSI)
_UNSIGNED_OPS = (arith.UnsignedDivision, arith.ShRUI)
_SHIFTS = (arith.ShLI, arith.ShRSI, arith.ShRUI)


class IntRangeNarrowing(Pass, name="arith-int-range-narrowing"):
    """Compute in fewer bits where the ranges of the integers allow it."""

    display_name = "ArithIntRangeNarrowing"
    int_bitwidths_supported: tuple[int, ...] = option(
        default=(), minimum=0, help="The widths to use, in the order in which they are tried."
    )

    def run(self, op: Operation) -> None:
        rules = _Rules(DataFlow(op, Ranges()).facts, self.int_bitwidths_supported)
        own = PatternSet()
        own.add(arith.IntBinary, rules.narrow_arithmetic)
        own.add(arith.CmpI, rules.narrow_comparison)
        own.add(arith.IndexCast, rules.drop_round_trip)
        own.add(arith.IndexCastUI, rules.drop_round_trip)
        apply_greedily(op, own)


class _Rules:
    def __init__(self, ranges: dict[Value, Range], widths: Sequence[int]) -> None:
        self.ranges = ranges
        self.widths = widths

    def _narrowings(self, values: Sequence[Value]) -> Iterator[tuple[int, set[bool]]]:
        """Each width that all `values` fit, and whether as unsigned (False) or signed (True)."""
        if all(value in self.ranges for value in values):
            ranges = [self.ranges[value] for value in values]
            for width in self.widths:
                readings = {s for s in (False, True) if all(r.fits(width, s) for r in ranges)}
                if readings and 0 < width < ranges[0].width:
                    yield width, readings

    def narrow_arithmetic(self, op: arith.IntBinary, rw: Rewriter) -> Replacement:
        for width, readings in self._narrowings([*op.operands, op.result]):
            if not self._keeps_meaning(op, width, readings):
                continue
            is_signed, type = False not in readings, _with_width(op.type, width)
            casts = {
                value: _cast(rw, value, type, is_signed and not self.ranges[value].is_non_negative)
                for value in op.operands
            }
            narrow = rw.insert_like(op, [casts[value] for value in op.operands], [type])
            if isinstance(narrow, arith.WrappingBinary) and True not in readings:
                narrow.overflow -= {"nsw"}
            result = _cast(rw, narrow.result, op.type, is_signed)
            self.ranges[result] = self.ranges[op.result]
            return result
        return None

    def _keeps_meaning(self, op: arith.IntBinary, width: int, readings: set[bool]) -> bool:
        lhs, rhs = self.ranges[op.lhs], self.ranges[op.rhs]
        if isinstance(op, _SHIFTS) and rhs.unsigned[1] >= width:
            return False
        if isinstance(op, arith.RemSI) and lhs.signed[0] == -(1 << width - 1):
            return not rhs.signed[0] <= -1 <= rhs.signed[1]  # the quotient would overflow
        if (
            isinstance(op, arith.RemUI)
            and rhs.is_non_negative
            and (rhs.number or 0).bit_count() == 1
        ):
            return True  # only the low bits count
        if isinstance(op, _SIGNED_OPS):
            return True in readings
        return False in readings or not isinstance(op, _UNSIGNED_OPS)

    def narrow_comparison(self, op: arith.CmpI, rw: Rewriter) -> Replacement:
        for width, readings in self._narrowings(op.operands):
            if op.predicate[0] == "s" and True not in readings:
                continue
            type = _with_width(op.lhs.type, width)
            operands = [
                _cast(rw, value, type, not self.ranges[value].fits(width, is_signed=False))
                for value in op.operands
            ]
            narrow = rw.insert_like(op, operands)
            if op.result in self.ranges:
                self.ranges[narrow.result] = self.ranges[op.result]
            return narrow
        return None

    def drop_round_trip(self, op: arith.Cast, rw: Rewriter) -> Replacement:
        """index_cast(index_cast(x to index))  ->  x"""
        inner, element = op.input.producer, op.type.element_type
        if not isinstance(inner, type(op)) or inner.input.type is not op.type or element is INDEX:
            return None
        return (
            inner.input if element.width in self.widths and element.width <= INDEX.width else None
        )


def _with_width(type: Type, width: int) -> Type:
    element = IntegerType(width)
    return type.with_element_type(element) if isinstance(type, ShapedType) else element


def _cast(rw: Rewriter, value: Value, type: Type, is_signed: bool) -> Value:
    source, target = value.type.element_type, type.element_type
    if INDEX in (source, target):
        return rw.emit((arith.IndexCast if is_signed else arith.IndexCastUI)(value, type=type))
    if target.width < source.width:
        return rw.emit(arith.TruncI(value, type=type))
    return rw.emit((arith.ExtSI if is_signed else arith.ExtUI)(value, type=type))
