"""Turns matrix products into products of blocks."""

from __future__ import annotations

from pyopt.dialects import affine, linalg
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC
from pyopt.rewrite import Rewriter
from pyopt.transforms.linalg.contractions import ContractionLoops
from pyopt.transforms.linalg.generalize import as_generic
from pyopt.transforms.linalg.packing.operands import (
    pack,
    packing_problem,
    transpose_packed,
)
from pyopt.transforms.linalg.padding.operands import ROUNDED_UP
from pyopt.transforms.linalg.rearrangements import interchange
from pyopt.transforms.refusals import Refusal


class Blocking:
    """How to cut the loops m, n and k, in that order.

    `order` gives the place of each among the three innermost loops. A loop with a `multiple` other
    than 0 is one block, of its size rounded up to that.
    """

    def __init__(
        self,
        sizes: Sequence[Mixed],
        multiples: Sequence[int] = (0, 0, 0),
        order: Sequence[int] = (0, 1, 2),
    ) -> None:
        self.sizes = sizes
        self.multiples = multiples
        self.order = order

    def divides(self, op: linalg.Structured) -> bool:
        extents = [op.static_loop_sizes[place - 3] for place in self.order]
        pairs = zip(extents, self.sizes)
        return all(n != DYNAMIC and isinstance(size, int) and n % size == 0 for n, size in pairs)


def pack_contraction(
    op: linalg.Structured, rw: Rewriter, blocking: Blocking
) -> linalg.Generic | Refusal:
    """Replaces `op` by a generic op on blocks."""
    loops = ContractionLoops(op) if len(op.uses) == 3 and op.num_inputs == 2 else None
    if not (loops and loops.m and loops.n and loops.k):
        return Refusal("it has not the loops of a product of matrices")
    chosen = loops.m[-1], loops.n[-1], loops.k[-1]
    steps = [multiple or size for multiple, size in zip(blocking.multiples, blocking.sizes)]
    if problem := packing_problem(op, {i: n for i, n in zip(chosen, steps) if n != 0}):
        return Refusal(problem)
    rw.before(op)
    generic = op if isinstance(op, linalg.Generic) else rw.insert(as_generic(op))
    if generic is not op:
        rw.replace(op, generic)
    roles = linalg.inverted(blocking.order)
    inner = [chosen[role] for role in roles]
    interchange(generic, [loop for loop in range(generic.num_loops) if loop not in inner] + inner)
    rw.before(generic)
    sizes: list[Mixed] = [0] * (generic.num_loops - 3)
    for role, size in zip(roles, linalg.loop_sizes(rw, generic)[-3:]):
        multiple = blocking.multiples[role]
        rounded = multiple and affine.folded_apply(rw, ROUNDED_UP, [size, multiple])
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
    transpose_packed(op, rw, index, outer, inner)
