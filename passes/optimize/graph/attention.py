"""--fuse-attention: a product, a softmax and another product run for a few queries at a time.

The scores then take one block of rows instead of a square for each head, and stay in the cache.
What lies between the two products may be spelled in any way, as long as it keeps rows apart.
"""

from __future__ import annotations

from math import prod

from pyopt.dialects import arith, linalg, scf, tensor
from pyopt.hints import Sequence, TypeAlias
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, AffineMap, Operation, TensorType, Value
from pyopt.ir.effects import is_pure
from pyopt.passes.optimize.graph.products import product_of, uses_in
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.linalg.rearrangements import erase_unused
from pyopt.transforms.tiling.splits import Split

_QUERIES = range(256, 63, -1)  # in a block; with fewer, packing the keys again costs too much
_USUAL_QUERIES = 96
_MOST_SHARED = 1 << 17  # elements of a mask that is computed once for all heads

_Member: TypeAlias = "linalg.Structured | linalg.Softmax"
_Slots: TypeAlias = "tuple[int | None, ...]"
"""For each loop of an op, or dimension of a tensor: which of the outer loops divides it."""


class FuseAttention(Pass, name="fuse-attention"):
    """Compute attention in blocks of queries, in memory that grows with their number."""

    def run(self, op: Operation) -> None:
        for last in op.find(linalg.Generic):
            product = None if last.is_erased else product_of(last)
            for factor in product.factors if product else ():
                group = _Group(last, last.map_of(uses_in(last, factor)[0]))
                if group.is_attention:
                    group.fuse()
                    break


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
        self.members[last] = tuple(
            rows.index(x) if x in rows else None for x in range(last.num_loops)
        )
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
        if len(wanted) > 1 or len(self.rows) - 1 not in (slots := wanted.pop()):
            return None
        is_repeated = len(uses) < len(op.result.uses) or not set(range(len(self.rows))) <= set(
            slots
        )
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
        last, rw = self.last, Rewriter(self.last, self.last.location)
        whole = last.init_values[0]
        while isinstance(start := whole.producer, linalg.Structured) and start in self.members:
            whole = start.init_values[0]
        sizes = dict(zip(last.maps[-1].dim_positions, tensor.mixed_sizes(rw, whole)))
        *heads, queries = (sizes[loop] for loop in self.rows)
        splits = [*(Split(size, 1) for size in heads), Split(queries, _block_for(queries))]
        loop = rw.insert(scf.Forall.over([split.bounds for split in splits], [whole]))
        with rw.at_start(loop.body):
            ranges = [split.tile(rw, i) for split, i in zip(splits, loop.induction_variables)]
            tiles: dict[Value, Value] = {}
            output, written = loop.carried_arguments[0], last.maps[-1].permute(self.members[last])
            place = _place(rw, whole, written, ranges)
            for op in reversed(self.members):
                operands = [
                    tiles.get(value) or _part(rw, value, map.permute(self.members[op]), ranges)
                    for value, map in zip(op.operands, _maps(op))
                ]
                if op.init_values[0] is whole and _leads_to(op, last):
                    operands[-1] = rw.emit(tensor.ExtractSlice.of(output, *place))
                tiles[op.result] = _copy(rw, op, operands, self.members[op], ranges)
            rw.at_end(loop.updates)
            rw.insert(tensor.ParallelInsertSlice.of(tiles[last.result], output, *place))
        rw.replace(last, loop.results)
        erase_unused(list(self.members))


def _is_outer_product(op: _Member) -> bool:
    """Whether `op` is elementwise, and made of smaller tensors, as a mask is."""
    if not isinstance(op, linalg.Structured) or not op.is_parallel:
        return False
    return not any(op.map_of(use).is_permutation and op.reads(use) for use in op.uses)


def _leads_to(op: Operation | None, last: linalg.Structured) -> bool:
    """Whether `last` goes on to update the result of `op`."""
    while op is not last and isinstance(earlier := last.init_values[0].producer, linalg.Structured):
        last = earlier
    return op is last


def _block_for(queries: Mixed) -> int:
    if not isinstance(queries, int):
        return _USUAL_QUERIES
    blocks = (size for size in _QUERIES if queries % size == 0)
    return queries if queries <= _QUERIES[0] else next(blocks, _USUAL_QUERIES)


_Ranges: TypeAlias = "Sequence[tuple[Mixed, Mixed]]"


def _place(
    rw: Rewriter, value: Value, slots: Sequence[int | None], ranges: _Ranges
) -> tuple[list[Mixed], list[Mixed], list[Mixed]]:
    parts = [
        (0, tensor.mixed_size(rw, value, dim)) if slot is None else ranges[slot]
        for dim, slot in enumerate(slots)
    ]
    return [offset for offset, _ in parts], [size for _, size in parts], [1] * len(parts)


def _part(rw: Rewriter, value: Value, slots: Sequence[int | None], ranges: _Ranges) -> Value:
    if not isinstance(value.type, TensorType):
        return value
    place = _place(rw, value, slots, ranges)
    if isinstance(value.producer, tensor.Empty):
        return tensors.empty(rw, place[1], value.type.element_type)
    return rw.emit(tensor.ExtractSlice.of(value, *place))


def _copy(
    rw: Rewriter, op: _Member, operands: list[Value], slots: _Slots, ranges: _Ranges
) -> Value:
    copy = rw.clone(op)
    copy.set_operands(operands)
    copy.result.type = operands[-1].type
    for index in copy.find(linalg.Index):
        if (slot := slots[index.dim]) is not None:
            with rw.after(index):
                uses = index.result.uses
                moved = rw.emit(arith.AddI(index.result, arith.value_of(rw, ranges[slot][0])))
            for use in uses:
                use.set(moved)
    return copy.result
