"""Arithmetic, logic and comparisons, on scalars and on each element of vectors."""

from __future__ import annotations

from pyopt.define import Derived, Same, operand, result
from pyopt.dialects.spirv import types
from pyopt.dialects.spirv.ops.base import Instruction, instruction
from pyopt.hints import ClassVar
from pyopt.ir import COMMUTATIVE, I1, PURE, Value, VectorType

_INTEGERS = Same(types.integers)
_REALS = Same(types.reals)
_INTEGER_TERMS = Same(types.or_matrix(types.integer))
_REAL_TERMS = Same(types.or_matrix(types.real))
_BOOLEANS = Same(types.booleans)
_ANY = Same(types.any_value)


def _truth(source: str) -> Derived:
    summary = "result type has i1 element type and same shape as operands"
    return Derived(types.booleans, source, lambda type: type.with_element_type(I1), summary)


class Uniform(Instruction, traits=PURE):
    """An op whose operands and result have one type."""

    syntax: ClassVar[str] = "operands attr-dict `:` type($result)"


class IntegerUnary(Uniform):
    """A function of an integer."""

    value: Value = operand(_INTEGERS, name="operand")
    result: Value = result(_INTEGERS)


class IntegerBinary(Uniform):
    """A function of two integers."""

    lhs: Value = operand(_INTEGERS, name="operand1")
    rhs: Value = operand(_INTEGERS, name="operand2")
    result: Value = result(_INTEGERS)


class FloatUnary(Uniform):
    """A function of a float."""

    value: Value = operand(_REALS, name="operand")
    result: Value = result(_REALS)


class FloatBinary(Uniform):
    """A function of two floats."""

    lhs: Value = operand(_REALS, name="operand1")
    rhs: Value = operand(_REALS, name="operand2")
    result: Value = result(_REALS)


class FloatTernary(Uniform):
    """A function of three floats."""

    x: Value = operand(_REALS)
    y: Value = operand(_REALS)
    z: Value = operand(_REALS)
    result: Value = result(_REALS)


class IntegerTernary(Uniform):
    """A function of three integers."""

    x: Value = operand(_INTEGERS)
    y: Value = operand(_INTEGERS)
    z: Value = operand(_INTEGERS)
    result: Value = result(_INTEGERS)


class IntegerNegation(IntegerUnary):
    """Negates an integer, or each of a vector or matrix."""

    value: Value = operand(_INTEGER_TERMS, name="operand")
    result: Value = result(_INTEGER_TERMS)


class IntegerArithmetic(IntegerBinary):
    """Arithmetic on integers, or on each of two vectors or matrices."""

    lhs: Value = operand(_INTEGER_TERMS, name="operand1")
    rhs: Value = operand(_INTEGER_TERMS, name="operand2")
    result: Value = result(_INTEGER_TERMS)


class FloatNegation(FloatUnary):
    """Negates a float, or each of a vector or matrix."""

    value: Value = operand(_REAL_TERMS, name="operand")
    result: Value = result(_REAL_TERMS)


class FloatArithmetic(FloatBinary):
    """Arithmetic on floats, or on each of two vectors or matrices."""

    lhs: Value = operand(_REAL_TERMS, name="operand1")
    rhs: Value = operand(_REAL_TERMS, name="operand2")
    result: Value = result(_REAL_TERMS)


class BitField(Instruction, traits=PURE):
    base: Value = operand(_INTEGERS)
    result: Value = result(_INTEGERS)
    syntax = "operands attr-dict `:` type($base) `,` type($offset) `,` type($count)"
    always_needs = ("BitInstructions Shader",)


class BitFieldExtract(BitField):
    """The `count` bits from `offset` on, extended."""

    offset: Value = operand(types.integer)
    count: Value = operand(types.integer)


class BitFieldInsert(BitField, name="spirv.BitFieldInsert"):
    """`base` with `count` bits from `offset` on replaced by the lowest of `bits`."""

    bits: Value = operand(_INTEGERS, name="insert")
    offset: Value = operand(types.integer)
    count: Value = operand(types.integer)
    opcode = 201


class LogicalUnary(Uniform):
    """A function of a boolean."""

    value: Value = operand(_BOOLEANS, name="operand")
    result: Value = result(_BOOLEANS)


