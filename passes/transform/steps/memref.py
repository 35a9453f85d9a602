"""Steps and patterns on buffers."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.builtin import UnrealizedCast
from pyopt.dialects import memref
from pyopt.dialects.llvm.sizes import Sizes
from pyopt.dialects.transform.extensions import memref as ops
from pyopt.interfaces.loops import Loop
from pyopt.ir import Operation, SymbolTable
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.llvmir.layout import DataLayout
from pyopt.passes.convert.llvm.memref.base import FinalizeMemRefToLLVM
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.passes.memref.expand import expansions as reshape_expansions
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Silenceable,
    for_each,
    or_fail,
    pattern_sets,
    stands_for,
    steps,
    type_converters,
)
from pyopt.passes.transform.models import lowering_options, target_rules
from pyopt.passes.transform.steps.tensor import independent
from pyopt.rewrite import PatternSet, Replacement, Rewriter, Target, TypeConverter
from pyopt.transforms.affine.working_set import element_bytes
from pyopt.transforms.memref import buffers
from pyopt.transforms.memref.addresses import address_extractions
from pyopt.transforms.memref.aliases import alias_folds
from pyopt.transforms.memref.forwarding import forward_transfers
from pyopt.transforms.memref.multibuffer import multibuffer
from pyopt.transforms.memref.strided_metadata import expansions
from pyopt.transforms.refusals import as_pattern
from pyopt.transforms.tensor.shapes import size_resolutions


@steps.on(ops.AllocaToGlobal)
@for_each()
def alloca_to_global(step: Operation, run: Interpreter, op: memref.Alloca) -> object:
    return buffers.move_to_global(op, SymbolTable(nearest_symbol_table(op) or op), run.rw)


@steps.on(ops.MultiBuffer)
@for_each()
def multibuffer_alloc(step: ops.MultiBuffer, run: Interpreter, op: memref.Alloc) -> object:
    if not all(isinstance(user, memref.Dealloc) or user.enclosing(Loop) for user in op.users):
        return []
    outcome = multibuffer(op, step.factor, run.rw, step.skip_analysis)
    return or_fail(outcome, Silenceable(op, "op failed to multibuffer"))


@steps.on(ops.EraseDeadBuffers)
@for_each()
def erase_dead_buffers(step: Operation, run: Interpreter, op: Operation) -> None:
    forward_transfers(op, Aliases(distinct_arguments=True), run.rw)
    buffers.erase_unread_buffers(op, run.rw)


@steps.on(ops.MakeLoopIndependent)
@for_each()
def independent_buffer(step: ops.MakeLoopIndependent, run: Interpreter, op: Operation) -> Operation:
    return independent(step, run, op, step.num_loops, isinstance(op, memref.Alloca))


@type_converters.on(ops.LLVMTypes)
def llvm_types(op: ops.LLVMTypes) -> TypeConverter:
    try:
        sizes = Sizes(DataLayout(op.data_layout or ""))
    except ValueError as error:
        raise op.error(f"has an invalid data layout: {error}") from None
    if not 0 <= op.index_bitwidth <= 128:
        raise op.error("expects an index_bitwidth from 0 to 128")
    return LLVMTypes(op.index_bitwidth or 64, sizes, op.use_bare_ptr_call_conv)


@lowering_options.on(ops.LLVMTypes)
def allocation_options(op: ops.LLVMTypes) -> FinalizeMemRefToLLVM:
    return FinalizeMemRefToLLVM(
        use_aligned_alloc=op.use_aligned_alloc, use_generic_functions=op.use_generic_functions
    )


@target_rules.on(ops.LLVMTypes)
def allow_casts(op: Operation, target: Target, types: TypeConverter) -> None:
    target.legal(UnrealizedCast)


@pattern_sets.on(ops.AllocToAlloca)
def alloc_to_alloca(step: ops.AllocToAlloca) -> PatternSet:
    chosen = PatternSet()

    @chosen.on(memref.Alloc)
    def move_small_to_stack(op: memref.Alloc, rw: Rewriter) -> Replacement:
        if op.dynamic_sizes:
            return None
        size = op.type.num_elements * (element_bytes(op.type.element_type) or 8)
        is_small = not step.size_limit or size < step.size_limit
        return as_pattern(buffers.move_to_stack)(op, rw) if is_small else None

    return chosen


stands_for(ops.ExpandOps, reshape_expansions)
stands_for(ops.ExpandMetadata, expansions)
stands_for(ops.ExtractAddresses, address_extractions)
stands_for(ops.FoldAliases, alias_folds)
stands_for(ops.ResolveDims, size_resolutions)
