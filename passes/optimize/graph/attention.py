"""--fuse-attention: a product, a softmax and another product run for a few queries at a time.

The scores then take one block of rows instead of a square for each head, and stay in the cache.
What lies between the two products may be spelled in any way, as long as it keeps rows apart.
"""

from __future__ import annotations

from math import prod

from pyopt.dialects import linalg
from pyopt.hints import Sequence, TypeAlias
from pyopt.ir import DYNAMIC, AffineMap, Operation
from pyopt.ir.effects import is_pure
from pyopt.passes.optimize.graph.products import product_of, uses_in
from pyopt.pipeline import Pass
from pyopt.transforms.linalg.rearrangements import erase_unused
from pyopt.transforms.tiling.groups import Group, tile_on_tensors

_QUERIES = range(256, 63, -1)  # in a block; with fewer, packing the keys again costs too much
_USUAL_QUERIES = 96
_MOST_SHARED = 1 << 17  # elements of a mask that is computed once for all heads

_Member: TypeAlias = "linalg.Structured | linalg.Softmax"
_Slots: TypeAlias = "tuple[int | None, ...]"
"""For each loop of an op, or dimension of a tensor: the loop of the last op that divides it."""


class FuseAttention(Pass, name="fuse-attention"):
    """Compute attention in blocks of queries, in memory that grows with their number."""

    def run(self, op: Operation) -> None:
        has_changed = False
        for last in op.find(linalg.Generic):
            product = None if last.is_erased else product_of(last)
            for factor in product.factors if product else ():
                group = _Group(last, last.map_of(uses_in(last, factor)[0]))
                if group.is_attention:
                    group.fuse()
                    has_changed = True
                    break
        if has_changed:
            self.run_pipeline("canonicalize", op)  # the whole ops are still asked for their sizes


def _maps(op: _Member) -> Sequence[AffineMap]:
    return op.maps if isinstance(op, linalg.Structured) else [AffineMap.identity(op.type.rank)] * 2


def _reductions(op: _Member) -> list[int]:
    return [op.dimension] if isinstance(op, linalg.Softmax) else op.maps[-1].unused_dims


def _can_divide(op: Operation | None) -> bool:
    if not isinstance(op, linalg.Structured):
        return isinstance(op, linalg.Softmax)
    is_plain = all(map.is_projected_permutation() for map in op.maps)
    return is_plain and len(op.results) == 1 and is_pure(op)


class _Group:
    """The ops that lead to the `scores` of the product `last`, as far as another product."""

    def __init__(self, last: linalg.Generic, scores: AffineMap) -> None:
        self.last = last
        self.members: dict[_Member, _Slots] = {}  # each after all its users
        self.rows = [loop for loop in last.maps[-1].dim_positions if scores.uses_dim(loop)]
        shared = [x for x in self.rows if all(map.uses_dim(x) for map in last.maps)]
        self.rows = shared + [loop for loop in self.rows if loop not in shared]
        if len(self.rows) > len(shared) and _can_divide(last):
            self._gather()

    def _gather(self) -> None:
        last, rows = self.last, self.rows
        self.members[last] = tuple(x if x in rows else None for x in range(last.num_loops))
        pending = set(self._producers(last))
        while pending:
            op = max(pending, key=lambda op: op.order)
            pending.remove(op)
            if (slots := self._slots_for(op)) is not None:
                self.members[op] = slots
                pending.update(self._producers(op))

    def _producers(self, op: _Member) -> list[_Member]:
        values = op.init_values if op is not self.last and product_of(op) else op.operands
        found = [value.producer for value in values if _can_divide(value.producer)]
        return [
            x
            for x in found
            if isinstance(x, linalg.Structured | linalg.Softmax) and x.parent is op.parent
        ]

    def _slots_for(self, op: _Member) -> _Slots | None:
        """How to divide `op`, if all its users in the group take the same rows of it."""
        uses = [(user, use) for use in op.result.uses for user in self.members if user is use.op]
        wanted = {tuple(_maps(x)[use.index].permute(self.members[x])) for x, use in uses}
        if len(wanted) > 1 or self.rows[-1] not in (slots := wanted.pop()):
            return None
        is_repeated = len(uses) < len(op.result.uses) or not set(self.rows) <= set(slots)
        is_large = DYNAMIC in op.type.shape or prod(op.type.shape) > _MOST_SHARED
        if is_repeated and not (is_large and _is_outer_product(op)):
            return None
        by_loop = dict(zip(_maps(op)[-1].dim_positions, slots))
        if any(by_loop.get(loop) is not None for loop in _reductions(op)):
            return None
        return tuple(by_loop.get(loop) for loop in range(_maps(op)[-1].num_dims))

    @property
    def is_attention(self) -> bool:
        reducing = [op for op in self.members if op is not self.last and _reductions(op)]
        return len({product_of(op) is None for op in reducing}) == 2

    def fuse(self) -> None:
        *heads, queries = self.rows
        lengths = self.last.static_loop_sizes
        blocks = dict.fromkeys(heads, 1) | {queries: _block_for(lengths[queries])}
        loops = range(len(lengths))
        order = [*self.rows, *[loop for loop in loops if loop not in blocks]]
        group: Group = {op: self.members[op] for op in reversed(self.members)}
        tile_on_tensors(group, [blocks.get(loop, 0) for loop in loops], order)
        erase_unused(list(self.members))


def _is_outer_product(op: _Member) -> bool:
    """Whether `op` is elementwise, and made of smaller tensors, as a mask is."""
    if not isinstance(op, linalg.Structured) or not op.is_parallel:
        return False
    return not any(op.map_of(use).is_permutation and op.reads(use) for use in op.uses)


def _block_for(queries: int) -> int:
    if queries == DYNAMIC:
        return _USUAL_QUERIES
    blocks = (size for size in _QUERIES if queries % size == 0)
    return queries if queries <= _QUERIES[0] else next(blocks, _USUAL_QUERIES)
