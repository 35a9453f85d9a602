"""Patterns for allocations, their scopes, and copies."""

from __future__ import annotations

from pyopt.dialects.bufferization.ops import MANUAL_DEALLOCATION
from pyopt.dialects.memref import (
    Alloc,
    Alloca,
    AllocaScope,
    Cast,
    Copy,
    Dealloc,
    Realloc,
    Store,
)
from pyopt.interfaces.mixed import merge_mixed, split_mixed
from pyopt.interfaces.slices import fold_constants
from pyopt.ir import ALLOCATION_SCOPE, RECURSIVE_EFFECTS, Operation
from pyopt.ir.effects import own_effects
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(Alloc, Alloca)
def allocate_static_sizes(op: Alloc | Alloca, rw: Rewriter) -> Replacement:
    """alloc(%c4) : memref<?xT>  ->  cast(alloc() : memref<4xT>)"""
    sizes = merge_mixed(op.type.shape, op.dynamic_sizes)
    if not fold_constants(sizes, non_negative=True):
        return None
    shape, dynamic = split_mixed(sizes)
    static = op.memref.memref_type.with_shape(shape)
    new = rw.insert(type(op)(dynamic, op.symbol_operands, op.alignment, type=static))
    if (mark := op.attr(MANUAL_DEALLOCATION)) is not None:  # MLIR drops it, and then frees twice
        new.set_attr(MANUAL_DEALLOCATION, mark)
    return Cast(new.result, type=op.type)


@patterns.on(Alloc, Alloca, Realloc)
def erase_unread_buffer(op: Operation, rw: Rewriter) -> Replacement:
    """A buffer that is only stored to and freed is not needed."""
    buffer = op.result
    use = buffer.first_use
    while use is not None:
        if not (isinstance(use.op, Dealloc) or (isinstance(use.op, Store) and use.index == 1)):
            return None
        use = use.next
    for user in buffer.users:
        rw.erase(user)
    rw.erase(op)
    return op


@patterns.on(Copy)
def erase_idle_copy(op: Copy, rw: Rewriter) -> Replacement:
    """Copying no elements, or a buffer to itself, does nothing."""
    is_empty = 0 in op.source.type.shape or 0 in op.target.type.shape
    return [] if is_empty or op.source is op.target else None


@patterns.on(AllocaScope)
def inline_scope(op: AllocaScope, rw: Rewriter) -> Replacement:
    """A scope is idle if it allocates nothing, or if the enclosing one ends right after it."""
    ends_with_parent = op.block.region.op.has_trait(ALLOCATION_SCOPE) and _ends_region(op)
    if not ends_with_parent and _may_grow_stack(op):
        return None
    return rw.inline_body(op.body.entry, op)


@patterns.on(AllocaScope)
def hoist_stack_buffers(op: AllocaScope, rw: Rewriter) -> Replacement:
    """Moves allocations to the enclosing scope, if nothing runs between the ends of the two."""
    chain: list[Operation] = [op]
    for ancestor in op.ancestors:
        if ancestor.has_trait(ALLOCATION_SCOPE):
            break
        chain.append(ancestor)
    else:
        return None
    if len(chain) == 1 or not all(map(_ends_region, chain)):
        return None
    left = chain[-2].block.region
    movable = [
        nested
        for nested in op.body.walk(post_order=True)
        if _allocates_on_stack(nested) and not any(left.encloses(v.region) for v in nested.operands)
    ]
    rw.before(chain[-1])
    for allocation in movable:
        rw.replace(allocation, rw.clone(allocation))
    return op if movable else None


def _ends_region(op: Operation) -> bool:
    return op.next is not None and op.next.next is None and op.block.region.has_one_block


def _allocates_on_stack(op: Operation) -> bool:
    return any(effect.on_stack for effect in own_effects(op) or ())


def _may_grow_stack(scope: AllocaScope) -> bool:
    pending = scope.body.ops
    for op in pending:
        is_unknown = own_effects(op) is None and not op.has_trait(RECURSIVE_EFFECTS)
        if is_unknown or _allocates_on_stack(op):
            return True
        if not op.has_trait(ALLOCATION_SCOPE):
            pending += [nested for region in op.regions for nested in region.ops]
    return False
