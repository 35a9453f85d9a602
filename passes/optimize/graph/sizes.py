"""--resolve-sizes: reshapes and broadcasts that a front end left to run time, made explicit.

With a dynamic length, torch-mlir computes each new shape and tests each size for 1. Following the
sizes as products of unknowns shows that these are plain changes of rank, and plain copies.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from math import prod

from pyopt.dialects import arith, cf, linalg, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.reshapes import collapsed_shape
from pyopt.ir import DYNAMIC, I1, I64, INDEX, AffineMap, Operation, TensorType, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineExpr
from pyopt.passes.optimize.graph.lookups import with_input
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building.terms import Term


class ResolveSizes(Pass, name="resolve-sizes"):
    """Turn tensor.reshape and run-time broadcasts into ops whose shapes are explicit."""

    def run(self, op: Operation) -> None:
        if not op.find(tensor.Dim):
            return
        sizes = _Sizes()
        for test in op.find(arith.CmpI):
            if test.predicate in ("slt", "sge") and test.rhs.const == 0 and sizes.is_size(test.lhs):
                rw = Rewriter(test, test.location)
                rw.replace(test, arith.constant(rw, int(test.predicate == "sge"), I1))
        self.run_pipeline("canonicalize", op)
        sizes = _Sizes()
        for found in op.walk():
            if isinstance(found, cf.Assert):
                sizes.assume(found)
            elif isinstance(found, tensor.Reshape):
                _spell_out(found, sizes)
            elif isinstance(found, linalg.Generic) and found.results:
                _read_directly(found, sizes)
        self.run_pipeline("canonicalize", op)


@dataclass(frozen=True)
class _Size:
    """A number times some unknowns: values, or dimensions of tensors."""

    factor: int = 1
    unknowns: Counter[object] = field(default_factory=Counter)

    def __mul__(self, other: _Size) -> _Size:
        return _Size(self.factor * other.factor, self.unknowns + other.unknowns)

    def divides(self, other: _Size) -> bool:
        return (
            self.factor > 0 and other.factor % self.factor == 0 and self.unknowns <= other.unknowns
        )


class _Sizes:
    def __init__(self) -> None:
        self._dimensions: dict[tuple[Value, int], _Size] = {}
        self._equalities: list[tuple[cf.Assert, _Size, _Size]] = []

    def of(self, item: Mixed) -> _Size:
        number = item if isinstance(item, int) else item.const
        if isinstance(number, int):
            return _Size(number)
        assert isinstance(item, Value)
        op, is_wide = item.producer, item.type in (INDEX, I64)
        if isinstance(op, arith.IndexCast) and is_wide and op.input.type in (INDEX, I64):
            return self.of(op.input)
        if isinstance(op, arith.MulI) and is_wide and self._is_short(op):
            return self.of(op.lhs) * self.of(op.rhs)
        if isinstance(op, tensor.Dim) and isinstance(type := op.source.type, TensorType):
            for dim in (dim for dim in range(type.rank) if dim == op.position):
                return self.along(op.source, dim)
        return _Size(1, Counter([item]))

    def _is_short(self, op: Operation | None, depth: int = 4) -> bool:
        """Whether few products lead to `op`, which keeps the search quick."""
        if not isinstance(op, arith.MulI | arith.IndexCast):
            return True
        return depth > 0 and all(self._is_short(x.producer, depth - 1) for x in op.operands)

    def along(self, value: Value, dim: int) -> _Size:
        if value.type.shape[dim] != DYNAMIC:
            return _Size(value.type.shape[dim])
        while isinstance(value.producer, DestinationStyle):
            value = value.producer.tied_init(value).value
        if (value, dim) not in self._dimensions:
            self._dimensions[value, dim] = self._follow(value, dim)
        return self._dimensions[value, dim]

    def _follow(self, value: Value, dim: int) -> _Size:
        op = value.producer
        if isinstance(op, tensor.Empty):
            return self.of(op.dynamic_sizes[list(op.type.shape[:dim]).count(DYNAMIC)])
        if isinstance(op, tensor.ExpandShape):
            return self.of(op.mixed_output_shape[dim])
        if isinstance(op, tensor.CollapseShape):
            return prod((self.along(op.src, part) for part in op.groups[dim]), start=_Size())
        return _Size(1, Counter([(value, dim)]))

    def is_size(self, value: Value) -> bool:
        size = self.of(value)
        is_scalar = value.type in (INDEX, I64)
        return (
            is_scalar
            and size.factor == 1
            and [type(x) for x in size.unknowns.elements()] == [tuple]
        )

    def assume(self, check: cf.Assert) -> None:
        test = check.operands[0].producer
        if isinstance(test, arith.CmpI) and test.predicate == "eq":
            lhs, rhs = (self.before(check, self.of(x)) for x in test.operands)
            if lhs != rhs and all(x.factor == 1 == x.unknowns.total() for x in (lhs, rhs)):
                self._equalities.append((check, lhs, rhs))

    def before(self, op: Operation, size: _Size) -> _Size:
        """`size` with one unknown for those that an assertion before `op` has found equal."""
        unknowns = size.unknowns.copy()
        for check, kept, dropped in self._equalities:
            if check.block.ancestor_of(op) is not None:
                (old,), (new,) = dropped.unknowns, kept.unknowns
                unknowns[new] += unknowns.pop(old, 0)
        return _Size(size.factor, +unknowns)


def _spell_out(op: tensor.Reshape, sizes: _Sizes) -> None:
    """reshape(x, [n, 12, 32])  ->  expand(collapse(x))"""
    shape, source = op.shape.producer, op.source
    if not isinstance(shape, tensor.FromElements) or not isinstance(source.type, TensorType):
        return
    if not isinstance(op.type, TensorType) or not source.type.rank or not op.type.rank:
        return
    wanted: list[Mixed] = [x if n == DYNAMIC else n for n, x in zip(op.type.shape, shape.elements)]
    joined, parted = _groups(
        [sizes.before(op, sizes.along(source, dim)) for dim in range(source.type.rank)],
        [sizes.before(op, sizes.of(size)) for size in wanted],
    )
    if collapsed_shape(source.type.shape, joined) != collapsed_shape(op.type.shape, parted):
        return
    rw = Rewriter(op, op.location)
    if len(joined) < source.type.rank:
        source = rw.emit(tensor.CollapseShape(source, joined))
    if len(parted) < op.type.rank:
        wanted = [x if isinstance(x, int) else Term(rw, x).convert(INDEX).value for x in wanted]
        source = rw.emit(tensor.ExpandShape.of(source, parted, wanted, op.type))
    rw.replace(op, source)


def _groups(*shapes: Sequence[_Size]) -> list[list[list[int]]]:
    """For each of two shapes with as many elements, the shortest runs that match the other's."""
    cuts, ends, totals = [(0, 0)], [0, 0], [_Size(), _Size()]
    while all(end < len(shape) for end, shape in zip(ends, shapes)):
        is_fresh = tuple(ends) == cuts[-1]
        if not is_fresh and totals[0] == totals[1]:
            cuts.append((ends[0], ends[1]))
            continue
        for side in [n for n in (0, 1) if is_fresh or not totals[1 - n].divides(totals[n])]:
            totals[side] *= shapes[side][ends[side]]
            ends[side] += 1
    cuts.append((len(shapes[0]), len(shapes[1])))
    return [[list(range(a[n], b[n])) for a, b in pairwise(cuts)] for n in (0, 1)]


