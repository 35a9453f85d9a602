"""Lowers tosa.resize."""

from __future__ import annotations

from pyopt.dialects import arith, tensor, tosa
from pyopt.ir import DYNAMIC, I32, INDEX, AffineMap, FloatType, TensorType, Value
from pyopt.passes.convert.tosa.common import is_lowerable
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building import elements as e
from pyopt.transforms.building.tensors import update
from pyopt.transforms.building.terms import Term

lowerings = PatternSet()


@lowerings.on(tosa.Resize)
def lower_resize(op: tosa.Resize, new: Converter) -> Replacement:
    if not is_lowerable(op) or not op.axes:
        return None
    image, target = op.input.type.shape[1:3], op.type.shape[1:3]
    if DYNAMIC in image + target:
        return None
    if any(size == 1 != due for size, due in zip(image, target)):
        return _resize_and_repeat(op, new)
    if image == (1, 1):
        return op.input if op.input.type is op.type else _resize_pixel(op, new)
    init = e.whole(e.blank_like(new, op.type, op.input))
    return update(new, [], init, lambda _: _Sample(op, new).value())


def _resize_and_repeat(op: tosa.Resize, new: Converter) -> Value:
    """Resizes the dimensions that have several pixels, and then stretches the others."""
    source, element = op.input.type.shape, op.type.element_type
    kept = [dim for dim in range(4) if dim in (0, 3) or source[dim] != 1]
    shape = [op.type.shape[dim] if dim in kept else 1 for dim in range(4)]
    resized = new.insert_like(op, op.operands, [TensorType(shape, element)]).result
    groups = [list(range(before + 1, dim + 1)) for before, dim in zip([-1, *kept], kept)]
    type = TensorType([shape[dim] for dim in kept], element)
    rows = new.emit(tensor.CollapseShape.of(resized, groups, type)), AffineMap.projection(4, kept)
    return update(new, [rows], e.whole(e.blank_like(new, op.type, op.input)), lambda x, _: x)


def _resize_pixel(op: tosa.Resize, new: Converter) -> Value:
    def convert(x: Term, out: Term) -> Term:
        if x.element is out.element:
            return x
        x = x.convert(out.element)
        return x * op.axes[0][0] * op.axes[1][0] if op.mode == "BILINEAR" else x

    source, groups = op.input, [[0], [1, 2, 3]]
    type = TensorType(source.type.shape[::3], source.type.element_type)
    flat = new.emit(tensor.CollapseShape.of(source, groups, type))
    sizes = e.sizes_due(new, type, [(source, 0), (source, 3)])
    init = e.blank(new, type.with_element_type(op.type.element_type), sizes)
    result = update(new, [e.whole(flat)], e.whole(init), convert)
    due = source.type.with_element_type(op.type.element_type)
    shape = tensor.expanded_sizes(new, result, groups, due) or []
    return tensor.cast_to(new, new.emit(tensor.ExpandShape.of(result, groups, shape, due)), op.type)


class _Sample:
    """One element of the result. Lists hold something for y and for x."""

    def __init__(self, op: tosa.Resize, new: Converter) -> None:
        self.op, self.element = op, op.type.element_type
        self.is_float = isinstance(self.element, FloatType)
        self.sizes = op.input.type.shape[1:3]
        self.batch, y, x, self.channel = (e.position(new, loop) for loop in range(4))
        self.zero, nothing = y.constant(0, I32), y.constant(0, self.element)
        self.lasts = self.zero.constants(*[size - 1 for size in self.sizes])
        places = y.convert(I32), x.convert(I32)
        scale = self.zero.constants(*op.axes[0][:2], *op.axes[1][:2])
        offsets = self.zero.constants(*[axis[field] for field in (2, 3) for axis in op.axes])
        self.units = scale[::2]
        self.pixels, self.rests = [self.zero] * 2, [nothing if self.is_float else self.zero] * 2
        for axis in range(2):
            if self.sizes[axis] != 1:
                self._locate(axis, places[axis] * scale[2 * axis + 1] + offsets[axis])

    def _locate(self, axis: int, place: Term) -> None:
        """Finds the pixel at or before `place`, and how far past it that is."""
        unit = self.units[axis]
        may_be_negative = self.op.axes[axis][2] < 0 and self.op.mode == "BILINEAR"
        pixel = place.apply(
            arith.FloorDivSI if self.is_float or may_be_negative else arith.DivSI, unit
        )
        if self.is_float:
            rest = place.apply(arith.RemSI, unit).convert(self.element)
            rest /= unit.cast(arith.UIToFP, self.element)
        else:
            rest = place - pixel * unit
        self.pixels[axis], self.rests[axis] = pixel, rest

    def value(self) -> Term:
        one = self.zero.constant(1)
        if self.op.mode == "BILINEAR":
            return self._blend(one)
        return self._read(self._nearest(0, one), self._nearest(1, one)).convert(self.element)

    def _read(self, y: Term, x: Term) -> Term:
        return e.element_at(self.op.input, self.batch, y, x, self.channel)

    def _nearest(self, axis: int, one: Term) -> Term:
        if self.sizes[axis] == 1:
            return one.constant(0, INDEX)
        rest = self.rests[axis]
        is_next = (
            rest.test("oge", 0.5) if self.is_float else (rest << one).test("sge", self.units[axis])
        )
        pixel = self.pixels[axis] + is_next.select(one, self.zero)
        return e.clamp(pixel, self.zero, self.lasts[axis]).convert(INDEX)

    def _blend(self, one: Term) -> Term:
        def mix(axis: int, near: Term, far: Term) -> Term:
            if self.sizes[axis] == 1:
                return near if self.is_float else near * units[axis]
            return near * (units[axis] - rests[axis]) + far * rests[axis]

        neighbours = []
        for pixel, last in zip(self.pixels, self.lasts):
            pair = [e.clamp(place, self.zero, last) for place in (pixel, pixel + one)]
            neighbours.append([place.convert(INDEX) for place in pair])
        corners = [self._read(y, x) for y in neighbours[0] for x in neighbours[1]]
        corners = [corner.convert(self.element) for corner in corners]
        rests = [rest.convert(self.element) for rest in self.rests[::-1]][::-1]
        if self.is_float:
            units = [corners[0].constant(1)] * 2
        else:
            units = [unit.convert(self.element) for unit in self.units]
        return mix(0, mix(1, *corners[:2]), mix(1, *corners[2:]))
