"""--emulate-small-floats."""

from __future__ import annotations

from pyopt.dialects import arith, math, vector
from pyopt.ir import F32, F64, Operation, Type, Value
from pyopt.ir.floats.encoding import TO_NEAREST_EVEN
from pyopt.passes.decompose import apply_to_form
from pyopt.passes.decompose.forms import SMALL_FLOATS, is_small_float, special_form
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Rewriter
from pyopt.transforms.building.terms import Term, operands_of
from pyopt.transforms.building.vectors import through_mask
from pyopt.transforms.numbers.rounding import extended, rounded
from pyopt.transforms.numbers.widening import copy_under_mask


class EmulateSmallFloats(
    Pass, name="emulate-small-floats", consumes="small-floats", produces="arith math vector"
):
    """Compute in a wider type for floats of 8 bits or fewer."""

    def run(self, op: Operation) -> None:
        emulations = PatternSet()
        for kind in {type(each) for each in op.walk() if special_form(each) == SMALL_FLOATS}:
            emulations.add(
                kind, emulate_under_mask if issubclass(kind, vector.Maskable) else emulate
            )
        apply_to_form(op, SMALL_FLOATS, emulations)


@through_mask
def emulate_under_mask(op: vector.Maskable, rw: Rewriter, mask: Value | None) -> Value:
    return emulate(op, rw, mask)[0]


def emulate(op: Operation, rw: Rewriter, mask: Value | None = None) -> list[Value]:
    # In f32, these could round a result onto a tie of the small type.
    wide = F64 if isinstance(op, (math.Fma, vector.FMA, arith.IntToFloat)) else F32
    terms = [
        extended(x).resize(wide) if is_small_float(x.element) else x for x in operands_of(op, rw)
    ]
    mode = arith.other_rounding(op) or TO_NEAREST_EVEN
    if not isinstance(op, (arith.ExtF, arith.FloatRounding)):
        types = [t.with_element_type(wide) if is_small_float(t) else t for t in op.types]
        computed = copy_under_mask(rw, op, [x.value for x in terms], types, mask)
        terms = [Term(rw, value) for value in computed]
    return [_converted(x, type.element_type, mode).value for x, type in zip(terms, op.types)]


def _converted(x: Term, target: Type, mode: str) -> Term:
    return rounded(x, target, mode) if is_small_float(target) else x.resize(target)