class LogicalBinary(Uniform):
    """A function of two booleans."""

    lhs: Value = operand(_BOOLEANS, name="operand1")
    rhs: Value = operand(_BOOLEANS, name="operand2")
    result: Value = result(_BOOLEANS)


class Shift(Instruction, traits=PURE):
    """Shifts the bits of an integer."""

    lhs: Value = operand(_INTEGERS, name="operand1")
    rhs: Value = operand(types.integers, name="operand2")
    result: Value = result(_INTEGERS)
    syntax = "operands attr-dict `:` type($lhs) `,` type($rhs)"


class IntegerComparison(Instruction, traits=PURE):
    """Compares two integers."""

    lhs: Value = operand(_INTEGERS, name="operand1")
    rhs: Value = operand(_INTEGERS, name="operand2")
    result: Value = result(_truth("lhs"))
    syntax = "operands attr-dict `:` type($lhs)"


class FloatComparison(Instruction, traits=PURE):
    """Compares two floats."""

    lhs: Value = operand(_REALS, name="operand1")
    rhs: Value = operand(_REALS, name="operand2")
    result: Value = result(_truth("lhs"))
    syntax = "operands attr-dict `:` type($lhs)"


class FloatTest(Instruction, traits=PURE):
    """Whether a float is of some class."""

    value: Value = operand(types.reals, name="operand")
    result: Value = result(_truth("value"))
    syntax = "$value attr-dict `:` type($value)"


class Extended(Instruction, traits=PURE):
    """Integer arithmetic that gives the low bits and the rest, as a struct."""

    lhs: Value = operand(types.integers, name="operand1")
    rhs: Value = operand(types.integers, name="operand2")
    result: Value = result(types.composite)

    def verify_types(self) -> None:
        if not isinstance(self.type, types.StructType) or len(self.type.members) != 2:
            raise self.error("expected result struct type containing two members")
        if len({*self.type.members, *self.operand_types}) != 1:
            raise self.error("expected all operand types and struct member types are the same")


class Select(Instruction, name="spirv.Select", traits=PURE):
    """One of two values."""

    condition: Value = operand(types.booleans)
    true_value: Value = operand(_ANY)
    false_value: Value = operand(_ANY)
    result: Value = result(_ANY)
    syntax = "operands attr-dict `:` type($condition) `,` type($result)"
    opcode = 169

    def verify_types(self) -> None:
        if self.condition.type is I1:
            return
        if not isinstance(self.type, VectorType):
            raise self.error(
                "result expected to be of vector type when condition is of vector type"
            )
        if types.lane_count(self.type) != types.lane_count(self.condition.type):
            raise self.error(
                "result should have the same number of elements as the condition when condition "
                "is of vector type"
            )


