"""The part of a memref that some accesses touch, in the form that MLIR gives it.

That form decides the sizes of tiles and the text of copies. It may hold more than is touched.
"""

from __future__ import annotations

from pyopt.analysis.bounds.inequalities import ONE, Row, System, combination
from pyopt.dialects import affine
from pyopt.dialects.affine.operands import Applied, canonical, fully_composed
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineDim, Flattener, as_expr
from pyopt.ir.affine.flatten import Quotient
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.sets import definitions, system_of


class Region:
    """Constraints on the indices of an element, which come first, and on the `parameters`."""

    def __init__(self, shape: Sequence[int], parameters: list[Value], rows: list[Row]) -> None:
        self.shape = shape
        self.parameters = parameters
        self.rows = rows

    @staticmethod
    def whole(shape: Sequence[int], parameters: list[Value]) -> Region | None:
        return None if DYNAMIC in shape else Region(shape, parameters, _within(shape))

    def clipped(self) -> Region:
        """The part that is within the memref."""
        return Region(self.shape, self.parameters, System(self.rows + _within(self.shape)).rows)

    def box(self) -> tuple[list[AffineExpr], list[int]] | None:
        """The start and the size of a buffer for the region, in each dimension."""
        rows = self.rows + _within(self.shape)
        starts: list[AffineExpr] = []
        sizes: list[int] = []
        for dim, size in enumerate(self.shape):
            pair = self._narrowest(rows, dim)
            if pair is None and size == DYNAMIC:
                return None
            starts.append(as_expr(0) if pair is None else self._start(pair, dim))
            sizes.append(size if pair is None else _width(pair, dim))
        return starts, sizes

    def bounds(self, dim: int) -> tuple[AffineMap, AffineMap]:
        """For a loop along one dimension. The dimensions of the maps are the parameters."""
        rows = self._limits(self.rows, dim)
        starts = [self._bound(row, dim) for row in rows if row[dim] > 0]
        ends = [self._bound(row, dim) for row in rows if row[dim] < 0]
        return AffineMap(len(self.parameters), 0, starts), AffineMap(len(self.parameters), 0, ends)

    def united(self, other: Region) -> Region | None:
        """A box around both regions, with the constraints that they share."""
        parameters = list(dict.fromkeys([*self.parameters, *other.parameters]))
        ours, theirs = self._rows_over(parameters), other._rows_over(parameters)
        rows: list[Row] = []
        for dim in range(len(self.shape)):
            one, another = self._narrowest(ours, dim), self._narrowest(theirs, dim)
            if one is None or another is None or one[0][dim] != another[0][dim]:
                return None
            for own, others in zip(one, another):
                if set(combination((1, own), (-1, others))) - {ONE}:
                    sign = 1 if own[dim] > 0 else -1
                    own, others = _constant(ours, dim, sign), _constant(theirs, dim, sign)
                    if not (own and others):
                        return None
                rows.append(max(own, others, key=lambda row: row.get(ONE, 0)))
        shared = [row for row in ours if row in theirs]
        return Region(self.shape, parameters, System(rows + shared).rows)

    def _rows_over(self, parameters: Sequence[Value]) -> list[Row]:
        rank = len(self.shape)
        moved = {rank + n: rank + parameters.index(each) for n, each in enumerate(self.parameters)}
        return [{moved.get(column, column): n for column, n in row.items()} for row in self.rows]

    def _limits(self, rows: list[Row], dim: int) -> list[Row]:
        """The rows that tie one index to nothing but parameters."""
        return [row for row in rows if set(row) & set(range(len(self.shape))) == {dim}]

    def _narrowest(self, rows: list[Row], dim: int) -> tuple[Row, Row] | None:
        """The closest lower and upper limit that are a constant apart."""
        limits = self._limits(rows, dim)
        pairs = [
            (lower, upper)
            for upper in limits
            for lower in limits
            if lower[dim] > 0 and set(combination((1, lower), (1, upper))) <= {ONE}
        ]
        return min(pairs, key=lambda pair: _width(pair, dim), default=None)

    def _rest(self, row: Row, sign: int) -> AffineExpr:
        """The terms of `row` other than the index, times `sign`."""
        rank, count = len(self.shape), len(self.parameters)
        terms = [AffineDim(n) * (sign * row.get(rank + n, 0)) for n in range(count)]
        return sum(terms, as_expr(0)) + sign * row.get(ONE, 0)

    def _bound(self, row: Row, dim: int) -> AffineExpr:
        """The first index that `row` allows, or the one past the last."""
        if row[dim] > 0:
            return (self._rest(row, -1) + (row[dim] - 1)) // row[dim]
        return self._rest(row, 1) // -row[dim] + 1

    def _start(self, pair: tuple[Row, Row], dim: int) -> AffineExpr:
        """The lower bound of a box, with the double negation that MLIR leaves in it."""
        lower = pair[0]
        if not combination((1, lower), (1, pair[1])):
            return self._bound(lower, dim)
        return (-self._rest(lower, 1) + (lower[dim] - 1)) // lower[dim]


