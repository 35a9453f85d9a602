"""Works out the sizes of results from the operands of their ops."""

from __future__ import annotations

from pyopt.dialects import arith, memref, scf, tensor
from pyopt.interfaces.mixed import constant_int
from pyopt.interfaces.shapes import reified_shape
from pyopt.ir import DYNAMIC, Operation
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.refusals import Refusal

size_resolutions = PatternSet()


@size_resolutions.on(tensor.Dim, memref.Dim)
def measure_operands(op: Operation, rw: Rewriter) -> Replacement:
    """dim(op(x))  ->  an expression of the sizes of x"""
    source, position = op.uses[0].value, constant_int(op.uses[1].value)
    if position is None or not 0 <= position < source.type.rank:
        return None
    sizes = reified_shape(rw, source)
    return None if sizes is None else arith.value_of(rw, sizes[position])


@size_resolutions.on(tensor.Dim)
def measure_shared_output(op: tensor.Dim, rw: Rewriter) -> Replacement:
    """Inside a forall, a shared tensor has the sizes of the one that it starts as."""
    loop = op.source.block.parent_op
    if op.source.producer is not None or not isinstance(loop, scf.Forall):
        return None
    op.source = loop.outputs[op.source.index - loop.rank]
    return op


def refine_result_type(op: tensor.Pad | tensor.Concat, rw: Rewriter) -> Operation | Refusal:
    """Replaces `op` by one whose type has the sizes that turn out constant, and a cast."""
    rw.before(op)
    (sizes,) = op.reify_shapes(rw)
    numbers = [DYNAMIC if (number := constant_int(size)) is None else number for size in sizes]
    type = op.result.tensor_type.with_shape([max(pair) for pair in zip(op.type.shape, numbers)])
    if type is op.type or any(DYNAMIC < size < 0 for size in type.shape):
        return Refusal("no more of its sizes are constant")
    refined = rw.insert_like(op, op.operands, [type])
    rw.replace(op, tensor.Cast(refined.result, type=op.type))
    return refined
