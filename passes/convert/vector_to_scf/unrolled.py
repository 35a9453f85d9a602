"""Lowers an n-D transfer to one transfer for each of its rows."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.hints import Callable, Sequence, TypeAlias
from pyopt.ir import Value
from pyopt.passes.convert.vector_to_scf.rows import Box, can_split, written_tensors
from pyopt.passes.vector.emit import broadcast, extract, insert
from pyopt.rewrite import Replacement, Rewriter

_Mask: TypeAlias = "Callable[[], Value | None]"


def lower(op: vector.Transfer, rw: Rewriter, target_rank: int) -> Replacement:
    def move(
        box: Box, path: list[int], get_mask: _Mask, carried: Sequence[Value]
    ) -> Sequence[Value]:
        """`carried` is the vector read so far, or the tensor written so far if there is one."""
        if not can_split(box.type, target_rank):
            return move_whole(box, path, get_mask, carried)
        mask = get_mask()
        for number in range(box.type.shape[0]):
            carried = move_row(box, [*path, number], mask, carried)
        return carried

    def move_row(
        box: Box, path: list[int], mask: Value | None, carried: Sequence[Value]
    ) -> Sequence[Value]:
        def row_mask() -> Value | None:
            if mask is None or box.axis is None:
                return mask
            return extract(rw, mask, path[-1]) if mask.type.rank > 1 else None

        def then() -> Sequence[Value]:
            return move(box.row(rw, position), path, row_mask, carried)

        position = arith.index(rw, path[-1])
        return box.guard(rw, position, mask, then, lambda: carried, carried)

    def move_whole(
        box: Box, path: list[int], get_mask: _Mask, carried: Sequence[Value]
    ) -> Sequence[Value]:
        if isinstance(op, vector.TransferWrite):
            row = extract(rw, op.value_to_store, *path)
            row = row if box.type.rank else broadcast(rw, row, box.type)
            return box.write(rw, row, get_mask(), carried)
        row = box.read(rw, get_mask())
        return [insert(rw, row if box.type.rank else extract(rw, row), carried[0], *path)]

    if isinstance(op, vector.TransferRead):
        start = [broadcast(rw, op.padding, op.type)]
    else:
        start = written_tensors(op)
    return move(Box(op, op.indices), [], lambda: op.mask, start)