def region_of(op: affine.Access, outer: Sequence[Value]) -> Region | None:
    """What `op` touches in one iteration of the loops whose indices are `outer`."""
    shape = op.memref.type.shape
    subscripts = _tidy((op.map, list(op.map_operands)))
    inputs = _Inputs(subscripts, outer, len(shape))
    limits = inputs.limits()
    indices = [AffineDim(n) - expr for n, expr in enumerate(inputs.exprs(subscripts))]
    flattener = Flattener(len(shape) + len(inputs.values), 0)
    rows = flattener.flatten_all([*limits, *indices])
    is_linear = rows is not None and all(isinstance(each, Quotient) for each in flattener.locals)
    if rows is None or not is_linear or not inputs.are_affine:
        return Region.whole(shape, list(outer))
    system = system_of(rows[: len(limits)] + definitions(flattener), rows[len(limits) :])
    parameters = [value for value in inputs.values if not inputs.is_inner(value)]
    kept = [*range(len(shape)), *(len(shape) + inputs.values.index(each) for each in parameters)]
    columns = {old: new for new, old in enumerate(kept)} | {ONE: ONE}
    projected = [{columns[c]: n for c, n in row.items()} for row in system.projected(kept).rows]
    return Region(shape, parameters, projected)


class _Inputs:
    """The values that some subscripts depend on, through the bounds of loops too."""

    def __init__(self, subscripts: Applied, outer: Sequence[Value], first_column: int) -> None:
        self._outer = outer
        self._first_column = first_column
        self._ranges: dict[Value, tuple[Applied, Applied, int]] = {}
        map, values = subscripts
        self._dims, self._symbols = values[: map.num_dims], values[map.num_dims :]
        self.are_affine = True
        for index in list(self._dims):
            self._add_loop(index)
        self.values = self._dims + self._symbols

    def is_inner(self, value: Value) -> bool:
        return value in self._ranges and value not in self._outer

    def exprs(self, applied: Applied) -> Sequence[AffineExpr]:
        map, inputs = applied[0], [self._expr(value) for value in applied[1]]
        dims, symbols = inputs[: map.num_dims], inputs[map.num_dims :]
        return [expr.replace_dims_and_symbols(dims, symbols) for expr in map.results]

    def limits(self) -> list[AffineExpr]:
        """Expressions that are not negative in any iteration."""
        limits: list[AffineExpr] = []
        for index, (lower, upper, _) in self._ranges.items():
            limits += [self._expr(index) - start for start in self.exprs(lower)]
            limits += [end - 1 - self._expr(index) for end in self.exprs(upper)]
        return limits

    def _expr(self, value: Value) -> AffineExpr:
        """An inner loop with a constant start has a column that counts its steps."""
        column = AffineDim(self._first_column + self.values.index(value))
        if not self.is_inner(value):
            return column
        (lower, _), _, step = self._ranges[value]
        start = lower.single_constant
        return column if start is None else column * step + start

    def _add_loop(self, index: Value) -> None:
        loop = None if index.producer else index.block.parent_op
        if isinstance(loop, affine.For) and index is loop.induction_variable:
            lower, upper, step = nests.lower_bound(loop), nests.upper_bound(loop), loop.step
        elif isinstance(loop, affine.Parallel):
            lower = loop.lower_bound_maps[index.index], list(loop.lower_bounds_operands)
            upper = loop.upper_bound_maps[index.index], list(loop.upper_bounds_operands)
            step = 1
        else:
            self.are_affine = False
            return
        bounds = _tidy(lower), _tidy(upper)
        for map, values in bounds:
            for position, value in enumerate(values):
                if value not in self._dims + self._symbols:
                    (self._dims if position < map.num_dims else self._symbols).append(value)
                    if position < map.num_dims:
                        self._add_loop(value)
        self._ranges[index] = *bounds, step


def _tidy(applied: Applied) -> Applied:
    map, values = fully_composed(*applied)
    return canonical(map.simplified(), values)


def _within(shape: Sequence[int]) -> list[Row]:
    rows: list[Row] = []
    for dim, size in enumerate(shape):
        rows += [{dim: 1}] + [combination((-1, {dim: 1}), (size - 1, {ONE: 1}))] * (size != DYNAMIC)
    return rows


def _width(pair: tuple[Row, Row], dim: int) -> int:
    lower, upper = pair
    return max(0, -(-(lower.get(ONE, 0) + upper.get(ONE, 0) + 1) // lower[dim]))


def _constant(rows: list[Row], dim: int, sign: int) -> Row:
    """The constant lower limit on an index, or upper for the `sign` -1. Empty if there is none."""
    return next((row for row in System(rows).projected([dim]).rows if row[dim] == sign), {})
