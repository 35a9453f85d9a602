"""The widths that machine code needs of a module before it is lowered."""

from __future__ import annotations

from pyopt.dialects.llvm.sizes import sizes_at
from pyopt.interfaces.functions import Function
from pyopt.ir import INDEX, BaseMemRefType, BaseTensorType, Operation
from pyopt.llvmir.layout import DataLayout
from pyopt.llvmir.types import PTR


def check_native_widths(module: Operation, target_layout: str) -> None:
    """The runtime, C headers and calls from Python have 64-bit descriptors and indices."""
    index, pointer = sizes_at(module).index_width, DataLayout(target_layout).bits(PTR)
    if index == pointer == 64:
        return
    for op in module.walk():
        types = op.types
        if isinstance(op, Function):
            types = [*op.argument_types, *op.result_types]
            if index != 64 and op.visibility == "public" and INDEX in types:
                raise op.plain_error(f"a public function cannot pass an index of {index} bits")
        if any(isinstance(type, BaseMemRefType | BaseTensorType) for type in types):
            raise op.plain_error(
                "in machine code, memrefs and tensors need 64-bit indices and pointers, "
                f"but these have {index} and {pointer} bits"
            )
