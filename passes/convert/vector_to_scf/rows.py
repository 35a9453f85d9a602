"""What the lowerings of a transfer share: its rows, and the loops and checks around them.

A loop or check is filled before it is inserted. The greedy driver then leaves its contents for the
next sweep, as MLIR's does, which decides the order of the constants.
"""

from __future__ import annotations

from pyopt.dialects import arith, scf, vector
from pyopt.dialects.affine.compose import composed_apply
from pyopt.hints import Callable, Sequence, TypeAlias
from pyopt.ir import Block, TensorType, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder
from pyopt.transforms.building.vectors import base_size, extract, row_type

Step: TypeAlias = "Callable[[], Sequence[Value]]"
"""Builds some code, and returns the values that are carried on from it."""


class Rows:
    """A transfer seen as smaller ones, one for each position in its first dimension."""

    def __init__(self, op: vector.Transfer, b: Builder) -> None:
        self.op = op
        self.b = b
        self.type = row_type(op.vector_type)
        self.map = op.permutation_map.drop_result(0)
        leading = op.permutation_map.results[0]
        # The dimension of the base that the rows are stacked along. A broadcast has none.
        self.axis = leading.position if isinstance(leading, AffineDim) else None
        # The mask, by what it has for each row: a bit, a mask, or nothing but itself.
        self.bits = self.masks = self.shared_mask = None
        if self.axis is None or op.mask is None:
            self.shared_mask = op.mask
        elif op.mask.type.rank == 1:
            self.bits = op.mask
        else:
            self.masks = op.mask

    @property
    def written_tensors(self) -> list[Value]:
        """What has to be carried from row to row: the base, if that is a tensor being written."""
        is_write = isinstance(self.op, vector.TransferWrite)
        return [self.op.base] if is_write and isinstance(self.op.base.type, TensorType) else []

    def indices(self, position: Value) -> list[Value]:
        """Where a row starts."""
        indices = list(self.op.indices)
        if self.axis is not None:
            summands = [indices[self.axis], position]
            indices[self.axis] = composed_apply(self.b, AffineDim(0) + AffineDim(1), summands)
        return indices

    def guard(
        self, position: Value, carried: Sequence[Value], then: Step, otherwise: Step | None = None
    ) -> Sequence[Value]:
        """Runs `then` for a row that is in bounds and not masked off. Others keep `carried`."""
        b, condition = self.b, None
        if self.axis is not None and not self.op.in_bounds[0]:
            size = base_size(b, self.op, self.axis)
            condition = b.emit(arith.CmpI("sgt", size, self.indices(position)[self.axis]))
        if self.bits is not None:
            bit = extract(b, self.bits, position)
            condition = bit if condition is None else b.emit(arith.AndI(condition, bit))
        if condition is None:
            return then()
        choice = scf.If(condition, types=[value.type for value in carried])
        _fill(b, choice.then_block, then)
        _fill(
            b, choice.else_block if carried else choice.add_else(), otherwise or (lambda: carried)
        )
        return b.insert(choice).results

    def read(self, indices: Sequence[Value], mask: Value | None) -> vector.TransferRead:
        op = self.op
        assert isinstance(op, vector.TransferRead)
        return self.b.insert(
            op.of(self.type, op.base, indices, op.padding, self.map, mask, op.in_bounds[1:])
        )

    def write(
        self, indices: Sequence[Value], row: Value, mask: Value | None, tensors: Sequence[Value]
    ) -> vector.TransferWrite:
        base, in_bounds = tensors[0] if tensors else self.op.base, self.op.in_bounds[1:]
        return self.b.insert(vector.TransferWrite.of(row, base, indices, self.map, mask, in_bounds))


def _fill(b: Builder, block: Block, step: Step) -> None:
    with b.at_start(block):
        if carried := step():
            b.insert(scf.Yield(carried))


def loop(
    b: Builder,
    count: Callable[[], Value],
    initial: Step,
    body: Callable[[Value, Sequence[Value]], Sequence[Value]],
) -> Sequence[Value]:
    """Runs `body(position, carried values)` for each position below `count()`."""
    op = scf.For(arith.index(b, 0), count(), arith.index(b, 1), initial())
    position, *carried = op.body.arguments
    _fill(b, op.body, lambda: body(position, carried))
    return b.insert(op).results
