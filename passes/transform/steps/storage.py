"""Steps that say where the operands and results of linalg and tensor ops are kept."""

from __future__ import annotations

from pyopt.analysis.in_place.decisions import Analysis
from pyopt.dialects import gpu, linalg, memref, tensor
from pyopt.dialects.transform.extensions import storage
from pyopt.ir import CompileError, MemRefType, Operation, TensorType, Use, Value
from pyopt.passes.bufferization.allocations import Allocator
from pyopt.passes.bufferization.one_shot.options import Options
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Lists,
    Silenceable,
    for_each,
    or_fail,
    steps,
)
from pyopt.transforms.linalg.destinations import promote_tensor, start_from_inits
from pyopt.transforms.linalg.promotion import Buffers, DeviceBuffers, promote
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.destinations import in_destination_style, spell_out_copy


def _buffers(step: storage.Promote) -> Buffers | Refusal:
    if step.mapping is None:
        return Buffers(step.memory_space, step.use_alloca, step.alignment)
    spaces = [getattr(item, "space", None) for item in step.mapping.items]
    if spaces not in (["workgroup"], ["private"]):
        return Refusal("the mapping is not to the memory of a workgroup or of a thread")
    return DeviceBuffers(gpu.AddressSpaceAttr(str(spaces[0])), spaces == ["private"])


@steps.on(storage.Promote)
@for_each(linalg.Structured)
def promote_subviews(step: storage.Promote, run: Interpreter, op: linalg.Structured) -> object:
    buffers, all = _buffers(step), range(len(op.uses))
    if isinstance(buffers, Refusal):
        return buffers
    given = step.use_full_tile_buffers if step.mapping is None else (False, False)
    flags = [*given, *[step.use_full_tiles_by_default for _ in all]]
    chosen, full = step.operands_to_promote or all, [index for index in all if flags[index]]
    return promote(op, run.rw, buffers, chosen, full, step.use_original_subview_size)


@steps.on(storage.PromoteTensor)
def promote_tensors(step: storage.PromoteTensor, run: Interpreter) -> Lists:
    values = run.values(step.tensor)
    for value in values:
        if not isinstance(value.type, TensorType):
            raise Silenceable(step, f"non-tensor type: '{value.type}'").at(value, "of this value")
    return [[promote_tensor(run.rw, value, step.memory_space) for value in values]]


@steps.on(storage.BufferizeToAllocation)
@for_each()
def to_allocation(step: storage.BufferizeToAllocation, run: Interpreter, op: Operation) -> object:
    allocator = Allocator(step.memory_space, step.alloc_op, step.memcpy_op, step.emit_dealloc)
    error = Silenceable(step, "failed to bufferize operation").at(op, "target payload op")
    buffer = or_fail(allocator.into_new_buffer(op, step.bufferize_destination_only), error)
    return buffer, [new for new in allocator.new_ops if not new.is_erased]


@steps.on(storage.InDestinationStyle)
@for_each()
def rewrite_with_destination(step: Operation, run: Interpreter, op: Operation) -> object:
    if not isinstance(op, tensor.Pad | tensor.Generate | tensor.FromElements):
        return Refusal("it is no tensor.pad, generate or from_elements")
    return in_destination_style(op, run.rw)


def _empty_origins(use: Use, analysis: Analysis) -> list[Value]:
    uses = analysis.same_layout_uses(use, lambda _: False)
    values = dict.fromkeys([each.value for each in uses if each.value.type is use.value.type])
    return [value for value in values if isinstance(value.producer, tensor.Empty)]


@steps.on(storage.EliminateEmptyTensors)
@for_each()
def eliminate_empty_tensors(step: Operation, run: Interpreter, root: Operation) -> None:
    analysis = Analysis(root, Options(allow_return_allocs_from_loops=True))
    try:
        analysis.analyze(root)
    except CompileError as cause:
        raise cause.followed_by(Silenceable(root, "failed to analyze op")) from None
    for op in root.find(linalg.Structured, post_order=True):
        start_from_inits(op, run.rw, lambda use: _empty_origins(use, analysis))


def _copy_problem(op: Operation) -> str | None:
    if not isinstance(op, linalg.Copy):
        return "only linalg.copy target ops are supported"
    source, target = op.operand_types
    if not op.is_on_buffers:
        return "cannot transform a linalg.copy on tensors into a memref.copy"
    if not isinstance(source, MemRefType):
        return "cannot transform a linalg.copy which input has no shape"
    if source.element_type is not target.element_type:
        return "cannot transform a linalg.copy with different source and destination element types "
    return None


@steps.on(storage.CopyToMemref)
@for_each()
def copy_to_memref(step: Operation, run: Interpreter, op: Operation) -> object:
    if problem := _copy_problem(op):
        raise Silenceable(step, problem).at(op, "target op")
    copy = memref.Copy(*op.operands)
    run.rw.replace(op, copy)
    return copy


@steps.on(storage.InsertSliceToCopy)
@for_each()
def insert_slice_to_copy(step: Operation, run: Interpreter, op: Operation) -> object:
    if not isinstance(op, tensor.SliceInsertion):
        message = "only InsertSliceOp and ParallelInsertSliceOp ops are supported"
        raise Silenceable(step, message).at(op, "target op")
    return spell_out_copy(op, run.rw)
