"""Arithmetic, logic and comparisons, on scalars and on each element of vectors."""

from __future__ import annotations

from pyopt.define import Derived, Same, operand, result
from pyopt.dialects.spirv import types
from pyopt.dialects.spirv.ops.base import Instruction, declare
from pyopt.hints import ClassVar
from pyopt.ir import COMMUTATIVE, I1, PURE, Value, VectorType

_INTEGERS = Same(types.integers)
_REALS = Same(types.reals)
_INTEGER_TERMS = Same(types.or_matrix(types.integer))
_REAL_TERMS = Same(types.or_matrix(types.real))
_SHORT_REALS = Same(types.short_reals)
_WORDS = Same(types.integers_of_32_bits)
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


class Transcendental(FloatUnary):
    """A function that GLSL does not have for `f64`."""

    value: Value = operand(_SHORT_REALS, name="operand")
    result: Value = result(_SHORT_REALS)


class Power(FloatBinary):
    """A power, which GLSL does not have for `f64`."""

    lhs: Value = operand(_SHORT_REALS, name="operand1")
    rhs: Value = operand(_SHORT_REALS, name="operand2")
    result: Value = result(_SHORT_REALS)


class HighestBit(IntegerUnary):
    """The position of the highest bit that counts, or -1."""

    value: Value = operand(_WORDS, name="operand")
    result: Value = result(_WORDS)


class Mix(FloatTernary):
    """x * (1 - z) + y * z"""

    syntax = """attr-dict $x `:` type($x) `,` $y `:` type($y) `,` $z `:` type($z) `->`
        type($result)"""


class Scale(Instruction, traits=PURE):
    """x * 2 ** exp"""

    x: Value = operand(_REALS)
    exp: Value = operand(types.integers)
    result: Value = result(_REALS, name="y")
    syntax = "attr-dict $x `:` type($x) `,` $exp `:` type($exp) `->` type($result)"

    def verify_types(self) -> None:
        if types.lane_count(self.x.type) != types.lane_count(self.exp.type):
            raise self.error("operands must have the same number of elements")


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


declare(IntegerNegation, "SNegate=126")
declare(IntegerUnary, "Not=200 BitCount=205 GL.SAbs=5 GL.SSign=7 GL.FindILsb=73 CL.s_abs=141")
declare(HighestBit, "GL.FindSMsb=74 GL.FindUMsb=75")
declare(IntegerUnary, "BitReverse=204", *BitField.always_needs)
declare(BitFieldExtract, "BitFieldSExtract=202 BitFieldUExtract=203")
declare(IntegerArithmetic, "IAdd=128 IMul=132", traits=COMMUTATIVE)
declare(IntegerArithmetic, "ISub=130 UDiv=134 SDiv=135")
declare(IntegerBinary, "BitwiseOr=197 BitwiseXor=198 BitwiseAnd=199", traits=COMMUTATIVE)
declare(IntegerBinary, "UMod=137 SRem=138 SMod=139")
declare(IntegerBinary, "GL.UMin=38 GL.SMin=39 GL.UMax=41 GL.SMax=42")
declare(IntegerBinary, "CL.s_max=156 CL.u_max=157 CL.s_min=158 CL.u_min=159")
declare(IntegerTernary, "GL.UClamp=44 GL.SClamp=45")
declare(FloatNegation, "FNegate=127")
declare(FloatUnary, "GL.Round=1 GL.RoundEven=2 GL.FAbs=4 GL.FSign=6 GL.Floor=8 GL.Ceil=9")
declare(FloatUnary, "GL.Fract=10 GL.Sqrt=31 GL.InverseSqrt=32 GL.Normalize=69")
declare(
    Transcendental,
    """GL.Sin=13 GL.Cos=14 GL.Tan=15 GL.Asin=16 GL.Acos=17 GL.Atan=18 GL.Sinh=19 GL.Cosh=20
    GL.Tanh=21 GL.Asinh=22 GL.Acosh=23 GL.Atanh=24 GL.Exp=27 GL.Log=28 GL.Exp2=29 GL.Log2=30""",
)
declare(Power, "GL.Pow=26")
declare(
    FloatUnary,
    """CL.acos=0 CL.acosh=1 CL.asin=3 CL.asinh=4 CL.atan=6 CL.atanh=8 CL.ceil=12 CL.cos=14
    CL.cosh=15 CL.erf=18 CL.exp=19 CL.fabs=23 CL.floor=25 CL.log=37 CL.rint=53 CL.round=55
    CL.rsqrt=56 CL.sin=57 CL.sinh=59 CL.sqrt=61 CL.tan=62 CL.tanh=63""",
)
declare(FloatArithmetic, "FAdd=129 FMul=133", traits=COMMUTATIVE)
declare(FloatArithmetic, "FSub=131 FDiv=136")
declare(FloatBinary, "FRem=140 FMod=141 GL.FMin=37 GL.FMax=40 GL.Cross=68 GL.Reflect=71")
declare(FloatBinary, "CL.atan2=7 CL.fmax=27 CL.fmin=28 CL.pow=48")
declare(FloatTernary, "GL.FClamp=43 GL.Fma=50 CL.fma=26 CL.mix=99")
declare(Mix, "GL.FMix=46")
declare(Scale, "GL.Ldexp=53")
declare(LogicalUnary, "LogicalNot=168")
declare(
    LogicalBinary,
    "LogicalEqual=164 LogicalNotEqual=165 LogicalOr=166 LogicalAnd=167",
    traits=COMMUTATIVE,
)
declare(Shift, "ShiftRightLogical=194 ShiftRightArithmetic=195 ShiftLeftLogical=196")
declare(IntegerComparison, "IEqual=170 INotEqual=171", traits=COMMUTATIVE)
declare(
    IntegerComparison,
    """UGreaterThan=172 SGreaterThan=173 UGreaterThanEqual=174 SGreaterThanEqual=175 ULessThan=176
    SLessThan=177 ULessThanEqual=178 SLessThanEqual=179""",
)
declare(
    FloatComparison,
    "FOrdEqual=180 FUnordEqual=181 FOrdNotEqual=182 FUnordNotEqual=183",
    traits=COMMUTATIVE,
)
declare(FloatComparison, "Ordered=162 Unordered=163", "Kernel", traits=COMMUTATIVE)
declare(
    FloatComparison,
    """FOrdLessThan=184 FUnordLessThan=185 FOrdGreaterThan=186 FUnordGreaterThan=187
    FOrdLessThanEqual=188 FUnordLessThanEqual=189 FOrdGreaterThanEqual=190
    FUnordGreaterThanEqual=191""",
)
declare(FloatTest, "IsNan=156 IsInf=157")
declare(FloatTest, "IsFinite=158", "Kernel")
declare(Extended, "IAddCarry=149 UMulExtended=151 SMulExtended=152", traits=COMMUTATIVE)
declare(Extended, "ISubBorrow=150")
