"""The roles of the loops of a convolution, and the form of a contraction's body."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.hints import Sequence
from pyopt.ir import Block
from pyopt.ir.affine import AffineBinary, AffineDim, AffineExpr
from pyopt.transforms.linalg.contractions import plain_loops


class ConvolutionLoops:
    """The loops of an op with an image, a filter and one init. With no `image` it is none."""

    def __init__(self, op: linalg.Structured) -> None:
        indices, filter, out = op.maps[0].results, *map(plain_loops, op.maps[1:])
        once = {n for n in range(op.num_loops) if sum(expr.uses_dim(n) for expr in indices) == 1}
        sums = [_terms(expr) for expr in indices if isinstance(expr, AffineBinary)]
        pairs = [terms for terms in sums if len(terms) == 2 and once.issuperset(terms)]
        factors = {loop: factor for terms in pairs for loop, factor in terms.items()}
        plain = plain_loops(op.maps[0])
        parallel = {loop for loop, kind in enumerate(op.iterators) if kind == linalg.PARALLEL}
        out &= parallel
        self.batch = sorted((plain & out) - filter)
        self.image = sorted(out.intersection(factors))
        self.output_channels = sorted((filter & out) - plain)
        partners = [
            other for loop in self.image for terms in pairs if loop in terms for other in terms
        ]
        self.window = [loop for loop in partners if loop in filter - parallel]
        self.input_channels = sorted((plain & filter) - parallel)
        self.depth = sorted(plain & filter & out)
        self.strides = [factors[loop] for loop in self.image]
        self.dilations = [factors[loop] for loop in self.window]


def _terms(expr: AffineExpr) -> dict[int, int]:
    """The factor of each loop in a sum of multiples of loops."""
    loops = range(expr.dim_mask.bit_length())
    factors = {n: expr.evaluate([int(n == other) for other in loops], ()) or 0 for n in loops}
    terms = {loop: factor for loop, factor in factors.items() if factor}
    parts = [AffineDim(loop) * factor for loop, factor in terms.items()]
    return terms if len(parts) == 2 and expr in (parts[0] + parts[1], parts[1] + parts[0]) else {}


def contraction_problem(body: Block, names: Sequence[str]) -> str | None:
    """Why `body` is not `sum(product(a, b), c)`, for the `names` of a product and a sum."""
    if len(body.arguments) != 3:
        return "expected block with 3 arguments"
    if len(body.terminator.uses) != 1:
        return "expected terminator with 1 operand"
    total = linalg.before_casts(body.terminator.operands[0]).producer
    if total is None or len(total.uses) != 2:
        return "expected reduction op to be binary"
    terms = list(map(linalg.before_casts, total.operands))
    if body.arguments[2] not in terms:
        return (
            "expected reduction to take block argument #2 as one of the operands (modulo unary "
            "casts)"
        )
    product = terms[terms[0] is body.arguments[2]].producer
    if product is None or len(product.uses) != 2:
        return "expected elementwise op to be binary"
    if [product.name, total.name] != list(names):
        return "expected reduction/elementwise op kind not satisfied"
    if set(map(linalg.before_casts, product.operands)) != set(body.arguments[:2]):
        return "expected elementwise op to apply to block arguments (modulo unary casts)"
    return None
