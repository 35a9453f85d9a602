"""--convert-func-to-emitc and --convert-math-to-emitc."""

from __future__ import annotations

from pyopt.dialects import emitc, func
from pyopt.ir import F32, F64, FunctionType, Operation
from pyopt.passes.convert.emitc.base import LowerToC
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement, TypeConverter

lowerings = PatternSet()
_calls = PatternSet()


class ConvertFuncToEmitC(LowerToC, name="convert-func-to-emitc"):
    """Turn functions with at most one result into C functions."""

    anchor = "builtin.module"
    lowerings = lowerings
    illegal = (func.Func, func.Call, func.Return)

    def types(self) -> TypeConverter:
        return TypeConverter()


@lowerings.on(func.Func)
def lower_function(op: func.Func, new: Converter) -> Replacement:
    if len(op.result_types) > 1:
        return None
    type = FunctionType(new.types(op.argument_types), new.types(op.result_types))
    attrs = {name: value for name, value in op.attrs.items() if name != "function_type"}
    function = new.insert(emitc.Func(op.sym_name, type, attrs=attrs))
    if op.is_declaration or op.visibility == "private":
        function.specifiers = ["extern" if op.is_declaration else "static"]
    if not op.is_declaration:
        function.body.take_blocks(op.body)
        new.convert_region(function.body)
        for nested in function.body.ops:
            new.on_moved(nested)
    return function


@lowerings.on(func.Call)
def lower_call(op: func.Call, new: Converter) -> Replacement:
    if len(op.results) > 1:
        return None
    return emitc.Call.create(new.all(op.operands), new.types(op.types), op.attrs)


@lowerings.on(func.Return)
def lower_return(op: func.Return, new: Converter) -> Replacement:
    return emitc.Return(*new.all(op.operands)) if len(op.uses) <= 1 else None


_LIBM = {
    **{
        f"math.{name}": name
        for name in ["floor", "round", "exp", "cos", "sin", "acos", "asin", "atan2", "ceil"]
    },
    "math.absf": "fabs",
    "math.powf": "pow",
}


class ConvertMathToEmitC(LowerToC, name="convert-math-to-emitc"):
    """Turn some math ops into calls of the C or C++ library."""

    language_target: str = option(default="c99", choices=("c99", "cpp11"), help="Whose library.")
    lowerings = _calls
    illegal = tuple(_LIBM)


@_calls.on(*_LIBM)
def lower_to_library(op: Operation, new: Converter) -> Replacement:
    assert isinstance(new.options, ConvertMathToEmitC)
    if op.type not in (F32, F64):
        return None
    name = _LIBM[op.name]
    name = (
        f"std::{name}" if new.options.language_target == "cpp11" else name + "f" * (op.type is F32)
    )
    return emitc.CallOpaque(name, op.operands, types=op.types)
