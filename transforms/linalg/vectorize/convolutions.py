"""Vectorises 1-D convolutions and poolings, unrolled along their windows."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.dialects.arith.reductions import kind_of
from pyopt.dialects.linalg.bodies import combiner_of
from pyopt.dialects.linalg.indexing import is_array
from pyopt.dialects.linalg.ops.convolutions import Pooling, Windowed
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, AffineMap, FloatType, Operation, Value
from pyopt.rewrite import Builder
from pyopt.transforms.building.vectors import broadcast, extract, reshape, transpose, zeros
from pyopt.transforms.linalg.vectorize.arrays import box_mask, sizes_of
from pyopt.transforms.linalg.vectorize.request import fixed_dims
from pyopt.transforms.vector.limits import limit_pieces

# The layouts of the image, the filter and the result, as the ops' signatures spell them.
_SINGLE = "w W -> w"
_DEPTHWISE = "nwc Wc -> nwc"
_LAYOUTS = (
    *(_SINGLE, _DEPTHWISE, "nwc Wcf -> nwf", "ncw fcW -> nfw"),
    *("nwc W -> nwc", "ncw W -> ncw"),
)


def _layout(op: Windowed) -> str:
    return op.signature.partition(": ")[2]


def convolution_problem(op: Windowed, flatten: bool) -> str | None:
    if _layout(op) not in _LAYOUTS:
        return "its window is not 1-D, or its layout is unusual; tile and decompose it first"
    if not all(map(is_array, op.operand_types)) or combiner_of(op, 0) is None:
        return "it does not combine the elements of two arrays"
    has_dynamic_channels = _layout(op) == _DEPTHWISE and not flatten
    if any(
        DYNAMIC in type.shape[: -1 if has_dynamic_channels else None] for type in op.operand_types
    ):
        return "only the channels of a depthwise convolution that is not flattened may be dynamic"
    return None


def convolve(b: Builder, op: Windowed, dims: Sequence[vector.Dim], flatten: bool) -> Operation:
    """Returns the write of the result. Of `dims`, only that of dynamic channels counts."""
    return _Convolution(b, op, dims, flatten).run()


class _Convolution:
    """Works on an image [n, w, c], a filter [W, c, f] and a result [n, w, f]."""

    def __init__(self, b: Builder, op: Windowed, dims: Sequence[vector.Dim], flatten: bool) -> None:
        self.b, self.op, self.flatten = b, op, flatten
        self.layout = _layout(op)
        self.zero = arith.index(b, 0)
        self.is_masked = any(DYNAMIC in type.shape for type in op.operand_types)
        self.channels = dims[2] if self.is_masked else None
        combiner = combiner_of(op, 0)
        assert combiner is not None
        self.combiner = combiner

    def run(self) -> Operation:
        b, op = self.b, self.op
        (image, filter, output), ((stride, dilation),) = op.operands, op.steps
        layouts = self.layout.split()
        axis = layouts[0].index("w")
        width, window = output.type.shape[axis], filter.type.shape[layouts[1].index("W")]
        shape = list(image.type.shape)
        shape[axis] = (width - 1) * stride + (window - 1) * dilation + 1
        # The pixels of a strided image are not adjacent, so each is a step of its own.
        count, starts = (width, [0]) if stride == 1 else (1, list(range(width)))
        limit_pieces(window * len(starts), op.location)

        pixels = self._read(image, shape)
        weights = None if isinstance(op, Pooling) else self._read(filter, filter.type.shape)
        result = self._read(output, output.type.shape)
        if axis == 2:
            pixels = transpose(b, pixels, [0, 2, 1])
            weights = weights and transpose(b, weights, [2, 1, 0])
            result = transpose(b, result, [0, 2, 1])
        windows = [
            [self._slice(pixels, start * stride + k * dilation, count) for start in starts]
            for k in range(window)
        ]
        taps = [weights and extract(b, weights, k) for k in range(window)]
        totals = [self._slice(result, start, count) for start in starts]
        for parts, tap in zip(windows, taps):
            totals = [self._accumulate(part, tap, total) for part, total in zip(parts, totals)]
        for start, total in zip(starts, totals):
            result = b.emit(vector.InsertStridedSlice.at(total, result, _at(result, start)))
        result = transpose(b, result, [0, 2, 1]) if axis == 2 else result
        return self._insert(vector.TransferWrite.of(result, output, [self.zero] * output.type.rank))

    def _read(self, array: Value, shape: Sequence[int]) -> Value:
        dims, element = fixed_dims(shape), array.type.element_type
        dims[-1] = self.channels or dims[-1]
        start, padding = [self.zero] * len(dims), zeros(self.b, element)
        read = vector.TransferRead.of(vector.vector_of(dims, element), array, start, padding)
        return self._insert(read).result

    def _insert(self, op: vector.Transfer) -> Operation:
        if not self.is_masked:
            return self.b.insert(op)
        op.in_bounds = [True] * op.transfer_rank
        mask = box_mask(self.b, op.vector_type, sizes_of(self.b, op.base))
        return vector.masked(self.b, op, mask)

    def _slice(self, whole: Value, start: int, count: int) -> Value:
        sizes = list(whole.type.shape)
        sizes[whole.type.rank // 2] = count
        return self.b.emit(vector.ExtractStridedSlice.at(whole, _at(whole, start), sizes))

    def _converted(self, value: Value, operand: int) -> Value:
        """`value` through the casts that the body applies to the elements of that operand."""
        scalar = self.op.body.arguments[operand]
        while isinstance(cast := scalar.users[0], arith.Cast):
            is_vector = value.type.element_type is not value.type
            type = value.type.with_element_type(cast.type) if is_vector else cast.type
            value, scalar = self.b.insert_like(cast, [value], [type]).result, cast.result
        return value

    def _accumulate(self, part: Value, tap: Value | None, total: Value) -> Value:
        b, kind = self.b, kind_of(self.combiner)
        assert kind is not None
        if tap is None:
            return b.emit(kind.combine(self._converted(part, 0), total))
        if self.layout == _DEPTHWISE:
            return self._scale_channels(part, tap, total)
        part, tap = self._converted(part, 0), self._converted(tap, 1)
        if self.layout == _SINGLE:
            return b.emit(vector.OuterProduct(part, tap, total, kind.vector_name))
        maps = [AffineMap.projection(4, loops) for loops in ([0, 1, 3], [3, 2], [0, 1, 2])]
        iterators = [*["parallel"] * 3, "reduction"]
        return b.emit(vector.Contraction(part, tap, total, maps, iterators, kind.vector_name))

    def _scale_channels(self, part: Value, tap: Value, total: Value) -> Value:
        b, dims = self.b, vector.dims_of(total.type)
        batch, count, channels = total.type.shape
        if self.flatten:
            rows = fixed_dims([batch, count * channels])
            part, total = reshape(b, part, rows), reshape(b, total, rows)
        part = self._converted(part, 0)
        if self.flatten:
            tap = b.emit(vector.Shuffle(tap, tap, list(range(channels)) * count))
        tap = broadcast(b, tap, total.type.with_element_type(tap.type.element_type))
        tap = self._converted(tap, 1)
        if isinstance(total.type.element_type, FloatType):
            total = b.emit(vector.FMA(part, tap, total))
        else:
            total = b.insert_like(
                self.combiner, [b.emit(arith.MulI(part, tap)), total], [total.type]
            ).result
        return reshape(b, total, dims) if self.flatten else total


def _at(whole: Value, pixel: int) -> list[int]:
    return [0, pixel, 0] if whole.type.rank == 3 else [pixel]
