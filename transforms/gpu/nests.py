"""Making a launch of a nest of affine loops."""

from __future__ import annotations

from pyopt.dialects import affine, arith, gpu
from pyopt.dialects.affine.expansion import expand_map
from pyopt.hints import Callable, Sequence
from pyopt.ir import AffineMap, Operation, Value
from pyopt.rewrite import Builder, Rewriter


def nest_to_launch(nest: Sequence[affine.For], block_dims: int, rw: Rewriter) -> gpu.Launch:
    """The first `block_dims` loops go to blocks, and the rest to threads.

    The nest must be perfect and rectangular, and its iterations independent.
    """
    sizes, starts, steps = [], [], []
    for loop in nest:
        starts.append(_bound(rw, arith.MaxSI, loop.lower_bound_map, loop.lower_bound_operands))
        end = _bound(rw, arith.MinSI, loop.upper_bound_map, loop.upper_bound_operands)
        extent = rw.emit(arith.SubI(end, starts[-1]))
        steps.append(arith.index(rw, loop.step))
        sizes.append(extent if loop.step == 1 else rw.emit(arith.CeilDivSI(extent, steps[-1])))
    ones = [arith.index(rw, 1)] * 3 if len(nest) < 6 else []
    launch = rw.insert(gpu.Launch.over(sizes[:block_dims] + ones, sizes[block_dims:] + ones))
    ids = launch.ids[:block_dims] + launch.ids[3:]
    with rw.at_end(launch.body.entry):
        for loop, id, start, step in zip(nest, ids, starts, steps):
            offset = id if loop.step == 1 else rw.emit(arith.MulI(step, id))
            rw.replace_uses(loop.induction_variable, rw.emit(arith.AddI(start, offset)))
        last = rw.insert(gpu.Terminator())
    for op in nest[-1].body.ops_without_terminator:
        rw.move_before(op, last)
    rw.erase(nest[0])
    return launch


def _bound(
    b: Builder, pick: Callable[[Value, Value], Operation], map: AffineMap, values: Sequence[Value]
) -> Value:
    best, *others = expand_map(b, map, values)
    for other in others:
        best = b.emit(pick(best, other))
    return best
