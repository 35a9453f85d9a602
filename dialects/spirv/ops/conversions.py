"""Conversions between types."""

from __future__ import annotations

from pyopt.define import operand, result
from pyopt.define.types import any_of
from pyopt.dialects.spirv import types
from pyopt.dialects.spirv.ops.base import Instruction, instruction
from pyopt.ir import PURE, Value

_INTEGERS = types.or_matrix(types.integer)
_REALS = types.or_matrix(types.any_real)
_ADDRESSES = "Addresses PhysicalStorageBufferAddresses"
_BFLOAT = ("SPV_INTEL_bfloat16_conversion", "Bfloat16ConversionINTEL")
_TENSOR_FLOAT = ("SPV_INTEL_tensor_float32_conversion", "TensorFloat32RoundingINTEL")


class Conversion(Instruction, traits=PURE):
    value: Value = operand(types.any_value, name="operand")
    result: Value = result(types.any_value)
    syntax = "$value attr-dict `:` type($value) `to` type($result)"


class NumberConversion(Conversion):
    def verify_types(self) -> None:
        if types.lane_count(self.value.type) != types.lane_count(self.type):
            raise self.error("requires the same shape for all operands and results")


class Resizing(NumberConversion):
    def verify_types(self) -> None:
        source, target = [types.member_type(type, 0) for type in (self.value.type, self.type)]
        if source.width == target.width:
            raise self.error(
                "expected the different bit widths for operand type and result type, but provided "
                f"'{source}' and '{target}'"
            )


class IntegerResizing(Resizing):
    """An integer of another width."""

    value: Value = operand(_INTEGERS, name="operand")
    result: Value = result(_INTEGERS)


class FloatResizing(Resizing):
    """A float of another width."""

    value: Value = operand(_REALS, name="operand")
    result: Value = result(_REALS)


class FloatRounding(NumberConversion):
    """Rounds a float to fewer digits."""

    value: Value = operand(types.reals, name="operand")
    result: Value = result(types.reals)


class ToFloat(NumberConversion):
    """Makes a float of an integer."""

    value: Value = operand(_INTEGERS, name="operand")
    result: Value = result(_REALS)


class ToInteger(NumberConversion):
    """Makes an integer of a float."""

    value: Value = operand(_REALS, name="operand")
    result: Value = result(_INTEGERS)


class PointerConversion(Conversion):
    """Converts between pointers of two storage classes, or pointers and integers."""

    value: Value = operand(any_of(types.pointer, types.integer), name="operand")
    result: Value = result(any_of(types.pointer, types.integer))


class Bitcast(Conversion, name="spirv.Bitcast"):
    """The same bits as another type."""

    opcode = 124

    def verify_types(self) -> None:
        source, target = self.value.type, self.type
        if source is target:
            raise self.plain_error("result type must be different from operand type")
        is_from_pointer, is_to_pointer = map(types.pointer.accepts, (source, target))
        if is_from_pointer != is_to_pointer:
            kinds = (
                "pointer type to non-pointer" if is_from_pointer else "non-pointer type to pointer"
            )
            raise self.plain_error(f"unhandled bit cast conversion from {kinds} type")
        if is_from_pointer:
            return
        if not types.scalars.accepts(source) or not types.scalars.accepts(target):
            raise self.error("can only cast scalars, vectors and pointers")
        given, made = [
            types.lane_count(type) * type.element_type.width for type in (source, target)
        ]
        if given != made:
            raise self.error(
                f"mismatch in result type bitwidth {made} and operand type bitwidth {given}"
            )


UConvert = instruction(IntegerResizing, "UConvert", 113)
SConvert = instruction(IntegerResizing, "SConvert", 114)
FConvert = instruction(FloatResizing, "FConvert", 115)
ConvertFToU = instruction(ToInteger, "ConvertFToU", 109)
ConvertFToS = instruction(ToInteger, "ConvertFToS", 110)
ConvertSToF = instruction(ToFloat, "ConvertSToF", 111)
ConvertUToF = instruction(ToFloat, "ConvertUToF", 112)
INTELConvertFToBF16 = instruction(ToInteger, "INTEL.ConvertFToBF16", 6116, *_BFLOAT)
INTELConvertBF16ToF = instruction(ToFloat, "INTEL.ConvertBF16ToF", 6117, *_BFLOAT)
INTELRoundFToTF32 = instruction(FloatRounding, "INTEL.RoundFToTF32", 6426, *_TENSOR_FLOAT)
ConvertPtrToU = instruction(PointerConversion, "ConvertPtrToU", 117, _ADDRESSES)
ConvertUToPtr = instruction(PointerConversion, "ConvertUToPtr", 120, _ADDRESSES)
PtrCastToGeneric = instruction(PointerConversion, "PtrCastToGeneric", 121, "Kernel")
GenericCastToPtr = instruction(PointerConversion, "GenericCastToPtr", 122, "Kernel")
