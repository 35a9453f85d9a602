"""Lowers the ops on microscaling formats, which MLIR's own passes leave."""

from __future__ import annotations

from pyopt.dialects import arith, tensor, tosa
from pyopt.ir import F32, AffineMap, FloatType, Type, Value
from pyopt.passes.convert.tosa.common import is_lowerable
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building import elements as e
from pyopt.transforms.building.tensors import Indexed, contracted, mapped, split, update, zeros
from pyopt.transforms.building.terms import Term

lowerings = PatternSet()
_EXPONENT = 0x7F800000  # the bits of an f32 that hold it


def _by_block(scales: Value) -> Indexed:
    map = AffineMap.identity(scales.type.rank)
    return scales, map.with_results([*map.results[:-1], map.results[-1] // tosa.BLOCK_LENGTH])


def _scaled(new: Converter, data: Value, scales: Value, element: Type) -> Value:
    def product(x: Term, scale: Term) -> Term:
        return (x.convert(F32) * scale.convert(F32)).convert(element)

    inputs = [e.whole(data), _by_block(scales)]
    return mapped(new, inputs, tensor.mixed_sizes(new, data), product, element)


@lowerings.on(tosa.CastFromBlockScaled)
def lower_cast_from(op: tosa.CastFromBlockScaled, new: Converter) -> Replacement:
    if not is_lowerable(op):
        return None
    return tensor.cast_to(new, _scaled(new, op.data, op.scales, op.type.element_type), op.type)


@lowerings.on(tosa.CastToBlockScaled)
def lower_cast_to(op: tosa.CastToBlockScaled, new: Converter) -> Replacement:
    """Scales the greatest magnitude of each block into the top binade of the format."""

    def choose(greatest: Term) -> Term:
        power = (greatest.bitcast() & _EXPONENT).bitcast(F32) / 2.0 ** (int(limit).bit_length() - 1)
        power = power.apply(arith.MaximumF, 2.0**-127)
        return power.convert(op.scales.type.element_type)

    def divide(x: Term, scale: Term) -> Term:
        quotient = x.convert(F32) / scale.convert(F32)
        return e.clamp(quotient, *quotient.constants(-limit, limit)).convert(element)

    source, element = op.input, op.type.element_type
    if not is_lowerable(op) or not isinstance(element, FloatType) or source.type.shape[-1] < 0:
        return None
    limit, rank = float(element.format.largest()), source.type.rank
    blocks = split(new, source, rank - 1, tosa.BLOCK_LENGTH)
    sizes = tensor.mixed_sizes(new, blocks)[:-1]
    init = zeros(new, sizes, F32), AffineMap.projection(rank + 1, range(rank))
    peaks = update(
        new, [e.whole(blocks)], init, lambda x, top: abs(x.convert(F32)).apply(arith.MaximumF, top)
    )
    scales = mapped(new, [e.whole(peaks)], sizes, choose, op.scales.type.element_type)
    inputs = [e.whole(source), _by_block(scales)]
    data = mapped(new, inputs, tensor.mixed_sizes(new, source), divide, element)
    return [tensor.cast_to(new, value, type) for value, type in zip((data, scales), op.types)]


@lowerings.on(tosa.MatMulTBlockScaled)
def lower_product(op: tosa.MatMulTBlockScaled, new: Converter) -> Replacement:
    if not is_lowerable(op):
        return None
    element = op.type.element_type
    a, b = (
        _scaled(new, op.a_data, op.a_scale, element),
        _scaled(new, op.b_data, op.b_scale, element),
    )
    sizes = [*tensor.mixed_sizes(new, a)[:2], tensor.mixed_size(new, b, 1)]
    if not 0 < b.type.shape[0] == a.type.shape[0]:  # it may be one matrix for the whole batch
        count = Term(new, tensor.dim(new, b, 0))
        source = b

        def repeated() -> Term:
            batch, row, column = (e.position(new, loop) for loop in range(3))
            return e.element_at(source, batch.apply(arith.RemUI, count), row, column)

        b = mapped(new, [], [sizes[0], *tensor.mixed_sizes(new, b)[1:]], repeated, element)
    lhs, rhs = (a, AffineMap.projection(4, [0, 1, 3])), (b, AffineMap.projection(4, [0, 2, 3]))
    return tensor.cast_to(new, contracted(new, lhs, rhs, sizes), op.type)
