"""Calls of the mathematical functions in a vendor's library."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import F32, I1, I32, FloatType, Operation, Type, Value, VectorType
from pyopt.passes.convert.gpu.base import word
from pyopt.passes.convert.llvm.elementwise import splat_constant, unrolled
from pyopt.passes.convert.llvm.emit import empty_aggregate
from pyopt.passes.convert.llvm.runtime import call
from pyopt.passes.convert.llvm.types import llvm_types
from pyopt.rewrite import Converter, Replacement

# The ops that both vendors have a function of the same name for.
_SHARED_NAMES = """acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh erf erfc exp exp2
    expm1 floor log log10 log1p log2 rsqrt sin sinh tan tanh"""
COMMON = _SHARED_NAMES.split()


def call_library(
    op: Operation, new: Converter, name: str, arguments: Sequence[Value], result: Type
) -> Operation:
    """Declares `name` before the function that `op` is in, if need be, and calls it."""
    function = op.enclosing(Function)
    if function is None:
        raise op.error("must be in a function")
    table = llvm_types(new).symbols.table(function.block.region.op)
    if table.get(name) is None:
        signature = llvm.FunctionType(result, tuple([value.type for value in arguments]))
        with new.before(function):
            table.add(new.insert(llvm.Func(name, signature)))
    return call(new, name, arguments, result)


def lower_to_call(op: Operation, new: Converter, name: str, widens: bool) -> Replacement:
    """Calls `name` for each element. If it `widens`, it computes floats in f32."""

    def on_scalars(type: Type, operands: Sequence[Value]) -> Value:
        arguments = [
            new.emit(llvm.FPExt(value, type=F32))
            if widens and isinstance(value.type, FloatType)
            else value
            for value in operands
        ]
        returned = I32 if type is I1 else arguments[0].type
        value = call_library(op, new, name, arguments, returned).result
        if type is I1:
            return new.emit(llvm.ICmp("ne", value, word(new, 0)))
        return value if returned is type else new.emit(llvm.FPTrunc(value, type=type))

    def on_rows(type: Type, operands: Sequence[Value]) -> Value:
        if not isinstance(type, VectorType):
            return on_scalars(type, operands)
        row = empty_aggregate(new, type)
        for lane in range(type.shape[0]):
            at = splat_constant(new, lane, llvm_types(new).index)
            elements = [new.emit(llvm.ExtractElement(value, at)) for value in operands]
            row = new.emit(llvm.InsertElement(row, on_scalars(type.element_type, elements), at))
        return row

    if isinstance(op.type, VectorType) and op.type.is_scalable:
        return None
    if op.name == "math.fpowi" and op.operand_types[1].element_type is not I32:
        return None
    return unrolled(new, new.type(op.type), new.all(op.operands), on_rows)
