"""Lowers an n-D transfer to one transfer for each of its rows."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.hints import Callable, Sequence
from pyopt.ir import Operation, Value
from pyopt.passes.convert.vector_to_scf.rows import Rows
from pyopt.rewrite import Replacement, Rewriter
from pyopt.transforms.building.vectors import broadcast, extract


def lower(op: vector.Transfer, rw: Rewriter, parts: set[Operation]) -> Replacement:
    """`parts` has the reads of rows so far, each of which is inserted into a padded vector."""
    rows = Rows(op, rw)

    def mask(number: int) -> Value | None:
        return extract(rw, rows.masks, number) if rows.masks else rows.shared_mask

    if isinstance(op, vector.TransferWrite):

        def write(number: int, indices: Sequence[Value], tensors: Sequence[Value]) -> Operation:
            row = extract(rw, op.value_to_store, number)
            row = row if rows.type.rank else broadcast(rw, row, rows.type)
            return rows.write(indices, row, mask(number), tensors)

        return _for_each_row(rows, rows.written_tensors, write)

    assert isinstance(op, vector.TransferRead)
    user = op.users[0] if op in parts and op.vector.has_one_use else None
    whole = user if isinstance(user, vector.Insert) and user.value_to_store is op.vector else None
    path = whole.position if whole else []

    def read(number: int, indices: Sequence[Value], vectors: Sequence[Value]) -> Operation:
        parts.add(part := rows.read(indices, mask(number)))
        row = part.vector if rows.type.rank else extract(rw, part.vector)
        return rw.insert(vector.Insert.at(row, vectors[0], [*path, number]))

    if whole is None:
        return _for_each_row(rows, [broadcast(rw, op.padding, op.type)], read)
    rw.replace(whole, _for_each_row(rows, [whole.dest], read))
    rw.erase(op)
    return op


def _for_each_row(
    rows: Rows,
    carried: Sequence[Value],
    move: Callable[[int, Sequence[Value], Sequence[Value]], Operation],
) -> Sequence[Value]:
    """Runs `move(number, indices, carried)`, whose results are carried on."""

    def step(number: int, carried: Sequence[Value]) -> Sequence[Value]:
        position = arith.index(rows.b, number)
        return rows.guard(
            position, carried, lambda: move(number, rows.indices(position), carried).results
        )

    for number in range(rows.op.vector_type.shape[0]):
        carried = step(number, carried)
    return carried
