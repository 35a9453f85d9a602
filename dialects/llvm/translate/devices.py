"""The registers of GPUs."""

from __future__ import annotations

from pyopt.dialects.llvm.intrinsics.devices import Register
from pyopt.dialects.llvm.translate.attributes import parameter_attributes
from pyopt.llvmir.translator import Translator


def with_range(call: str, op: Register, t: Translator) -> str:
    """The text of a call, with what `op` promises of its result."""
    if op.range is None:
        return call
    return call.replace("call", f"call {parameter_attributes({'llvm.range': op.range}, t)}", 1)
