"""What a function's linalg ops need of the dynamic sizes of its arguments.

Only the ops that every call runs are looked at, and only the sizes that pass through unchanged.
"""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.dialects import linalg, memref, tensor
from pyopt.hints import Any, Sequence, TypeAlias
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import DYNAMIC, ELEMENTWISE, MemRefType, Operation, SymbolTables, TensorType, Value
from pyopt.ir.affine import AffineDim, AffineExpr

_KEEP_SHAPE = ("memref.cast", "tensor.cast", "bufferization.to_tensor", "bufferization.to_buffer")
_NEED_ONE_SHAPE = ("memref.copy", "linalg.softmax", "bufferization.materialize_in_destination")
_MOST_CALLS = 1000  # that are followed, since a small module can make a vast tree of them


@dataclass(frozen=True, order=True)
class Extent:
    """The size of one dimension of an argument."""

    argument: int
    dim: int


Size: TypeAlias = "int | Extent"
Shape: TypeAlias = "list[Size | None]"


def _actual(size: Size, arrays: Sequence[Any]) -> int:
    actual: int = size if isinstance(size, int) else arrays[size.argument].shape[size.dim]
    return actual


@dataclass(frozen=True)
class Rule:
    """A condition on `extent`."""

    extent: Extent

    def problem(self, arrays: Sequence[Any]) -> str | None:
        """If the rule is broken, a message that continues "argument 0 of 'f' ..."."""
        raise NotImplementedError


@dataclass(frozen=True)
class _Equal(Rule):
    other: Size

    def problem(self, arrays: Sequence[Any]) -> str | None:
        extent, other = self.extent, self.other
        size, wanted = _actual(extent, arrays), _actual(other, arrays)
        if size == wanted:
            return None
        source = ""
        if isinstance(other, Extent):
            source = f", as argument {other.argument} has in dimension {other.dim}"
        return f"must have size {wanted} in dimension {extent.dim}{source}, not {size}"


@dataclass(frozen=True)
class _Reaches(Rule):
    """The last iteration of `loops` is within bounds, as at the last window of a convolution."""

    subscript: AffineExpr
    loops: tuple[Size, ...]

    def problem(self, arrays: Sequence[Any]) -> str | None:
        last = [_actual(loop, arrays) - 1 for loop in self.loops]
        size, index = _actual(self.extent, arrays), self.subscript.evaluate(last, ())
        if -1 in last or index is None or index < size:
            return None
        return f"must have size {index + 1} or more in dimension {self.extent.dim}, not {size}"


def size_rules(function: Function, symbols: SymbolTables) -> list[Rule]:
    parameters = [p for p in function.function_body.arguments if _is_ranked(p)]
    if all(parameter.type.has_static_shape for parameter in parameters):
        return []
    inference = _Inference(symbols)
    for p in parameters:
        inference.learn(p, [Extent(p.index, dim) for dim in range(p.type.rank)])
    inference.visit(function)
    return list(inference.rules)


def _is_ranked(value: Value) -> bool:
    return isinstance(value.type, TensorType | MemRefType)


class _Inference:
    def __init__(self, symbols: SymbolTables) -> None:
        self.rules: dict[Rule, None] = {}
        self._symbols = symbols
        self._shapes: dict[Value, Shape] = {}
        self._active: list[Function] = []
        self._calls = 0

    def learn(self, value: Value, shape: Shape) -> None:
        """Notes that `value` has `shape`, which must then fit its type."""
        if _is_ranked(value) and len(shape) == value.type.rank:
            self._shapes[value] = [*map(self._unify, zip(self._shape(value), shape))]

    def _shape(self, value: Value) -> Shape:
        static = value.type.shape if _is_ranked(value) else ()
        return self._shapes.get(value) or [None if size == DYNAMIC else size for size in static]

    def _unify(self, sizes: Sequence[Size | None]) -> Size | None:
        extents = sorted({size for size in sizes if isinstance(size, Extent)})
        known: list[Size] = [*[size for size in sizes if isinstance(size, int)], *extents]
        for extent in extents:
            if extent != known[0]:
                self.rules[_Equal(extent, known[0])] = None
        return known[0] if known else None

    def visit(self, function: Function) -> None:
        self._active.append(function)
        for op in function.function_body.entry.ops:
            if isinstance(op, Call):
                self._visit_call(op)
            elif isinstance(op, linalg.Structured):
                self._visit_loops(op)
            elif op.has_trait(ELEMENTWISE) or op.name in _KEEP_SHAPE + _NEED_ONE_SHAPE:
                self._visit_alike(op)
            elif isinstance(op, DestinationStyle):
                self._tie_results(op)
            elif isinstance(op, tensor.Empty | memref.Alloc):
                sizes = map(self._size, op.operands)
                self.learn(op.result, [next(sizes) if n == DYNAMIC else n for n in op.type.shape])
        self._active.pop()

    def _size(self, value: Value) -> Size | None:
        op = value.producer
        if not isinstance(op, tensor.Dim | memref.Dim):
            return None
        shape, dim = self._shape(op.source), op.dimension.const
        return shape[dim] if isinstance(dim, int) and 0 <= dim < len(shape) else None

    def _tie_results(self, op: DestinationStyle) -> None:
        for result in op.results:
            self.learn(result, self._shape(op.tied_init(result).value))

    def _visit_alike(self, op: Operation) -> None:
        shapes = [self._shape(operand) for operand in op.operands if _is_ranked(operand)]
        shape = [*map(self._unify, zip(*shapes))]
        for result in op.results:
            self.learn(result, shape)

    def _visit_loops(self, op: linalg.Structured) -> None:
        subscripts = [
            pair
            for operand, map in zip(op.operands, op.maps)
            for pair in zip(map.results, self._shape(operand))
        ]
        sizes: list[Shape] = [[] for _ in range(op.num_loops)]
        for subscript, size in subscripts:
            if isinstance(subscript, AffineDim):
                sizes[subscript.position].append(size)
        loops = [self._unify(candidates) for candidates in sizes]
        known = tuple([loop for loop in loops if loop is not None])
        for subscript, size in subscripts if len(known) == len(loops) else ():
            if isinstance(size, Extent) and not isinstance(subscript, AffineDim):
                self.rules[_Reaches(size, subscript, known)] = None
        self._tie_results(op)

    def _visit_call(self, op: Call) -> None:
        callee = op.resolve(self._symbols)
        self._calls += 1
        if callee is None or callee.is_declaration or callee in self._active:
            return
        if self._calls > _MOST_CALLS:
            return
        body, outer = callee.function_body, self._shapes
        passed = [self._shape(argument) for argument in op.call_arguments]
        self._shapes = {}
        for parameter, shape in zip(body.arguments, passed):
            self.learn(parameter, shape)
        self.visit(callee)
        end = body.entry.terminator
        returned = [] if end.successors else [self._shape(value) for value in end.operands]
        self._shapes = outer
        for result, shape in zip(op.results, returned):
            self.learn(result, shape)
