"""Turns matrix products into products of blocks."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, FloatType, IntegerType
from pyopt.ir.affine import AffineDim, AffineSymbol
from pyopt.rewrite import Rewriter
from pyopt.transforms.linalg.contractions import ContractionLoops
from pyopt.transforms.linalg.generalize import as_generic
from pyopt.transforms.linalg.packing import interchange, pack, transpose_packed_input
from pyopt.transforms.refusals import Refusal

_ROUNDED_UP = AffineDim(0).ceildiv(AffineSymbol(0)) * AffineSymbol(0)


class Blocking:
    """How to cut the loops m, n and k, in that order.

    `order` gives the place of each among the three innermost loops. A loop with a `multiple` other
    than 0 is one block, of its size rounded up to that.
    """

    def __init__(
        self,
        sizes: Sequence[int],
        multiples: Sequence[int] = (0, 0, 0),
        order: Sequence[int] = (0, 1, 2),
    ) -> None:
        self.sizes = sizes
        self.multiples = multiples
        self.order = order

    def divides(self, op: linalg.Structured) -> bool:
        extents = [op.static_loop_sizes[place - 3] for place in self.order]
        return all(n != DYNAMIC and n % size == 0 for n, size in zip(extents, self.sizes))


def _keeps_zeros(op: linalg.Structured) -> bool:
    """Whether all that a contraction does beside multiplying and adding is to convert."""
    others = [nested for nested in op.body.ops_without_terminator if len(nested.uses) != 2]
    return all(isinstance(nested, arith.Cast | arith.NegF) for nested in others)


def pack_contraction(
    op: linalg.Structured, rw: Rewriter, blocking: Blocking
) -> linalg.Generic | Refusal:
    """Replaces `op` by a generic op on blocks."""
    if problem := linalg.contraction_problem(op):
        return Refusal(problem)
    loops = ContractionLoops(op)
    if not (op.is_on_tensors and loops.m and loops.n and loops.k):
        return Refusal("it is no product of matrices in tensors")
    if not all(isinstance(t.element_type, IntegerType | FloatType) for t in op.operand_types):
        return Refusal("its elements have no zero to be padded with")
    extent = op.static_loop_sizes[loops.k[-1]]
    is_padded = extent == DYNAMIC or extent % (blocking.multiples[2] or blocking.sizes[2])
    if is_padded and not _keeps_zeros(op):
        return Refusal("the zeros that pad its inputs would add to the sums")
    rw.before(op)
    generic = op if isinstance(op, linalg.Generic) else rw.insert(as_generic(op))
    if generic is not op:
        rw.replace(op, generic)
    roles = linalg.inverted(blocking.order)
    inner = [(loops.m[-1], loops.n[-1], loops.k[-1])[role] for role in roles]
    interchange(generic, [loop for loop in range(generic.num_loops) if loop not in inner] + inner)
    rw.before(generic)
    sizes: list[Mixed] = [0] * (generic.num_loops - 3)
    for role, size in zip(roles, linalg.loop_sizes(rw, generic)[-3:]):
        multiple = blocking.multiples[role]
        rounded = multiple and affine.folded_apply(rw, _ROUNDED_UP, [size, multiple])
        sizes.append(rounded or blocking.sizes[role])
    return pack(generic, rw, sizes)


def orient_blocks(
    op: linalg.Generic, rw: Rewriter, index: int, transpose_outer: bool, transpose_inner: bool
) -> None:
    """Lays out an input of a packed product: as m by k, or k by n, unless it is transposed."""
    loops, map = ContractionLoops(op), op.maps[index]
    outer_row, inner_row = (loops.k if index else loops.m)[-2:]
    outer, inner = list(range(map.num_results - 2)), [0, 1]
    if (map.dim_positions[-4] != outer_row) != transpose_outer:
        outer[-2:] = outer[-1], outer[-2]
    if (map.dim_positions[-2] != inner_row) != transpose_inner:
        inner.reverse()
    transpose_packed_input(op, rw, index, outer, inner)