def _read_directly(op: linalg.Generic, sizes: _Sizes) -> None:
    """extract(x)[size == 1 ? 0 : i]  ->  an input, if the loop has that size"""
    if not op.maps[-1].is_identity or not op.find(tensor.Extract):
        return
    rw, result = Rewriter(op, op.location), op.results[-1]

    def runs_to(index: Value, size: _Size) -> bool:
        counter = index.producer
        if not isinstance(counter, linalg.Index):
            return False
        return sizes.before(op, sizes.along(result, counter.dim)) == sizes.before(op, size)

    for scalar in op.body.ops:
        if isinstance(scalar, arith.Select) and scalar.true_value.const == 0:
            test, index = scalar.condition.producer, scalar.false_value
            is_one = isinstance(test, arith.CmpI) and test.predicate == "eq" and test.rhs.const == 1
            if test and is_one and runs_to(index, sizes.of(test.operands[0])):
                rw.replace(scalar, index)
        is_bound = isinstance(scalar, arith.CmpI) and scalar.predicate == "ult"
        if is_bound and runs_to(scalar.operands[0], sizes.of(scalar.operands[1])):
            rw.replace(scalar, arith.constant(rw, 1, I1))
    extract, subscripts = op.find(tensor.Extract)[0], list[AffineExpr]()
    for dim, index in enumerate(extract.indices):
        size = sizes.along(extract.tensor, dim)
        if isinstance(index.producer, linalg.Index) and runs_to(index, size):
            subscripts.append(AffineDim(index.producer.dim))
        elif index.const == 0 and size == _Size():
            subscripts.append(AffineConstant(0))
    is_outside = extract.parent_op is op and not op.regions[0].defines(extract.tensor)
    if is_outside and len(subscripts) == len(extract.indices):
        map = AffineMap(op.num_loops, 0, subscripts)
        rw.replace(op, with_input(op, rw, extract, extract.tensor, map))
