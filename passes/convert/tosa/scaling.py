"""Lowers the ops that multiply integers by a fraction."""

from __future__ import annotations

from pyopt.dialects import arith, tensor, tosa
from pyopt.dialects.tosa.checks import integers, zero_point
from pyopt.hints import Sequence
from pyopt.ir import I8, I32, I64, AffineMap, DenseElementsAttr, TensorType, Type, Value
from pyopt.passes.convert.tosa.common import is_lowerable, scale, widen
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building import elements as e
from pyopt.transforms.building.tensors import Indexed, update
from pyopt.transforms.building.terms import Term, operands_of

to_linalg = PatternSet()
to_arith = PatternSet()
to_narrow_arith = PatternSet()


class _Parameters:
    """The inputs of a generic op, among which a constant scalar need not be."""

    def __init__(self, new: Converter, source: Value) -> None:
        self.new, self.rank = new, source.type.rank
        self.inputs: list[Indexed] = [e.whole(source)]

    def add(self, value: Value, numbers: Sequence[int] | None, type: Type) -> Term | int:
        """Returns the scalar, or the position of the input."""
        if numbers is not None and len(numbers) == 1:
            return e.number(self.new, numbers[0], type)
        if numbers is not None:
            dense = DenseElementsAttr.from_values(TensorType([len(numbers)], type), numbers)
            value = arith.constant(self.new, dense)
        elif value.type.shape == (1,):
            scalar = TensorType([], value.type.element_type)
            value = self.new.emit(tensor.CollapseShape.of(value, [], scalar))
        self.inputs.append((value, AffineMap.minor_identity(self.rank, value.type.rank)))
        return len(self.inputs) - 1


@to_linalg.on(tosa.Rescale)
def lower_rescale(op: tosa.Rescale, new: Converter) -> Replacement:
    def rescale(*xs: Term) -> Term:
        x, out = xs[0], xs[-1].element
        wide = x.element if x.element.width > 32 else I32
        before, after = (
            x.constant(number or 0, type)
            if place is None
            else widen(signless(xs[place]), type, flag)
            for (number, place, flag), type in zip(points, (wide, I32))
        )
        multiplier, shift = (xs[part] if isinstance(part, int) else part for part in fraction)
        x = widen(signless(x), I32, op.input_unsigned) - before
        x = scale(x, multiplier, shift, I32, mode) + after
        if not op.output_unsigned:
            x = e.clamp(x, *x.constants(*e.signed_range(out if out.width < 32 else I32)))
        else:
            x = e.clamp(x, *x.constants(0, (1 << min(out.width, 31)) - 1))
        return x.of(arith.with_signedness(new, x.convert(arith.signless(out)).value, out))

    def signless(x: Term) -> Term:
        return x.of(arith.with_signedness(new, x.value, arith.signless(x.element)))

    mode = op.rounding_mode
    if not is_lowerable(op) or (mode == "DOUBLE_ROUND" and not op.scale32):
        return None
    sizes = e.sizes_due(new, op.type, [(op.input, dim) for dim in range(op.type.rank)])
    multipliers, shifts = integers(op.multiplier), integers(op.shift)
    if multipliers is not None and shifts is not None:  # nothing is left after 64 places
        multipliers = [number * (shift < 64) for number, shift in zip(multipliers, shifts)]
        shifts = [shift * (shift < 64) for shift in shifts]
    if mode == "INEXACT_ROUND" or (multipliers and shifts and max(shifts) < 32):
        mode = "SINGLE_ROUND"
    parameters = _Parameters(new, op.input)
    fraction = parameters.add(op.multiplier, multipliers, I32), parameters.add(op.shift, shifts, I8)
    points: list[tuple[int | None, int | None, bool]] = []
    for point, flag in ((op.input_zp, op.input_unsigned), (op.output_zp, op.output_unsigned)):
        number = zero_point(point, flag)
        points.append((number, len(parameters.inputs) if number is None else None, flag))
        if number is None:
            parameters.add(point, None, I32)
    return update(new, parameters.inputs, e.whole(e.blank(new, op.type, sizes)), rescale)


@to_arith.on(tosa.ApplyScale)
def lower_apply_scale(op: tosa.ApplyScale, new: Converter) -> Replacement:
    if not op.type.has_static_shape:
        return None
    x, multiplier, shift = operands_of(op, new)
    zero, one, limit = x.constant(0), x.constant(1, I64), x.constant(31, I32)
    shift = shift.resize(I32)
    product = widen(x, I64) * widen(multiplier, I64)
    count = shift.resize(I64)
    product += (one << count) >> one
    if op.rounding_mode == "DOUBLE_ROUND":
        up, down = one.constants(1 << 30, -1 << 30)
        nudged = x.test("sge", zero).select(up, down) + product
        product = shift.test("sgt", limit).select(nudged, product)
    return product.apply(arith.ShRSI, count).resize(op.type.element_type).value


@to_narrow_arith.on(tosa.ApplyScale, benefit=2)
def lower_apply_scale_in_halves(op: tosa.ApplyScale, new: Converter) -> Replacement:
    """Holds the product in two words of 32 bits."""
    x, multiplier, shift = operands_of(op, new)
    if max(x.element.width, multiplier.element.width) > 32 or not op.type.has_static_shape:
        return None
    shift = shift.resize(I32)
    zero, one, two, thirty, word = shift.constants(0, 1, 2, 30, 32)
    x = widen(x, I32)
    low, high = map(
        x.of, new.insert(arith.MulSIExtended(x.value, widen(multiplier, I32).value)).results
    )
    drops_low, rounds_high = shift.test("sge", word), shift.test("sgt", word)
    left, right = word - shift, shift - word
    left, right = drops_low.select(zero, left), drops_low.select(right, zero)
    if op.rounding_mode == "DOUBLE_ROUND":
        minus_one = x.constant(-1)
        direction = drops_low.select(x.test("sge", zero).select(one, minus_one), zero)
        carry = ((low >> thirty) + direction).apply(arith.ShRSI, two)
        low, high = low + (direction << thirty), high + carry
    rounded = low + rounds_high.select(zero, one << (shift - one))
    high += low.test("ugt", rounded).resize(I32)
    high += rounds_high.select(one << (right - one), zero)
    high = (high << left).apply(arith.ShRSI, right)
    return (drops_low.select(zero, rounded >> shift) + high).convert(op.type.element_type).value
