"""The ops that multiply integers by a fraction, `multiplier / 2**shift`."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, result
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.attributes import ROUNDING_MODE
from pyopt.dialects.tosa.ops.base import KeepsShape, WithKeywords
from pyopt.dialects.tosa.types import stored_element
from pyopt.ir import ELEMENTWISE, I16, I32, IntegerType, Value


class ApplyScale(WithKeywords, name="tosa.apply_scale", traits=ELEMENTWISE):
    """`value * multiplier >> shift`, rounded to nearest."""

    value: Value = operand(types.integer_like)
    multiplier: Value = operand(types.integer_like)
    shift: Value = operand(types.i8_like)
    rounding_mode: str = attribute(ROUNDING_MODE)
    result: Value = result(types.integer_like, name="output")


class Rescale(WithKeywords, KeepsShape, name="tosa.rescale"):
    """Scales `input - input_zp`, by last dimension if `per_channel`, adds `output_zp` and clips."""

    input: Value = operand(types.numbers)
    multiplier: Value = operand(types.multipliers)
    shift: Value = operand(types.shifts)
    input_zp: Value = operand(types.one_zero_point)
    output_zp: Value = operand(types.one_zero_point)
    scale32: bool = attribute(attrs.boolean)
    rounding_mode: str = attribute(ROUNDING_MODE)
    per_channel: bool = attribute(attrs.boolean)
    input_unsigned: bool = attribute(attrs.boolean)
    output_unsigned: bool = attribute(attrs.boolean)
    result: Value = result(types.numbers, name="output")

    def verify(self) -> None:
        sides = (
            ("input", self.input, self.input_zp, self.input_unsigned),
            ("output", self.result, self.output_zp, self.output_unsigned),
        )
        for name, data, _, _ in sides:
            if not isinstance(element := stored_element(data.type), IntegerType):
                raise self.error(f"expect {name} to have integer element type, got '{element}'")
        for name, data, point, _ in sides:
            element, other = stored_element(data.type), point.type.element_type
            if not isinstance(other, IntegerType) or other.width != element.width:
                raise self.error(
                    f"expected {name} and {name}_zp to both be integer of the same bitwidth, but "
                    f"got '{element}' vs. '{other}'"
                )
        for name, _, point, is_unsigned in sides:
            number, width = checks.zero_point(point, is_unsigned), point.type.element_type.width
            if number and width == 16 and is_unsigned and number != 32768:
                raise self.error(
                    f"expect {name}_zp of 0 or 32768 for unsigned int16 {name}, got {number}"
                )
            if number and width != 8 and not (width == 16 and is_unsigned):
                raise self.error(f"expect {name}_zp of 0, got {number}")
        due, given = I32 if self.scale32 else I16, self.multiplier.type.element_type
        if given is not due:
            raise self.error(
                f"expect {due} element type for multiplier for scale32="
                f"{str(self.scale32).lower()}, got '{given}'"
            )
        if self.input.type.has_rank:
            self._verify_channels()

    def _verify_channels(self) -> None:
        if self.per_channel and not self.input.type.rank:
            raise self.error(
                "requires input to be at least rank 1 when per_channel is true, but got rank 0"
            )
        channels = self.input.type.shape[-1] if self.per_channel else 1
        for name, value in (("multiplier", self.multiplier), ("shift", self.shift)):
            if checks.differ(value.type.shape[0], channels):
                raise self.error(
                    f"expect shape of {{ {channels} }} for {name} input, got "
                    f"{{ {value.type.shape[0]} }}"
                )
