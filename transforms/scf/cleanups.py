"""Patterns that simplify ops by what the loops around them guarantee."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, memref, scf, tensor
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import Operation, Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.affine.extrema import decided

loop_cleanups = PatternSet()


@loop_cleanups.on(affine.Extremum)
def decide_by_loop_ranges(op: affine.Extremum, rw: Rewriter) -> Replacement:
    """min(4, 8 - i)  ->  4, in a loop from 0 to 8 in steps of 4"""
    b = Bounds(stop=lambda quantity: True)
    indices: list[Value] = []
    ends: list[Value] = []
    for index in dict.fromkeys(op.operands):
        loop = None if index.producer else index.block.parent_op
        if not isinstance(loop, scf.For | scf.ParallelLoop):
            continue
        if index not in loop.induction_variables:
            continue
        lower, upper, step = (loop.bounds or ())[index.index]
        stride = constant_int(step) or 0
        if stride <= 0 or (isinstance(loop, scf.For) and loop.unsigned_cmp):
            return None
        last = b[lower] + (b[upper] - b[lower] - 1) // stride * stride
        b.assume(b[index] - b[lower], last - b[index])
        indices.append(index)
        ends += [end for end in (lower, upper) if isinstance(end, Value)]
    return decided(op, b, indices, ends)


@loop_cleanups.on(tensor.Dim, memref.Dim)
def measure_initial_value(op: Operation, rw: Rewriter) -> Replacement:
    """dim(what a loop carries)  ->  dim(what it starts with), if no iteration changes the shape"""
    use = op.uses[0]
    value = use.value
    loop = value.producer or value.block.parent_op
    position = value.index - (value.producer is None)
    if not isinstance(loop, scf.For) or not _keeps_shape(loop, position):
        return None
    use.set(loop.init_args[position])
    return op


def _keeps_shape(loop: scf.For, position: int) -> bool:
    value = loop.yielded_uses[position].value
    while value is not loop.carried_arguments[position]:
        op = value.producer
        if isinstance(op, tensor.InsertSlice):
            value = op.dest
        elif isinstance(op, scf.For) and _keeps_shape(op, value.index):
            value = op.init_args[value.index]
        else:
            return False
    return True
