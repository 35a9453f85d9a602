"""--convert-complex-to-libm."""

from __future__ import annotations

from pyopt.dialects import complex
from pyopt.ir import F64, ComplexType, Operation, SymbolTables, Type, Value
from pyopt.passes.convert.math_to_libm import call_to_library
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert
from pyopt.transforms.building.terms import Term

lowerings = PatternSet()

_FUNCTIONS: dict[type[Operation], str] = {
    complex.Abs: "cabs",
    complex.Angle: "carg",
    complex.Conj: "conj",
    complex.Cos: "ccos",
    complex.Log: "clog",
    complex.Pow: "cpow",
    complex.Sin: "csin",
    complex.Sqrt: "csqrt",
    complex.Tan: "ctan",
    complex.Tanh: "ctanh",
}


class ConvertComplexToLibm(Pass, name="convert-complex-to-libm"):
    """Lower complex functions to calls to the C library."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        target = Target().legal("func").illegal(*_FUNCTIONS)
        convert(op, lowerings, target, options=SymbolTables())


@lowerings.on(*_FUNCTIONS)
def call_in_f64(op: Operation, new: Converter) -> Replacement:
    """On x86-64, C passes a `float complex` in one register, and a lowered call uses two."""
    number = op.operands[0].type
    assert isinstance(number, ComplexType)
    if number.part_type.width > 64:
        return None
    operands = [_resized(new, new[operand], F64) for operand in op.operands]
    type = ComplexType(F64) if isinstance(op.type, ComplexType) else F64
    call = call_to_library(op, new, _FUNCTIONS[op.__class__], operands, type, {})
    return call and _resized(new, new.emit(call), number.part_type)


def _resized(b: Builder, value: Value, part: Type) -> Value:
    if not isinstance(value.type, ComplexType):
        return Term(b, value).resize(part).value
    if value.type.part_type is part:
        return value
    real, imaginary = [_resized(b, b.emit(kind(value)), part) for kind in (complex.Re, complex.Im)]
    return b.emit(complex.Create(real, imaginary))
