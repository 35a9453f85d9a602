"""The registers of GPUs."""

from __future__ import annotations

from pyopt.dialects.llvm.intrinsics.devices import Register
from pyopt.dialects.llvm.translate.attributes import parameter_attributes
from pyopt.dialects.llvm.translate.calls import intrinsic_call
from pyopt.llvmir.translator import Translator


def translate_register(op: Register, t: Translator) -> str:
    call = intrinsic_call(op.llvm_name, op, [], t)
    if op.range is None:
        return call
    return call.replace("call", f"call {parameter_attributes({'llvm.range': op.range}, t)}", 1)
