"""The elementwise functions of GLSL's and OpenCL's extended instruction sets."""

from __future__ import annotations

from pyopt.define import Same, operand, result
from pyopt.dialects.spirv import types
from pyopt.dialects.spirv.ops.base import Instruction, instruction
from pyopt.dialects.spirv.ops.elementwise import (
    FloatBinary,
    FloatTernary,
    FloatUnary,
    IntegerBinary,
    IntegerTernary,
    IntegerUnary,
)
from pyopt.ir import PURE, Value

_REALS = Same(types.reals)
_SHORT_REALS = Same(types.short_reals)
_WORDS = Same(types.integers_of_32_bits)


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


GLRound = instruction(FloatUnary, "GL.Round", 1)
GLRoundEven = instruction(FloatUnary, "GL.RoundEven", 2)
GLFAbs = instruction(FloatUnary, "GL.FAbs", 4)
GLSAbs = instruction(IntegerUnary, "GL.SAbs", 5)
GLFSign = instruction(FloatUnary, "GL.FSign", 6)
GLSSign = instruction(IntegerUnary, "GL.SSign", 7)
GLFloor = instruction(FloatUnary, "GL.Floor", 8)
GLCeil = instruction(FloatUnary, "GL.Ceil", 9)
GLFract = instruction(FloatUnary, "GL.Fract", 10)
GLSin = instruction(Transcendental, "GL.Sin", 13)
GLCos = instruction(Transcendental, "GL.Cos", 14)
GLTan = instruction(Transcendental, "GL.Tan", 15)
GLAsin = instruction(Transcendental, "GL.Asin", 16)
GLAcos = instruction(Transcendental, "GL.Acos", 17)
GLAtan = instruction(Transcendental, "GL.Atan", 18)
GLSinh = instruction(Transcendental, "GL.Sinh", 19)
GLCosh = instruction(Transcendental, "GL.Cosh", 20)
GLTanh = instruction(Transcendental, "GL.Tanh", 21)
GLAsinh = instruction(Transcendental, "GL.Asinh", 22)
GLAcosh = instruction(Transcendental, "GL.Acosh", 23)
GLAtanh = instruction(Transcendental, "GL.Atanh", 24)
GLPow = instruction(Power, "GL.Pow", 26)
GLExp = instruction(Transcendental, "GL.Exp", 27)
GLLog = instruction(Transcendental, "GL.Log", 28)
GLExp2 = instruction(Transcendental, "GL.Exp2", 29)
GLLog2 = instruction(Transcendental, "GL.Log2", 30)
GLSqrt = instruction(FloatUnary, "GL.Sqrt", 31)
GLInverseSqrt = instruction(FloatUnary, "GL.InverseSqrt", 32)
GLFMin = instruction(FloatBinary, "GL.FMin", 37)
GLUMin = instruction(IntegerBinary, "GL.UMin", 38)
GLSMin = instruction(IntegerBinary, "GL.SMin", 39)
GLFMax = instruction(FloatBinary, "GL.FMax", 40)
GLUMax = instruction(IntegerBinary, "GL.UMax", 41)
GLSMax = instruction(IntegerBinary, "GL.SMax", 42)
GLFClamp = instruction(FloatTernary, "GL.FClamp", 43)
GLUClamp = instruction(IntegerTernary, "GL.UClamp", 44)
GLSClamp = instruction(IntegerTernary, "GL.SClamp", 45)
GLFMix = instruction(Mix, "GL.FMix", 46)
GLFma = instruction(FloatTernary, "GL.Fma", 50)
GLLdexp = instruction(Scale, "GL.Ldexp", 53)
GLCross = instruction(FloatBinary, "GL.Cross", 68)
GLNormalize = instruction(FloatUnary, "GL.Normalize", 69)
GLReflect = instruction(FloatBinary, "GL.Reflect", 71)
GLFindILsb = instruction(IntegerUnary, "GL.FindILsb", 73)
GLFindSMsb = instruction(HighestBit, "GL.FindSMsb", 74)
GLFindUMsb = instruction(HighestBit, "GL.FindUMsb", 75)

CLAcos = instruction(FloatUnary, "CL.acos", 0)
CLAcosh = instruction(FloatUnary, "CL.acosh", 1)
CLAsin = instruction(FloatUnary, "CL.asin", 3)
CLAsinh = instruction(FloatUnary, "CL.asinh", 4)
CLAtan = instruction(FloatUnary, "CL.atan", 6)
CLAtan2 = instruction(FloatBinary, "CL.atan2", 7)
CLAtanh = instruction(FloatUnary, "CL.atanh", 8)
CLCeil = instruction(FloatUnary, "CL.ceil", 12)
CLCos = instruction(FloatUnary, "CL.cos", 14)
CLCosh = instruction(FloatUnary, "CL.cosh", 15)
CLErf = instruction(FloatUnary, "CL.erf", 18)
CLExp = instruction(FloatUnary, "CL.exp", 19)
CLFabs = instruction(FloatUnary, "CL.fabs", 23)
CLFloor = instruction(FloatUnary, "CL.floor", 25)
CLFma = instruction(FloatTernary, "CL.fma", 26)
CLFmax = instruction(FloatBinary, "CL.fmax", 27)
CLFmin = instruction(FloatBinary, "CL.fmin", 28)
CLLog = instruction(FloatUnary, "CL.log", 37)
CLPow = instruction(FloatBinary, "CL.pow", 48)
CLRint = instruction(FloatUnary, "CL.rint", 53)
CLRound = instruction(FloatUnary, "CL.round", 55)
CLRsqrt = instruction(FloatUnary, "CL.rsqrt", 56)
CLSin = instruction(FloatUnary, "CL.sin", 57)
CLSinh = instruction(FloatUnary, "CL.sinh", 59)
CLSqrt = instruction(FloatUnary, "CL.sqrt", 61)
CLTan = instruction(FloatUnary, "CL.tan", 62)
CLTanh = instruction(FloatUnary, "CL.tanh", 63)
CLMix = instruction(FloatTernary, "CL.mix", 99)
CLSAbs = instruction(IntegerUnary, "CL.s_abs", 141)
CLSMax = instruction(IntegerBinary, "CL.s_max", 156)
CLUMax = instruction(IntegerBinary, "CL.u_max", 157)
CLSMin = instruction(IntegerBinary, "CL.s_min", 158)
CLUMin = instruction(IntegerBinary, "CL.u_min", 159)
