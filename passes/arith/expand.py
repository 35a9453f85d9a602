"""--arith-expand."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.ir import BF16, F32, Float, Operation, Type, Value
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Converter, PatternSet, Replacement, Rewriter, Target, convert
from pyopt.transforms.building.terms import operands_of
from pyopt.transforms.numbers import conversions, divisions, newer
from pyopt.transforms.numbers.zeros import with_hidden_zero_sign

_INTEGER_EXTREMA: dict[type[Operation], str] = {
    arith.MaxSI: "sgt",
    arith.MaxUI: "ugt",
    arith.MinSI: "slt",
    arith.MinUI: "ult",
}
_FLOAT_EXTREMA: dict[type[Operation], str] = {
    arith.MaximumF: "ugt",
    arith.MaxNumF: "ugt",
    arith.MinimumF: "ult",
    arith.MinNumF: "ult",
}

extrema = PatternSet()


@extrema.on(*_INTEGER_EXTREMA)
def expand_integer_extremum(op: arith.IntBinary, rw: Rewriter) -> Replacement:
    takes_lhs = rw.emit(arith.CmpI(_INTEGER_EXTREMA[type(op)], op.lhs, op.rhs))
    return arith.Select(takes_lhs, op.lhs, op.rhs)


@extrema.on(*_FLOAT_EXTREMA)
def expand_float_extremum(op: arith.FloatBinary, rw: Converter) -> Replacement:
    """The comparison picks `lhs` if either is NaN; a second one says when `rhs` is due instead."""
    x, y = operands_of(op, rw)
    chosen = x.test(_FLOAT_EXTREMA[type(op)], y).select(x, y)
    skips_nan = isinstance(op, (arith.MaxNumF, arith.MinNumF))
    assert isinstance(rw.options, set)
    if not skips_nan and op.result not in rw.options and _may_take_wrong_zero(op):
        combine = arith.AndI if isinstance(op, arith.MaximumF) else arith.OrI
        bits = x.bitcast().apply(combine, y.bitcast())
        chosen = x.test("oeq", y).select(bits.bitcast(x.element), chosen)
    tested = x if skips_nan else y
    return tested.test("uno", tested).select(y, chosen).value


def _may_take_wrong_zero(op: arith.FloatBinary) -> bool:
    """Whether `lhs` may be the zero that is due, and `rhs`, which wins a tie, the other."""

    def may_be_zero(value: Value, is_negative: bool) -> bool:
        number = value.const
        if not isinstance(number, Float):
            return True
        return number.is_zero and number.is_negative == is_negative

    is_minimum = isinstance(op, arith.MinimumF)
    may_tie = may_be_zero(op.lhs, is_minimum) and may_be_zero(op.rhs, not is_minimum)
    return may_tie and "nsz" not in op.fastmath


class ArithExpand(
    Pass,
    name="arith-expand",
    consumes="arith.ceildivsi arith.ceildivui arith.floordivsi arith.scaling_extf "
    "arith.scaling_truncf",
    produces="arith",
):
    """Rewrite arith ops that have no machine instruction."""

    display_name = "ArithExpandOpsPass"
    include_bf16: bool = option(default=False, help="Expand conversions between bf16 and f32.")
    include_f8e8m0: bool = option(default=False, help="Expand conversions of f8E8M0FNU.")
    include_f4e2m1: bool = option(default=False, help="Expand conversions of f4E2M1FN.")

    def _may_stay(self, narrow: Type, wide: Type) -> bool:
        narrow, wide = narrow.element_type, wide.element_type
        return not (
            (self.include_bf16 and narrow is BF16 and wide is F32)
            or (self.include_f8e8m0 and narrow is conversions.F8E8M0)
            or (self.include_f4e2m1 and narrow is conversions.F4E2M1)
        )

    def run(self, op: Operation) -> None:
        target = Target().legal("arith", "vector")
        target.illegal(arith.CeilDivSI, arith.CeilDivUI, arith.FloorDivSI, arith.FlushDenormals)
        target.illegal(*_INTEGER_EXTREMA, *_FLOAT_EXTREMA, arith.ScalingExtF, arith.ScalingTruncF)
        target.legal_if(lambda cast: self._may_stay(cast.input.type, cast.type), arith.ExtF)
        target.legal_if(lambda cast: self._may_stay(cast.type, cast.input.type), arith.TruncF)
        ordered = [*op.find(arith.MaximumF), *op.find(arith.MinimumF)]
        either_zero = with_hidden_zero_sign([each.result for each in ordered])
        patterns = divisions.expansions | extrema | conversions.expansions | newer.expansions
        convert(op, patterns, target, options=either_zero)
