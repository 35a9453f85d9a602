"""Runs scalar ops for many iterations at once. Every vectoriser is a subclass of `Widener`."""

from __future__ import annotations

from math import isfinite, isnan

from pyopt.dialects import arith, vector
from pyopt.dialects.arith.reductions import kind_of
from pyopt.hints import Iterable, Sequence
from pyopt.ir import INDEX, Operation, Type, Value, VectorType
from pyopt.rewrite import Builder
from pyopt.rewrite.folding import constant_attr
from pyopt.transforms.building.vectors import broadcast, transpose


class Widener:
    """What each scalar has become. One that is the same in all lanes may stay a scalar.

    A subclass says which lanes are iterations, and how memory is read and written.
    """

    def __init__(self, b: Builder, dims: Sequence[vector.Dim]) -> None:
        self.b = b
        self.dims = dims
        self.axes = range(len(dims))
        self.values: dict[Value, Value] = {}
        self._accumulators: dict[Operation, tuple[Accumulator, Value | None]] = {}

    def __getitem__(self, value: Value) -> Value:
        return self.values.get(value, value)

    def type(self, element: Type, axes: Sequence[int] | None = None) -> VectorType:
        """A vector over some of the axes, by default all."""
        dims = self.dims if axes is None else [self.dims[axis] for axis in axes]
        return vector.vector_of(dims, element)

    def spread(self, value: Value, axes: Sequence[int] | None = None) -> Value:
        """`value` in each lane."""
        type = self.type(value.type.element_type, axes)
        is_done = value.type is type or not type.rank
        return value if is_done else self.b.fold(vector.Broadcast(value, type=type))

    def numbers(self, axis: int) -> Value:
        """The position of each lane along one axis."""
        steps = self.b.emit(vector.Step(type=self.type(INDEX, [axis])))
        order = list(self.axes)
        if axis == order[-1]:
            return steps
        order[axis], order[-1] = order[-1], axis
        return transpose(self.b, broadcast(self.b, steps, self.type(INDEX, order)), order)

    def mask(self, axes: Sequence[int]) -> Value | None:
        """The lanes of a vector over `axes` that are iterations; None for all."""
        return None

    def accumulate(self, accumulator: Accumulator, partial: Value, mask: Value | None) -> None:
        """Makes a combiner add to `partial`, in the lanes of `mask`."""
        self.values[accumulator.carried] = partial
        self._accumulators[accumulator.combiner] = accumulator, mask

    def run(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            with self.b.located(op.location):
                self.values.update(zip(op.results, self.widen(op)))

    def widen(self, op: Operation) -> Sequence[Value]:
        """What the results of an elementwise op become."""
        operands, types = [self[value] for value in op.operands], op.types
        if rank := max([value.type.rank for value in operands], default=0):
            axes = self.axes[-rank:]  # all, or only the last
            operands = [self.spread(value, axes) for value in operands]
            types = [self.type(type, axes) for type in types]
            if isinstance(op, arith.SignedDivision | arith.UnsignedDivision):
                operands[1] = self._safe_divisor(op.rhs, operands[1], axes)
        accumulator, mask = self._accumulators.get(op, (None, None))
        if accumulator and mask:
            term = op.operands[0] is accumulator.carried
            operands[term] = self.b.emit(arith.Select(mask, operands[term], accumulator.start))
        copy = self.b.insert_like(op, operands, types)
        if accumulator:
            accumulator.drop_false_promises(copy)
        return copy.results

    def _safe_divisor(self, scalar: Value, lanes: Value, axes: Sequence[int]) -> Value:
        """The lanes that are no iteration hold anything, and dividing by that may trap."""
        mask = self.mask(axes) if self[scalar].type is lanes.type else None
        if mask is None:
            return lanes
        return self.b.emit(arith.Select(mask, lanes, arith.constant(self.b, 1, lanes.type)))


class Accumulator:
    """A partial result in each lane, for a loop whose `combiner` updates what is `carried`.

    With `is_loose`, lanes are combined in any order, and a minimum or the like starts at `init`.
    """

    def __init__(
        self, w: Widener, combiner: Operation, carried: Value, init: Value, is_loose: bool = False
    ) -> None:
        kind = kind_of(combiner)
        assert kind is not None
        self.b, self.kind, self.combiner, self.carried = w.b, kind, combiner, carried
        neutral = kind.neutral(init.type, keeps_zero_sign=not _is_exactly(init, 0))
        if is_seeded := is_loose and kind.is_idempotent:
            self.start = w.spread(init)
        else:
            self.start = arith.constant(self.b, neutral, w.type(init.type))
        self._neutral = 0 if is_seeded else neutral
        self._rest = None if is_seeded or _is_exactly(init, neutral) else init
        self._flags = frozenset(["reassoc"] if is_loose and kind.is_on_floats else [])

    def drop_false_promises(self, combiner: Operation) -> None:
        """Sums in another order may wrap, and `start` may be infinite or a NaN."""
        if isinstance(combiner, arith.WrappingBinary):
            combiner.overflow = arith.NO_FLAGS
        elif isinstance(combiner, arith.FloatBinary) and not isfinite(self._neutral):
            combiner.fastmath -= {"nnan" if isnan(self._neutral) else "ninf"}

    def total(self, partial: Value) -> Value:
        """The scalar result, given what the loop has made of `start`."""
        total = self.b.emit(vector.Reduction(self.kind.vector_name, partial, fastmath=self._flags))
        return total if self._rest is None else self.b.emit(self.kind.combine(total, self._rest))


def _is_exactly(value: Value, number: float) -> bool:
    return value.constant is not None and value.constant is constant_attr(number, value.type)
