"""Steps that turn tensors into buffers, and prepare for that."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional_attribute, result
from pyopt.define.enums import Enum
from pyopt.dialects.transform.base import FUNCTIONAL, Rewrite, Step, Update
from pyopt.dialects.transform.types import handle_to, op_handle
from pyopt.ir import FREE, I32, Value

_layout = Enum(
    "::mlir::bufferization::LayoutMapOption",
    "InferLayoutMap IdentityLayoutMap FullyDynamicLayoutMap",
).as_integer("function_boundary_type_conversion", I32, "option for map layout")


class OneShotBufferize(Rewrite, name="transform.bufferization.one_shot_bufferize"):
    """Does what --one-shot-bufferize does, to a module or a function."""

    function_boundary_type_conversion: str | None = optional_attribute(_layout)
    allow_return_allocs_from_loops: bool = attribute(attrs.boolean, default=False)
    allow_unknown_ops: bool = attribute(attrs.boolean, default=False)
    bufferize_function_boundaries: bool = attribute(attrs.boolean, default=False)
    dump_alias_sets: bool = attribute(attrs.boolean, default=False)
    test_analysis_only: bool = attribute(attrs.boolean, default=False)
    print_conflicts: bool = attribute(attrs.boolean, default=False)
    check_parallel_regions: bool = attribute(attrs.boolean, default=True)
    memcpy_op: str = attribute(attrs.string, default="memref.copy")
    transformed: Value = result(op_handle)
    syntax = f"(`layout` `{{` $function_boundary_type_conversion^ `}}`)? $target {FUNCTIONAL}"

    def verify(self) -> None:
        if self.memcpy_op not in ("memref.copy", "linalg.copy"):
            raise self.error("unsupported memcpy op")
        for name in "print_conflicts", "dump_alias_sets":
            if getattr(self, name) and not self.test_analysis_only:
                raise self.error(f"'{name}' requires 'test_analysis_only'")


class BufferLoopHoisting(Update, name="transform.bufferization.buffer_loop_hoisting"):
    """Moves allocations out of loops."""


class EliminateEmptyTensors(Update, name="transform.bufferization.eliminate_empty_tensors"):
    """Computes a tensor in the place where it will be inserted."""


class EmptyToAllocTensor(Step, name="transform.bufferization.empty_tensor_to_alloc_tensor"):
    """Gives an empty tensor a buffer of its own."""

    target: Value = operand(handle_to("tensor.empty"), effects=FREE)
    transformed: Value = result(handle_to("bufferization.alloc_tensor"))
    syntax = f"$target {FUNCTIONAL}"
