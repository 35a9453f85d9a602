"""Vectors whose lanes are successive iterations of a loop, whatever its strides."""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.dialects import arith, vector
from pyopt.hints import Callable, Iterator, Sequence
from pyopt.ir import I1, INDEX, Type, Value, VectorType
from pyopt.passes.optimize.contractions.axes import Array, Loop, Place, is_multiple
from pyopt.transforms.building.emitter import Emitter, Number


@dataclass(frozen=True)
class Lanes:
    """Vectors with the shape of `type` along `loop`.

    Only the first `valid` lanes touch memory, or all if that is `None`. The others read as zero.
    """

    e: Emitter
    type: VectorType
    loop: Loop
    valid: Number | None = None

    def limited(self, valid: Number | None) -> Lanes:
        if isinstance(valid, int) and not self.type.is_scalable and valid >= self.type.shape[0]:
            valid = None
        return Lanes(self.e, self.type, self.loop, valid)

    def is_partial(self) -> bool | Value:
        return self.valid is not None and self.e.less(self.valid, self.e.lanes(self.type))

    def across(self, count: Number) -> Iterator[tuple[Number, Lanes]]:
        """Emits a loop over `count` iterations, and yields its index and its lanes."""
        width = self.e.lanes(self.type)
        with self.e.loop(0, count, width) as index:
            yield index, self.limited(None if is_multiple(count, width) else count - index)

    def read(self, array: Array, place: Place) -> Value:
        e, offset, stride = self.e, place[array], self.loop.strides[array]
        type = self.type.with_element_type(array.element)
        if stride == 0:
            return e.splat(e.load(array.element, array.buffer, [offset]), type)

        def read_lanes(valid: Number | None, is_contiguous: bool) -> list[Value]:
            if is_contiguous:
                return [e.load(type, array.buffer, [offset], self._mask(valid))]
            if valid is None and not type.is_scalable:
                return [self._read_spaced(array, offset, type)]
            at, mask = [e.value(offset)], self._mask(valid) or e.constant(1, self._mask_type)
            zeros = e.constant(0, type)
            return [e(vector.Gather(array.buffer, at, self._offsets(stride), mask, zeros))]

        return self._dispatch(stride, read_lanes, [type])[0]

    def write(self, value: Value, array: Array, place: Place) -> None:
        e, offset, stride = self.e, place[array], self.loop.strides[array]

        def write_lanes(valid: Number | None, is_contiguous: bool) -> list[Value]:
            if is_contiguous:
                e.store(value, array.buffer, [offset], self._mask(valid))
            elif valid is None and not self.type.is_scalable:
                for lane in range(self.type.shape[0]):
                    element = e(vector.Extract.at(value, [lane]))
                    e.store(element, array.buffer, [offset + lane * stride])
            else:
                at, mask = [e.value(offset)], self._mask(valid) or e.constant(1, self._mask_type)
                e.b.insert(vector.Scatter(array.buffer, at, self._offsets(stride), mask, value))
            return []

        self._dispatch(stride, write_lanes, [])

    def merge(self, value: Value, otherwise: Value) -> Value:
        """`value` in the valid lanes, and `otherwise` in the rest."""
        mask = self._mask(self.valid)
        return value if mask is None else self.e(arith.Select(mask, value, otherwise))

    def _dispatch(
        self,
        stride: Number,
        access: Callable[[Number | None, bool], list[Value]],
        types: Sequence[Type],
    ) -> list[Value]:
        """Tests at run time for a stride of 1 and a whole vector, which are much the fastest."""
        e, valid = self.e, self.valid

        def by_length(is_contiguous: bool) -> list[Value]:
            if valid is None or isinstance(valid, int) or self.type.is_scalable:
                return access(valid, is_contiguous)
            return e.branch(
                self.is_partial(),
                lambda: access(valid, is_contiguous),
                lambda: access(None, is_contiguous),
                types,
            )

        is_unit = e.equal(stride, 1)
        return e.branch(is_unit, lambda: by_length(True), lambda: by_length(False), types)

    def _read_spaced(self, array: Array, offset: Number, type: VectorType) -> Value:
        e, count, stride = self.e, type.shape[0], self.loop.strides[array]
        if stride == 2:  # the two loads overlap, so that neither reads past the last lane
            low, high = (e.load(type, array.buffer, [offset + start]) for start in (0, count - 1))
            picks = [2 * lane + (2 * lane >= count) for lane in range(count)]
            return e(vector.Shuffle(low, high, picks))
        offsets = [offset + lane * stride for lane in range(count)]
        elements = [e.load(array.element, array.buffer, [at]) for at in offsets]
        return e(vector.FromElements(elements, type=type))

    @property
    def _mask_type(self) -> VectorType:
        return self.type.with_element_type(I1)

    def _mask(self, valid: Number | None) -> Value | None:
        return None if valid is None else self.e.mask(self.type, valid)

    def _offsets(self, stride: Number) -> Value:
        e = self.e
        steps = e(vector.Step(type=self.type.with_element_type(INDEX)))
        return e(arith.MulI(steps, e.splat(e.value(stride), self.type)))


def transposed(e: Emitter, rows: Sequence[Value]) -> list[Value]:
    """The columns of a square of fixed vectors, found by swapping ever smaller blocks."""
    rows, count = list(rows), len(rows)
    block = count // 2
    while block:
        low = [count + lane - block if lane & block else lane for lane in range(count)]
        for first in range(count):
            if not first & block:
                pair = rows[first], rows[first + block]
                rows[first] = e(vector.Shuffle(*pair, low))
                rows[first + block] = e(vector.Shuffle(*pair, [lane + block for lane in low]))
        block //= 2
    return rows
