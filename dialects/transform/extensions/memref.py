"""Steps and patterns on buffers."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, optional_attribute, result
from pyopt.dialects.transform.base import (
    FUNCTIONAL,
    Patterns,
    Rewrite,
    Step,
    TypeConverterOp,
    Update,
)
from pyopt.dialects.transform.extensions.loops import positive_factor
from pyopt.dialects.transform.types import handle_to, op_handle
from pyopt.ir import FREE, Value


class AllocaToGlobal(Step, name="transform.memref.alloca_to_global"):
    """Turns stack buffers into globals."""

    alloca: Value = operand(handle_to("memref.alloca"), effects=FREE)
    get_global: Value = result(op_handle, name="getGlobal")
    global_: Value = result(op_handle, name="global")
    syntax = f"$alloca {FUNCTIONAL}"


class MultiBuffer(Step, name="transform.memref.multibuffer"):
    """Gives a loop several copies of a buffer, which its iterations use in turn."""

    target: Value = operand(handle_to("memref.alloc"), effects=FREE)
    factor: int = attribute(positive_factor)
    skip_analysis: bool = flag()
    transformed: Value = result(op_handle)
    syntax = f"$target {FUNCTIONAL}"


class EraseDeadBuffers(Update, name="transform.memref.erase_dead_alloc_and_stores"):
    """Forwards vectors from writes to reads, and deletes the buffers that are then never read."""

    syntax = f"$target {FUNCTIONAL}"
    reports_lost_ops = True


class MakeLoopIndependent(Rewrite, name="transform.memref.make_loop_independent"):
    """Makes a memref.alloca as large as any iteration of the loops around it needs."""

    num_loops: int = attribute(attrs.i64)
    transformed: Value = result(op_handle)


class LLVMTypes(
    TypeConverterOp, name="transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter"
):
    """Converts types to those of the llvm dialect."""

    use_aligned_alloc: bool = optional_attribute(attrs.boolean, default=False)
    index_bitwidth: int = optional_attribute(attrs.i64, default=64)
    use_generic_functions: bool = optional_attribute(attrs.boolean, default=False)
    use_bare_ptr_call_conv: bool = optional_attribute(attrs.boolean, default=False)
    data_layout: str | None = optional_attribute(attrs.string)
    gives_llvm_types = True


class AllocToAlloca(Patterns, name="transform.apply_patterns.memref.alloc_to_alloca"):
    """Puts a buffer that its own block frees on the stack, if it is below a size in bytes."""

    size_limit: int | None = optional_attribute(attrs.i64)
    syntax = "(`size_limit` `(` $size_limit^ `)`)? attr-dict"


class ExpandOps(Patterns, name="transform.apply_patterns.memref.expand_ops"):
    """Turns reshapes to a known rank into reinterpretations."""


class ExpandMetadata(Patterns, name="transform.apply_patterns.memref.expand_strided_metadata"):
    """Spells out the offsets, sizes and strides of views."""


class ExtractAddresses(
    Patterns, name="transform.apply_patterns.memref.extract_address_computations"
):
    """Moves the indices of each access into a subview."""


class FoldAliases(Patterns, name="transform.apply_patterns.memref.fold_memref_alias_ops"):
    """Accesses the sources of views directly."""


class ResolveDims(
    Patterns, name="transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims"
):
    """Computes the sizes of results from their ops' operands."""
