"""What the lowerings of a transfer share: its rows, and the loops and checks around them."""

from __future__ import annotations

from pyopt.dialects import arith, scf, vector
from pyopt.dialects.affine.compose import composed_apply
from pyopt.hints import Callable, Sequence, TypeAlias
from pyopt.ir import AffineMap, Block, TensorType, Type, Value
from pyopt.ir.affine import AffineDim
from pyopt.passes.vector.emit import base_size, extract, has_countable_rows, length_of, row_type
from pyopt.rewrite import Builder

Step: TypeAlias = "Callable[[], Sequence[Value]]"
"""Builds some code, and returns the values that are carried on from it."""


def can_split(type: Type, target_rank: int) -> bool:
    return type.rank > target_rank and has_countable_rows(type)


class Box:
    """The part of a transfer that is left once some leading dimensions have their positions."""

    def __init__(self, op: vector.Transfer, indices: Sequence[Value], depth: int = 0) -> None:
        self.op = op
        self.indices = indices
        self.depth = depth
        self.type = row_type(op.vector_type, depth)
        self.map: AffineMap = op.permutation_map.with_results(op.permutation_map.results[depth:])
        # The dimension of the base that the rows are stacked along. A broadcast has none.
        leading = self.map.results[0] if self.map.results else None
        self.axis = leading.position if isinstance(leading, AffineDim) else None

    def row(self, b: Builder, position: Value) -> Box:
        indices = list(self.indices)
        if self.axis is not None:
            indices[self.axis] = _offset(b, indices[self.axis], position)
        return Box(self.op, indices, self.depth + 1)

    def guard(
        self,
        b: Builder,
        position: Value,
        mask: Value | None,
        then: Step,
        otherwise: Step,
        carried: Sequence[Value] = (),
    ) -> Sequence[Value]:
        """Runs `then` for a row that is in bounds and not masked off; yields as `carried` is."""
        condition = None
        if self.axis is not None and not self.op.in_bounds[self.depth]:
            size = base_size(b, self.op, self.axis)
            index = _offset(b, self.indices[self.axis], position)
            condition = b.emit(arith.CmpI("sgt", size, index))
        if mask is not None and mask.type.rank == 1 and self.axis is not None:
            bit = extract(b, mask, position)
            condition = bit if condition is None else b.emit(arith.AndI(condition, bit))
        if condition is None:
            return then()
        choice = b.insert(scf.If(condition, types=[value.type for value in carried]))
        _fill(b, choice.then_block, then)
        _fill(b, choice.else_block if carried else choice.add_else(), otherwise)
        return choice.results

    def read(self, b: Builder, mask: Value | None) -> Value:
        op, in_bounds = self.op, self.op.in_bounds[self.depth :]
        assert isinstance(op, vector.TransferRead)
        return b.emit(
            vector.TransferRead.of(
                self.type, op.base, self.indices, op.padding, self.map, mask, in_bounds
            )
        )

    def write(
        self, b: Builder, value: Value, mask: Value | None, tensors: Sequence[Value]
    ) -> Sequence[Value]:
        """`tensors` has what earlier writes made of the base, if that is a tensor."""
        base, in_bounds = tensors[0] if tensors else self.op.base, self.op.in_bounds[self.depth :]
        write = vector.TransferWrite.of(value, base, self.indices, self.map, mask, in_bounds)
        return b.insert(write).results


def written_tensors(op: vector.Transfer) -> list[Value]:
    """What the loops of a write have to carry."""
    return [op.base] if isinstance(op.base.type, TensorType) else []


def _offset(b: Builder, start: Value, position: Value) -> Value:
    return composed_apply(b, AffineDim(0) + AffineDim(1), [start, position])


def _fill(b: Builder, block: Block, step: Step) -> None:
    with b.at_start(block):
        if carried := step():
            b.insert(scf.Yield(carried))


def loop(
    b: Builder,
    count: vector.Dim | Callable[[], Value],
    body: Callable[[Value, Sequence[Value]], Sequence[Value]],
    carried: Step = tuple,
) -> Sequence[Value]:
    """Runs `body(position, carried values)` for each position along a dimension."""
    start = arith.index(b, 0)
    end = count() if callable(count) else length_of(b, count)
    op = b.insert(scf.For(start, end, arith.index(b, 1), carried()))
    position, *values = op.body.arguments
    _fill(b, op.body, lambda: body(position, values))
    return op.results
