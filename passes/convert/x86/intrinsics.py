"""The call that stands for one instruction."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Sequence
from pyopt.ir import Operation, Value
from pyopt.passes.convert.llvm.types import llvm_types
from pyopt.rewrite import Converter, Replacement


def call_instead(op: Operation, new: Converter, name: str, values: Sequence[Value]) -> Replacement:
    """Calls `llvm.x86.<name>`, which returns the results of `op` and takes over its attributes."""
    packed = llvm_types(new).packed_results(op.types, bare=False)
    types = [packed] if packed and op.results else []
    call = llvm.CallIntrinsic(f"llvm.x86.{name}", values, types=types)
    for key, value in op.attr_table.items():
        if key != "operandSegmentSizes":
            call.set_attr(key, value)
    if len(op.results) < 2:
        return call
    both = new.emit(call)
    return [new.emit(llvm.ExtractValue(both, (index,))) for index in range(len(op.results))]
