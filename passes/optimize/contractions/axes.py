"""Loops as strides through flat buffers.

Seen this way a transposed operand, a strided view and the window of a convolution are all alike:
each loop moves some distance through each array.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import prod

from pyopt.dialects import memref
from pyopt.dialects.memref.layouts import contiguous_like
from pyopt.hints import Iterable, Sequence, TypeAlias
from pyopt.ir import DYNAMIC, AffineMap, MemRefType, Type, Value
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineExpr
from pyopt.transforms.building.emitter import Emitter, Number


def is_linear(expr: AffineExpr) -> bool:
    """Whether `expr` is a constant plus multiples of the loops' indices."""
    if not isinstance(expr, AffineBinary):
        return isinstance(expr, AffineDim | AffineConstant)
    if expr.kind == "*":
        return isinstance(expr.rhs, AffineConstant) and is_linear(expr.lhs)
    return expr.kind == "+" and is_linear(expr.lhs) and is_linear(expr.rhs)


def panels_in(map: AffineMap) -> tuple[int, int] | None:
    """The loop and the width, if a map is linear but for `loop floordiv width` and the rest."""
    others = [expr for expr in map.results if not is_linear(expr)]
    match others:
        case [AffineBinary(lhs=AffineDim() as loop, rhs=AffineConstant() as constant), _]:
            width = constant.value
            is_alone = sum(expr.uses_dim(loop.position) for expr in map.results) == 2
            if width > 0 and is_alone and others == [loop // width, loop % width]:
                return loop.position, width
    return None


def is_strided(type: Type) -> bool:
    return isinstance(type, MemRefType) and type.strides_and_offset() is not None


class Array:
    """An operand as a 1-D buffer: where the first iteration is, and each loop's stride.

    If it lies in `panels`, that is their width and distance, and the strides hold within one.
    """

    def __init__(self, e: Emitter, operand: Value, map: AffineMap) -> None:
        type = operand.memref_type
        sizes = [e.size(operand, dim) for dim in range(type.rank)]
        if type.layout is None:
            base, offset, length = operand, e.number(0), prod(sizes)
            strides = [prod(sizes[dim + 1 :]) for dim in range(type.rank)]
        else:
            metadata = e.b.insert(memref.ExtractStridedMetadata(operand))
            offset, *rest = [e.number(item) for item in metadata.known_metadata()]
            base, strides = metadata.base_buffer, rest[type.rank :]
            length = sum((e.max((n - 1) * s, 0) for n, s in zip(sizes, strides)), offset + 1)

        def distance(loop: int, count: int = 1) -> Number:
            moved = subscripts(loop, count)
            return sum((new - old) * stride for new, old, stride in zip(moved, first, strides))

        def subscripts(loop: int, count: int) -> list[int]:
            found = map.evaluate([count * (other == loop) for other in range(map.num_dims)])
            assert found is not None
            return found

        first, panels = subscripts(0, 0), panels_in(map)
        self.element = type.element_type
        self.buffer = _flattened(e, base, length)
        self.start = offset + sum(index * stride for index, stride in zip(first, strides))
        self.strides = [distance(loop) for loop in range(map.num_dims)]
        self.panels = None if panels is None else (panels[1], distance(*panels))


def is_multiple(number: Number, factor: Number) -> bool:
    """Whether that is known already."""
    return isinstance(number, int) and isinstance(factor, int) and number % factor == 0


def _flattened(e: Emitter, base: Value, length: Number) -> Value:
    flat = contiguous_like(base.memref_type, [length if isinstance(length, int) else DYNAMIC])
    if base.type is flat:
        return base
    size = length if isinstance(length, int) else length.value
    return e(memref.reinterpret_cast(base, 0, [size], [1], type=flat))


Place: TypeAlias = "dict[Array, Number]"
"""An iteration, as the offset at which it finds each array."""


def only(place: Place, arrays: Iterable[Array]) -> Place:
    """`place` without the offsets that are of no interest, and would be computed in vain."""
    return {array: place[array] for array in arrays}


@dataclass(frozen=True, eq=False)
class Loop:
    size: Number
    strides: dict[Array, Number]

    def moves(self, array: Array) -> bool:
        return self.strides[array] != 0

    def step(self, place: Place, count: Number) -> Place:
        return {array: offset + count * self.strides[array] for array, offset in place.items()}


def merged(loops: Iterable[Loop], arrays: Iterable[Array]) -> list[Loop]:
    """The loops, outermost first, with one for any two that pass through `arrays` as one would."""
    arrays = list(arrays)
    result: list[Loop] = []
    for loop in loops:
        if result and all(_continues(result[-1], loop, array) for array in arrays):
            loop = Loop(result.pop().size * loop.size, loop.strides)
        result.append(loop)
    return result


def _continues(outer: Loop, inner: Loop, array: Array) -> bool:
    stride, size = inner.strides[array], inner.size
    if stride == 0:
        return not outer.moves(array)
    if isinstance(stride, int) and isinstance(size, int):
        return outer.strides[array] == stride * size
    return False


class Axis:
    """Any number of loops, outermost first, counted through with one index."""

    def __init__(self, loops: Sequence[Loop]) -> None:
        self.loops = loops
        self.size: Number = prod(loop.size for loop in loops)

    def is_straight(self, array: Array) -> bool:
        return len(merged(self.loops, [array])) == 1

    def run(self, array: Array) -> Loop:
        """The longest stretch of the axis that has a single stride through `array`."""
        return merged(self.loops, [array])[-1]

    def step(self, place: Place, count: Number) -> Place:
        """From a place at the start of the axis to that of index `count`."""
        return {array: offset + self._offset(array, count) for array, offset in place.items()}

    def _offset(self, array: Array, index: Number) -> Number:
        loops = merged(self.loops, [array])
        offset: Number = 0
        for loop in reversed(loops[1:]):
            if loop.moves(array):
                offset += index % loop.size * loop.strides[array]
            index //= loop.size
        return offset + index * loops[0].strides[array] if loops else 0
