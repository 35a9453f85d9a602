"""The ops that are worth running on vectors, and --expand-slow-vector-ops, which makes them so."""

from __future__ import annotations

from pyopt.dialects import arith, math, vector
from pyopt.ir import (
    BF16,
    ELEMENTWISE,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    Operation,
    Value,
    VectorType,
)
from pyopt.passes.optimize.approximations import APPROXIMATED
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building.terms import Term
from pyopt.transforms.numbers.conversions import to_bf16

LANE_TYPES = {F16, BF16, F32, F64, I1, I8, I16, I32, I64, INDEX}

_VECTOR_MATH = (
    *APPROXIMATED,
    math.AbsF,
    math.AbsI,
    math.Ceil,
    math.ClampF,
    math.CopySign,
    math.Floor,
    math.Fma,
    math.IsFinite,
    math.IsNaN,
    math.Round,
    math.RoundEven,
    math.Rsqrt,
    math.Sqrt,
    math.Trunc,
)
_SMALL_POWERS = (2, 3, 4)
_FEWEST_LANES = 4


def has_vector_form(op: Operation) -> bool:
    """Whether `op` can run on vectors with no call for each lane."""
    if not {type.element_type for type in (*op.operand_types, *op.types)} <= LANE_TYPES:
        return False
    if op.dialect_name == "arith" and not isinstance(op, arith.RemF):
        return op.has_trait(ELEMENTWISE) or isinstance(op, arith.Constant)
    return isinstance(op, _VECTOR_MATH) or _small_power(op) is not None


class ExpandSlowVectorOps(Pass, name="expand-slow-vector-ops"):
    """Spell out the ops on vectors that LLVM would do a lane at a time."""

    def run(self, op: Operation) -> None:
        for each in op.walk():
            if len(each.results) == 1 and (value := _expanded(each)):
                Rewriter(each).replace(each, value)


def _expanded(op: Operation) -> Value | None:
    if isinstance(op, vector.Reduction):
        return _by_halves(Builder(op), op)
    if not isinstance(op.type, VectorType) or not op.operands or not has_vector_form(op):
        return None
    if _needs_singles(op):
        return _through_singles(Builder(op), op)
    power = _small_power(op)
    return _power(Term(Builder(op), op.operands[0]), power).value if power else None


def _small_power(op: Operation) -> int | None:
    exponent = op.operands[1].const if isinstance(op, math.PowF | math.FPowI) else None
    power = 0.0 if exponent is None else float(exponent)
    return int(power) if power in _SMALL_POWERS else None


def _power(x: Term, power: int) -> Term:
    square = x * x
    return square if power == 2 else square * (x if power == 3 else square)


def _needs_singles(op: Operation) -> bool:
    """Few CPUs have functions of halves, and LLVM rounds to bf16 with a call for each lane."""
    element, source = op.type.element_type, op.operand_types[0].element_type
    if op.dialect_name == "math" and element is F16:
        return True
    is_rounded = element is BF16 and not isinstance(op, arith.Select | arith.Bitcast)
    if isinstance(op, arith.TruncF):
        return is_rounded and source is F32 and not op.roundingmode
    is_exact = not isinstance(op, arith.Cast) or source.width <= 16  # before it is rounded
    return is_rounded and is_exact and not arith.other_rounding(op)


def _through_singles(b: Builder, op: Operation) -> Value:
    terms = [Term(b, value) for value in op.operands]
    x, *_ = singles = [term.resize(F32) if term.is_float else term for term in terms]
    if power := _small_power(op):
        x = _power(x, power)
    elif not isinstance(op, arith.TruncF):
        wider = op.type.with_element_type(F32)
        x = x.of(b.insert_like(op, [x.value for x in singles], [wider]).result)
    return (to_bf16(x) if op.type.element_type is BF16 else x.resize(F16)).value


def _by_halves(b: Builder, op: vector.Reduction) -> Value | None:
    """LLVM takes the last steps of a maximum on scalars, with a branch on each sign."""
    partial, type = op.operands[0], op.operands[0].vector_type
    count = type.num_elements
    if op.kind not in ("maximumf", "minimumf") or op.acc or op.masking_op:
        return None
    if type.is_scalable or not type.rank or count.bit_count() != 1:
        return None
    lanes = min(count, _FEWEST_LANES)
    while count > 1:
        count //= 2
        picks = [lane % count for lane in range(max(count, lanes))]
        low, high = (
            b.emit(vector.Shuffle(partial, partial, [start + pick for pick in picks]))
            for start in (0, count)
        )
        partial = vector.combine(b, op.kind, low, high)
    return b.emit(vector.Extract.at(partial, [0]))
