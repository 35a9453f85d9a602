"""The registers of GPUs."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.intrinsics.devices import Register
from pyopt.dialects.llvm.translate.attributes import parameter_attributes
from pyopt.dialects.llvm.translate.calls import intrinsic_call
from pyopt.ir import Type, Value
from pyopt.llvmir.translator import Translator


def translate_register(op: Register, t: Translator) -> str:
    call = intrinsic_call(op.llvm_name, op, [], t)
    if op.range is None:
        return call
    return call.replace("call", f"call {parameter_attributes({'llvm.range': op.range}, t)}", 1)


def literal(t: Translator, text: object, type: Type = llvm.PTR) -> Value:
    """An argument that is written as `text`, where the op has no operand for it."""
    value = Value(type)
    t.values[value] = str(text)
    return value
