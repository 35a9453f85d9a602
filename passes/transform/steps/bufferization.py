"""Steps that turn tensors into buffers, and prepare for that."""

from __future__ import annotations

from pyopt.dialects import bufferization, linalg, memref, tensor
from pyopt.dialects.transform.extensions import bufferization as ops
from pyopt.interfaces.functions import Function
from pyopt.ir import CompileError, Operation
from pyopt.passes.bufferization.empty_tensors import EliminateEmptyTensors
from pyopt.passes.bufferization.one_shot import OneShotBufferize
from pyopt.passes.bufferization.one_shot.options import FULLY_DYNAMIC, IDENTITY, INFERRED
from pyopt.passes.bufferization.placement import BufferLoopHoisting
from pyopt.passes.transform.interpreter import Interpreter, Silenceable, for_each, steps

_LAYOUTS = {"IdentityLayoutMap": IDENTITY, "FullyDynamicLayoutMap": FULLY_DYNAMIC}


@steps.on(ops.OneShotBufferize)
@for_each()
def one_shot_bufferize(step: ops.OneShotBufferize, run: Interpreter, op: Operation) -> Operation:
    if op.name != "builtin.module":
        if not isinstance(op, Function):
            raise Silenceable(step, "expected module or function target")
        if step.bufferize_function_boundaries:
            raise Silenceable(step, "expected module target")
    bufferize = OneShotBufferize(
        allow_return_allocs_from_loops=step.allow_return_allocs_from_loops,
        allow_unknown_ops=step.allow_unknown_ops,
        bufferize_function_boundaries=step.bufferize_function_boundaries,
        check_parallel_regions=step.check_parallel_regions,
        dump_alias_sets=step.dump_alias_sets,
        function_boundary_type_conversion=_LAYOUTS.get(
            step.function_boundary_type_conversion or "", INFERRED
        ),
        print_conflicts=step.print_conflicts,
        test_analysis_only=step.test_analysis_only,
    )
    given = set(op.find(memref.Copy))
    try:
        bufferize.run(op)
    except CompileError as cause:
        raise cause.followed_by(Silenceable(step, "bufferization failed")) from None
    for copy in op.find(memref.Copy) if step.memcpy_op == "linalg.copy" else ():
        if copy not in given:
            with run.rw.before(copy), run.rw.located(copy.location):
                run.rw.replace(copy, linalg.Copy([copy.source], [copy.target]))
    return op


@steps.on(ops.BufferLoopHoisting)
@for_each()
def hoist_buffers(step: Operation, run: Interpreter, op: Operation) -> None:
    functions: list[Operation] = [*op.find(Function)]
    for function in functions or [op]:
        BufferLoopHoisting().run(function)


@steps.on(ops.EliminateEmptyTensors)
@for_each()
def eliminate_empty_tensors(step: Operation, run: Interpreter, op: Operation) -> None:
    EliminateEmptyTensors().run(op)


@steps.on(ops.EmptyToAllocTensor)
@for_each(tensor.Empty)
def allocate_empty(step: Operation, run: Interpreter, op: tensor.Empty) -> Operation:
    allocation = bufferization.AllocTensor(op.dynamic_sizes, type=op.type)
    run.rw.replace(op, allocation)
    return allocation
