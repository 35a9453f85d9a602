"""--lower-quant-ops."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, quant, shape, tensor
from pyopt.hints import Callable
from pyopt.ir import DYNAMIC, F64, INDEX, AffineMap, Operation, TensorType, Type, Value
from pyopt.ir.affine import dim_exprs
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert

lowerings = PatternSet()


class LowerQuantOps(Pass, name="lower-quant-ops"):
    """Spell out quantization as arithmetic on the stored integers."""

    anchor = "func.func"
    saturates = False

    def run(self, op: Operation) -> None:
        target = Target().legal("arith", "linalg", "shape", "tensor", quant.StorageCast)
        convert(op, lowerings, target.illegal("quant"), options=self)


@lowerings.on(quant.QuantizeCast, quant.DequantizeCast)
def lower_cast(op: quant.QuantizeCast | quant.DequantizeCast, new: Converter) -> Replacement:
    is_quantizing = isinstance(op, quant.QuantizeCast)
    type = (op.type if is_quantizing else op.input.type).element_type
    if not isinstance(type, quant.UniformType):
        return None
    assert isinstance(new.options, LowerQuantOps)
    cast = _Cast(new, type, is_quantizing, new.options.saturates)
    if is_quantizing:
        return quant.StorageCast(cast.apply(op.input), type=op.type)
    stored = new.emit(quant.StorageCast(op.input, type=quant.storage_of(op.input.type)))
    return cast.apply(stored)


class _Cast:
    def __init__(
        self, b: Builder, type: quant.UniformType, is_quantizing: bool, saturates: bool
    ) -> None:
        assert type.expressed is not None
        self.b, self.type, self.expressed = b, type, type.expressed
        self.element = type.storage if is_quantizing else type.expressed
        self.formula = self._quantize if is_quantizing else self._dequantize
        self.saturates = saturates

    def apply(self, input: Value) -> Value:
        axis = self.type.axis
        if input.type.has_rank or input.type is input.type.element_type:
            return (
                self._per_layer(input) if self.type.is_per_layer else self._by_tables(input, axis)
            )
        b = self.b
        extents = b.emit(shape.ShapeOf(input))
        if axis is None:
            flat = self._per_layer(self._reshape(input, [self._count(extents)], [DYNAMIC]))
        else:
            at, after, count = arith.index(b, axis), arith.index(b, axis + 1), len(self.type.scales)
            left = self._count(b.insert(shape.SplitAt(extents, at, types=[extents.type] * 2)).head)
            right = self._count(
                b.insert(shape.SplitAt(extents, after, types=[extents.type] * 2)).tail
            )
            sizes = [left, arith.index(b, count), right]
            flat = self._by_tables(self._reshape(input, sizes, [DYNAMIC, count, DYNAMIC]), 1)
        return b.emit(
            tensor.Reshape(flat, extents, type=input.type.with_element_type(self.element))
        )

    def _count(self, extents: Value) -> Value:
        return self.b.emit(shape.NumElements(extents, type=INDEX))

    def _reshape(self, input: Value, sizes: list[Value], known: list[int]) -> Value:
        extents, type = self.b.emit(tensor.FromElements(sizes)), input.type.element_type
        return self.b.emit(tensor.Reshape(input, extents, type=TensorType(known, type)))

    def _per_layer(self, input: Value) -> Value:
        b, type = self.b, self.type
        scale = arith.constant(b, float(type.scales[0]), self.expressed)
        zero_point = arith.constant(b, type.zero_points[0], type.storage)
        if not isinstance(input.type, TensorType):
            return self.formula(input, scale, zero_point, lambda scalar: scalar)
        sizes = tensor.dynamic_sizes(b, input)

        def spread(scalar: Value) -> Value:
            return b.emit(tensor.Splat(scalar, sizes, type=_like(input, scalar.type)))

        return self.formula(input, scale, zero_point, spread)

    def _by_tables(self, input: Value, axis: int | None) -> Value:
        b, rank = self.b, input.type.rank
        tables = [arith.constant(b, table) for table in self.type.tables()]
        empty = b.emit(tensor.Empty.of(tensor.mixed_sizes(b, input), self.element))
        each, dims, blocks = AffineMap.identity(rank), dim_exprs(rank), dict(self.type.blocks)
        entry = each.with_results(
            [dims[d] // blocks[d] if d in blocks else dims[d] * 0 for d in range(rank)]
            if axis is None
            else [dims[axis]]
        )
        maps = [each, entry, entry, each]
        generic = b.insert(linalg.Generic([input, *tables], [empty], maps, ["parallel"] * rank))
        with b.at_end(generic.region.entry):
            number, scale, zero_point, _ = generic.region.arguments
            b.insert(linalg.Yield([self.formula(number, scale, zero_point, lambda scalar: scalar)]))
        return generic.result

    def _to_float(self, value: Value) -> Value:
        kind = arith.SIToFP if self.type.is_signed else arith.UIToFP
        return self.b.emit(kind(value, type=_like(value, self.expressed)))

    def _dequantize(
        self, stored: Value, scale: Value, zero_point: Value, spread: Callable[[Value], Value]
    ) -> Value:
        scale, value = spread(scale), self._to_float(stored)
        if zero_point.const != 0:
            value = self.b.emit(arith.SubF(value, self._to_float(spread(zero_point))))
        return self.b.emit(arith.MulF(value, scale))

    def _quantize(
        self, value: Value, scale: Value, zero_point: Value, spread: Callable[[Value], Value]
    ) -> Value:
        b, type = self.b, self.type
        value = b.emit(arith.DivF(value, spread(scale)))
        if zero_point.const != 0:
            value = b.emit(arith.AddF(value, self._to_float(spread(zero_point))))
        if self.saturates:  # the conversion of what is out of range is poison
            for bound, limit in ((arith.MaxNumF, type.minimum), (arith.MinNumF, type.maximum)):
                inside = F64.format.from_int(limit).convert(self.expressed.format, "toward_zero")[0]
                value = b.emit(bound(value, spread(arith.constant(b, inside, self.expressed))))
        kind = arith.FPToSI if type.is_signed else arith.FPToUI
        value = b.emit(kind(value, type=_like(value, type.storage)))
        if type.is_narrowed:
            limits = [arith.constant(b, n, type.storage) for n in (type.minimum, type.maximum)]
            low, high = map(spread, limits)
            value = b.emit((arith.MaxSI if type.is_signed else arith.MaxUI)(value, low))
            value = b.emit((arith.MinSI if type.is_signed else arith.MinUI)(value, high))
        return value


def _like(value: Value, element: Type) -> Type:
    return value.type.with_element_type(element)
