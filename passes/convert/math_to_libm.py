"""--convert-math-to-libm."""

from __future__ import annotations

from pyopt.dialects import arith, func, math
from pyopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    SYMBOL_TABLE,
    UNIT,
    Attribute,
    FloatType,
    FunctionType,
    Operation,
    SymbolTables,
    Type,
    Value,
    VectorType,
    create_operation,
)
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, Target, convert
from pyopt.transforms.building.vectors import by_elements

lowerings = PatternSet()

_SAME_NAME = (
    *(math.Sin, math.Cos, math.Tan, math.Asin, math.Acos, math.Atan, math.Atan2),
    *(math.Sinh, math.Cosh, math.Tanh, math.Asinh, math.Acosh, math.Atanh),
    *(math.Exp, math.Exp2, math.ExpM1, math.Log, math.Log2, math.Log10, math.Log1p),
    *(math.Ceil, math.Floor, math.Round, math.RoundEven, math.Trunc),
    *(math.Sqrt, math.Rsqrt, math.Cbrt, math.Erf, math.Erfc, math.Fma),
)
_FUNCTIONS: dict[type[Operation], str] = {
    math.AbsF: "fabs",
    math.PowF: "pow",
    **{kind: kind.op_definition.name.removeprefix("math.") for kind in _SAME_NAME},
}
_SUFFIXES: dict[Type, str] = {F32: "f", F64: "", FloatType("f80"): "l", FloatType("f128"): "f128"}


@lowerings.on(*_FUNCTIONS)
def split_vector(op: Operation, new: Converter) -> Replacement:
    type = op.type
    if not isinstance(type, VectorType) or type.is_scalable or arith.other_rounding(op):
        return None
    operands, types = [new[operand] for operand in op.operands], [type.element_type]
    return by_elements(new, op, operands, lambda xs: create_operation(op.definition, xs, types))


@lowerings.on(*_FUNCTIONS)
def compute_in_f32(op: Operation, new: Converter) -> Replacement:
    if op.type not in (F16, BF16) or arith.other_rounding(op):
        return None
    operands = [new.emit(arith.ExtF(new[operand], type=F32)) for operand in op.operands]
    return arith.TruncF(new.emit(create_operation(op.definition, operands, [F32])), type=op.type)


@lowerings.on(*_FUNCTIONS)
def call_library(op: Operation, new: Converter) -> Replacement:
    if op.type not in _SUFFIXES or arith.other_rounding(op):
        return None
    name = _FUNCTIONS[type(op)] + _SUFFIXES[op.type]
    return call_to_library(op, new, name, new.all(op.operands), op.type, {"llvm.readnone": UNIT})


def call_to_library(
    op: Operation,
    new: Converter,
    name: str,
    operands: list[Value],
    type: Type,
    attrs: dict[str, Attribute],
) -> Operation | None:
    """A new call in the place of `op`. The function is declared with `attrs`, if it is not yet."""
    module = op.enclosing_with_trait(SYMBOL_TABLE)
    if module is None:
        return None
    assert isinstance(new.options, SymbolTables)
    table = new.options.table(module)
    if table.get(name) is None:
        b = Builder(location=module.location)
        b.at_start(module.regions[0].entry)
        signature = FunctionType([operand.type for operand in operands], [type])
        table.add(b.insert(func.Func(name, signature, "private", attrs=attrs)))
    return func.Call(name, operands, type=type)


class ConvertMathToLibm(
    Pass, name="convert-math-to-libm", consumes="math", produces="arith func vector"
):
    """Lower math ops to calls to the C library."""

    display_name = "ConvertMathToLibmPass"
    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        target = Target().legal("arith", "builtin", "func", "vector").illegal("math")
        convert(op, lowerings, target, options=SymbolTables())