SNegate = instruction(IntegerNegation, "SNegate", 126)
Not = instruction(IntegerUnary, "Not", 200)
BitCount = instruction(IntegerUnary, "BitCount", 205)
BitReverse = instruction(IntegerUnary, "BitReverse", 204, *BitField.always_needs)
BitFieldSExtract = instruction(BitFieldExtract, "BitFieldSExtract", 202)
BitFieldUExtract = instruction(BitFieldExtract, "BitFieldUExtract", 203)
IAdd = instruction(IntegerArithmetic, "IAdd", 128, traits=COMMUTATIVE)
IMul = instruction(IntegerArithmetic, "IMul", 132, traits=COMMUTATIVE)
ISub = instruction(IntegerArithmetic, "ISub", 130)
UDiv = instruction(IntegerArithmetic, "UDiv", 134)
SDiv = instruction(IntegerArithmetic, "SDiv", 135)
BitwiseOr = instruction(IntegerBinary, "BitwiseOr", 197, traits=COMMUTATIVE)
BitwiseXor = instruction(IntegerBinary, "BitwiseXor", 198, traits=COMMUTATIVE)
BitwiseAnd = instruction(IntegerBinary, "BitwiseAnd", 199, traits=COMMUTATIVE)
UMod = instruction(IntegerBinary, "UMod", 137)
SRem = instruction(IntegerBinary, "SRem", 138)
SMod = instruction(IntegerBinary, "SMod", 139)
FNegate = instruction(FloatNegation, "FNegate", 127)
FAdd = instruction(FloatArithmetic, "FAdd", 129, traits=COMMUTATIVE)
FMul = instruction(FloatArithmetic, "FMul", 133, traits=COMMUTATIVE)
FSub = instruction(FloatArithmetic, "FSub", 131)
FDiv = instruction(FloatArithmetic, "FDiv", 136)
FRem = instruction(FloatBinary, "FRem", 140)
FMod = instruction(FloatBinary, "FMod", 141)
LogicalNot = instruction(LogicalUnary, "LogicalNot", 168)
LogicalEqual = instruction(LogicalBinary, "LogicalEqual", 164, traits=COMMUTATIVE)
LogicalNotEqual = instruction(LogicalBinary, "LogicalNotEqual", 165, traits=COMMUTATIVE)
LogicalOr = instruction(LogicalBinary, "LogicalOr", 166, traits=COMMUTATIVE)
LogicalAnd = instruction(LogicalBinary, "LogicalAnd", 167, traits=COMMUTATIVE)
ShiftRightLogical = instruction(Shift, "ShiftRightLogical", 194)
ShiftRightArithmetic = instruction(Shift, "ShiftRightArithmetic", 195)
ShiftLeftLogical = instruction(Shift, "ShiftLeftLogical", 196)
IEqual = instruction(IntegerComparison, "IEqual", 170, traits=COMMUTATIVE)
INotEqual = instruction(IntegerComparison, "INotEqual", 171, traits=COMMUTATIVE)
UGreaterThan = instruction(IntegerComparison, "UGreaterThan", 172)
SGreaterThan = instruction(IntegerComparison, "SGreaterThan", 173)
UGreaterThanEqual = instruction(IntegerComparison, "UGreaterThanEqual", 174)
SGreaterThanEqual = instruction(IntegerComparison, "SGreaterThanEqual", 175)
ULessThan = instruction(IntegerComparison, "ULessThan", 176)
SLessThan = instruction(IntegerComparison, "SLessThan", 177)
ULessThanEqual = instruction(IntegerComparison, "ULessThanEqual", 178)
SLessThanEqual = instruction(IntegerComparison, "SLessThanEqual", 179)
FOrdEqual = instruction(FloatComparison, "FOrdEqual", 180, traits=COMMUTATIVE)
FUnordEqual = instruction(FloatComparison, "FUnordEqual", 181, traits=COMMUTATIVE)
FOrdNotEqual = instruction(FloatComparison, "FOrdNotEqual", 182, traits=COMMUTATIVE)
FUnordNotEqual = instruction(FloatComparison, "FUnordNotEqual", 183, traits=COMMUTATIVE)
Ordered = instruction(FloatComparison, "Ordered", 162, "Kernel", traits=COMMUTATIVE)
Unordered = instruction(FloatComparison, "Unordered", 163, "Kernel", traits=COMMUTATIVE)
FOrdLessThan = instruction(FloatComparison, "FOrdLessThan", 184)
FUnordLessThan = instruction(FloatComparison, "FUnordLessThan", 185)
FOrdGreaterThan = instruction(FloatComparison, "FOrdGreaterThan", 186)
FUnordGreaterThan = instruction(FloatComparison, "FUnordGreaterThan", 187)
FOrdLessThanEqual = instruction(FloatComparison, "FOrdLessThanEqual", 188)
FUnordLessThanEqual = instruction(FloatComparison, "FUnordLessThanEqual", 189)
FOrdGreaterThanEqual = instruction(FloatComparison, "FOrdGreaterThanEqual", 190)
FUnordGreaterThanEqual = instruction(FloatComparison, "FUnordGreaterThanEqual", 191)
IsNan = instruction(FloatTest, "IsNan", 156)
IsInf = instruction(FloatTest, "IsInf", 157)
IsFinite = instruction(FloatTest, "IsFinite", 158, "Kernel")
IAddCarry = instruction(Extended, "IAddCarry", 149, traits=COMMUTATIVE)
UMulExtended = instruction(Extended, "UMulExtended", 151, traits=COMMUTATIVE)
SMulExtended = instruction(Extended, "SMulExtended", 152, traits=COMMUTATIVE)
ISubBorrow = instruction(Extended, "ISubBorrow", 150)
