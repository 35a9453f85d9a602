"""--math-uplift-to-fma and --math-sincos-fusion."""

from __future__ import annotations

from pyopt.dialects import arith, math
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

contractions = PatternSet()
pairings = PatternSet()


class MathUpliftToFMA(Pass, name="math-uplift-to-fma"):
    """Fuse a sum with a product where both have the flag `contract`."""

    def run(self, op: Operation) -> None:
        apply_greedily(op, contractions)


@contractions.on(arith.AddF)
def fuse_multiply_add(op: arith.AddF, rw: Rewriter) -> Replacement:
    """a * b + c  ->  fma(a, b, c)"""
    for product, addend in (op.lhs.producer, op.rhs), (op.rhs.producer, op.lhs):
        if isinstance(product, arith.MulF) and "contract" in op.fastmath & product.fastmath:
            flags = op.fastmath & product.fastmath
            if op.roundingmode == product.roundingmode:
                return math.Fma(product.lhs, product.rhs, addend, flags, op.roundingmode)
    return None


class MathSincosFusion(Pass, name="math-sincos-fusion"):
    """Compute the sine and cosine of one angle at once."""

    display_name = "MathSincosFusionPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, pairings)


@pairings.on(math.Sin)
def fuse_with_cosine(op: math.Sin, rw: Rewriter) -> Replacement:
    """sin(x), cos(x)  ->  sincos(x), with the block's first cosine of the same flags"""
    cosine: Operation | None = None
    for user in op.operand.users:
        is_partner = isinstance(user, math.Cos) and user.fastmath == op.fastmath
        if is_partner and user.parent is op.parent and (cosine is None or user.is_before(cosine)):
            cosine = user
    if cosine is None:
        return None
    rw.before(op if op.is_before(cosine) else cosine)
    both = rw.insert(math.Sincos(op.operand, op.fastmath))
    rw.replace(cosine, both.cos)
    return both.sin
