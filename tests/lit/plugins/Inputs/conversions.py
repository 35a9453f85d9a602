"""Conversions of i16 to i32, and of complex numbers to their two parts."""

from pyopt.dialects import arith, complex
from pyopt.extend import (
    BF16,
    I16,
    I32,
    ComplexType,
    Operation,
    Pass,
    PatternSet,
    Target,
    TypeConverter,
    convert,
    option,
    retype,
)


class Types(TypeConverter):
    def rule(self, type):
        return None if type is BF16 else I32 if type is I16 else type

    def split(self, type):
        return [type.part_type] * 2 if isinstance(type, ComplexType) else None


class BridgedTypes(Types):
    def materialize_source(self, b, type, inputs):
        kind = arith.TruncI if type is I16 else complex.Create
        return b.emit(kind(*inputs, type=type))

    def materialize_target(self, b, type, inputs, original):
        return b.emit(arith.ExtSI(*inputs, type=type))

    def materialize_parts(self, b, types, whole):
        return [b.emit(complex.Re(whole)), b.emit(complex.Im(whole))]


lowerings = PatternSet()
lowerings.add(Operation, retype, benefit=0)


@lowerings.on(complex.Conj)
def lower_conjugate(op, new):
    real, imaginary = new.parts(op.operands[0])
    return new.bundle([real, new.emit(arith.NegF(imaginary))])


@lowerings.on("arith.maxsi")
def lower_to_itself(op, new):
    return arith.MaxSI(op.rhs, op.lhs)


@lowerings.on("arith.minsi")
def lower_to_select(op, new):
    return arith.Select(new.emit(arith.CmpI("slt", op.lhs, op.rhs)), op.lhs, op.rhs)


class Convert(Pass, name="convert"):
    full: bool = option(default=False, help="Leave no op that is not known to be legal.")
    bridge: bool = option(default=False, help="Materialize casts as real ops.")

    def run(self, op):
        types = BridgedTypes() if self.bridge else Types()
        target = Target().legal("builtin.module", "arith.negf", "arith.select", "other")
        target.legal_if(types.is_legal, "func", "cf", "scf").recursive("other.scope")
        target.illegal(complex.Conj, "arith.maxsi", "arith.minsi", "arith.remsi")
        convert(op, lowerings, target, types, full=self.full)
