"""Gives a loop several copies of a buffer, so that its iterations can overlap."""

from __future__ import annotations

from pyopt.dialects import affine, arith, memref
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import INDEX, Dominance, MemRefType, Operation
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Rewriter
from pyopt.transforms.memref.replacing import replace_buffer, takes_any_layout
from pyopt.transforms.refusals import Refusal


def multibuffer(
    alloc: memref.Alloc, factor: int, rw: Rewriter, is_overwritten: bool = False
) -> memref.Alloc | Refusal:
    """With `is_overwritten`, the caller vouches that no iteration reads what another wrote."""
    buffer, type = alloc.result, alloc.result.memref_type
    loop = _loop_of(alloc, is_overwritten)
    if loop is None:
        return Refusal("no loop has all of its users, and starts by copying into it")
    if len(loop.bounds or ()) != 1 or loop.induction_variables[0].type is not INDEX:
        return Refusal("the loop does not have one index with plain bounds")
    if alloc.operands or loop.encloses(alloc):
        return Refusal("it has a dynamic size, or is allocated in the loop")
    if not all(map(takes_any_layout, buffer.uses)):
        return Refusal("a user needs its layout")
    rw.before(alloc)
    wide_type = MemRefType([factor, *type.shape], type.element_type, memory_space=type.memory_space)
    wide = rw.insert_like(alloc, [], [wide_type])

    (index,), ((lower, _, step),) = loop.induction_variables, loop.bounds or ()
    rw.at_start(index.block)
    operands = [index, arith.value_of(rw, lower), arith.value_of(rw, step)]
    iteration = (AffineDim(0) - AffineDim(1)) // AffineDim(2)
    offsets: list[Mixed] = [
        affine.composed_apply(rw, iteration % factor, operands),
        *[0] * type.rank,
    ]
    strides = [1] * len(offsets)
    view = memref.subview(wide.result, offsets, [1, *type.shape], strides, shape=type.shape)
    for use in buffer.uses:
        if isinstance(use.op, memref.Dealloc):
            use.set(wide.result)
    replace_buffer(buffer, rw.emit(view), rw)
    rw.erase(alloc)
    return wide


def _loop_of(alloc: memref.Alloc, is_overwritten: bool) -> Loop | None:
    users = [user for user in alloc.users if not isinstance(user, memref.Dealloc)]
    dominance = Dominance()

    def starts_afresh(op: Operation) -> bool:
        if not isinstance(op, memref.Copy) or op.target is not alloc.result:
            return False
        return all(user is op or dominance.properly_dominates(op, user) for user in users)

    for user in users:
        loop = user.enclosing(Loop)
        if loop and all(map(loop.encloses, users)) and (is_overwritten or starts_afresh(user)):
            return loop
    return None
