"""Dot products, a few at a time: for operands whose reduction runs along memory, as in matvec."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.hints import Sequence
from pyopt.ir import Value, VectorType
from pyopt.passes.optimize.contractions.axes import Axis, Loop, Place, only
from pyopt.passes.optimize.contractions.formulas import (
    Formula,
    Product,
    empty_sum,
    is_float,
    multiply_add,
)
from pyopt.passes.optimize.contractions.lanes import Lanes
from pyopt.passes.optimize.contractions.nest import Nest
from pyopt.passes.optimize.contractions.tiles import pieces, shares
from pyopt.transforms.building.emitter import Number, ceil_div

_ROWS = 4
_SUMS = 8


def emit_dots(nest: Nest, product: Product, rows: Loop) -> None:
    """Emits the nest with vectors along its last reduction, and tiles along `rows`."""
    e = nest.e
    outer = Axis([loop for loop in nest.parallel if loop is not rows])
    counts = [outer.size, ceil_div(rows.size, _ROWS)]
    with shares(nest, counts, [_SUMS]) as (in_outer, in_rows), e.loop(*in_outer) as index:
        start = outer.step(nest.origin, index)
        for row, height, _ in pieces(e, rows.size, 1, _ROWS, in_rows):
            _Dots(nest, product, rows, height).emit(rows.step(start, row))
        if nest.has_epilogue:
            first, last = (e.min(tile * _ROWS, rows.size) for tile in in_rows)
            nest.finish_row(rows.step(start, first), rows, last - first)


class _Dots:
    """Each of `height` rows has several vectors of partial sums, so that none has to wait."""

    def __init__(self, nest: Nest, product: Product, rows: Loop, height: int) -> None:
        self.nest = nest
        self.product = product
        self.rows = rows
        self.height = height

    def emit(self, place: Place) -> None:
        nest, e = self.nest, self.nest.e
        sums = [empty_sum(e, nest.vector)] * (_SUMS // self.height * self.height)
        sums = self._reduce(nest.reductions, only(place, nest.inputs), sums)
        totals = []
        for row in range(self.height):
            total, *others = sums[row :: self.height]
            for other in others:
                total = vector.combine(e.b, "add", total, other)
            flags = frozenset(["reassoc"] if is_float(total.type) else [])
            totals.append(e(vector.Reduction("add", total, fastmath=flags)))
        lanes = Lanes(e, VectorType([self.height], nest.output.element), self.rows)
        products = e(vector.FromElements(totals, type=lanes.type))
        (old,) = nest.totals_so_far([(lanes, place)], is_first=True)
        lanes.write(self.product.join(e, old, products), nest.output, place)

    def _reduce(self, loops: Sequence[Loop], place: Place, sums: list[Value]) -> list[Value]:
        e, width, loop = self.nest.e, self.nest.width, loops[0]
        if len(loops) > 1:
            return e.carry(
                0, loop.size, 1, sums, lambda i, s: self._reduce(loops[1:], loop.step(place, i), s)
            )
        lanes, height = Lanes(e, self.nest.vector, loop), self.height

        def whole_vectors(index: Number, sums: list[Value]) -> list[Value]:
            updated = []
            for group in range(len(sums) // height):
                here = loop.step(place, index + group * width)
                updated += self._add(lanes, here, sums[group * height : (group + 1) * height])
            return updated

        def last_vectors(index: Number, sums: list[Value]) -> list[Value]:
            return self._add(lanes.limited(loop.size - index), loop.step(place, index), sums)

        step = len(sums) // height * width
        split = loop.size - loop.size % step
        sums = e.carry(0, split, step, sums, whole_vectors)
        return e.carry(split, loop.size, width, sums[:height], last_vectors) + sums[height:]

    def _add(self, lanes: Lanes, place: Place, sums: list[Value]) -> list[Value]:
        nest, e = self.nest, self.nest.e
        factors: dict[tuple[Formula, int], Value] = {}

        def factor(formula: Formula, row: int) -> Value:
            arrays = nest.arrays_of(formula)
            key = formula, row * self.rows.moves(arrays[0])
            if key not in factors:
                here = self.rows.step(only(place, arrays), row)
                factors[key] = nest.evaluate(formula, lanes, here)
            return factors[key]

        updated = []
        for row, old in enumerate(sums):
            lhs, rhs = (factor(formula, row) for formula in self.product.factors)
            updated.append(lanes.merge(multiply_add(e, lhs, rhs, old, nest.target.has_fma), old))
        return updated
