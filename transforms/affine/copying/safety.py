"""Checks that a program computes the same with a copy as without."""

from __future__ import annotations

import islpy as isl

from pyopt.analysis.aliases import Aliases, is_allocation, is_private
from pyopt.dialects import affine, memref
from pyopt.dialects.affine.analysis import Access, accesses_in, may_touch
from pyopt.dialects.affine.analysis.polyhedra import Model, names, vector
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, AffineMap, Dominance, Operation, Value
from pyopt.transforms.affine.copying.plans import Copy
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.affine.remapping import can_redirect
from pyopt.transforms.refusals import Refusal


def interference(copy: Copy, span: Sequence[Operation], aliases: Aliases) -> Refusal | None:
    """Why the buffer cannot stand in for the memref throughout `span`."""
    if not all(is_ready(value, span) for value in copy.region.parameters):
        return Refusal("the place of the copy depends on a value that is not yet known")
    users = copy.users
    own = [each for op in users for each in accesses_in(op) if _is_element(each.op)]
    store = next((access for access in own if access.is_write), None)
    if not all(can_redirect(op, copy.memref) for op in users):  # so nothing will use the buffer
        return None if store is None else Refusal("the memref is used other than by affine ops")
    if not all(_is_element(op) or isinstance(op, memref.Dealloc | affine.Prefetch) for op in users):
        return Refusal("the memref is accessed by vectors or by DMA")
    elements = {access.op for access in own}
    for other in [each for op in span for each in accesses_in(op)]:
        is_own = other.op in elements
        is_harmless = store is None and (not other.is_write or isinstance(other.op, memref.Dealloc))
        if is_own or is_harmless or not may_touch(other, copy.memref, aliases):
            continue
        if not _are_apart(copy.memref, other.memref, span):
            return reordering(store or own[0], other)
    return None


def is_ready(value: Value, span: Sequence[Operation]) -> bool:
    """Whether `value`, which is used in `span`, is defined before it."""
    return Dominance().is_available(value, span[0])


def _are_apart(one: Value, other: Value | None, span: Sequence[Operation]) -> bool:
    """Whether one was allocated after the other was defined, and both before `span`."""
    if other is None or not (is_ready(one, span) and is_ready(other, span)):
        return False
    pairs = (one, other), (other, one)
    allocations = [(new.producer, old) for new, old in pairs if is_allocation(new)]
    return any(op and is_ready(old, [op]) for op, old in allocations)


def _is_element(op: Operation) -> bool:
    return isinstance(op, affine.Load | affine.Store)


class Coverage:
    """Compares the elements that a copy moves with those that are accessed."""

    def __init__(self, copy: Copy, bounds: Sequence[tuple[AffineMap, AffineMap]]) -> None:
        self.copy = copy
        self.model = model = Model(copy.span[0].block)
        self.accesses = [
            access
            for op in filter(_is_element, copy.users)
            for access in accesses_in(op)
            if model.is_exact(access)
        ]
        shape, values = copy.region.shape, copy.region.parameters
        moved = list(model.statement(copy.span[0]).conditions)
        for dim, (lower, upper) in enumerate(bounds):
            moved += [f"e{dim} >= {start}" for start in model.expressions(lower, values, ())]
            moved += [f"e{dim} < {end}" for end in model.expressions(upper, values, ())]
        element = vector(names("e", len(shape)))
        self.moved = isl.Set(model.text(element, moved))
        ends = [f"n{dim}" if size == DYNAMIC else size for dim, size in enumerate(shape)]
        inside = " and ".join(f"0 <= e{dim} < {end}" for dim, end in enumerate(ends))
        self.inside = isl.Set(f"{vector(names('n', len(shape)))} -> {{ {element} : {inside} }}")
        # For some values of the parameters, the program is out of bounds already.
        faulty = self._touched(self.accesses).subtract(self.inside).params()
        self.moved = self.moved.subtract(self.moved.intersect_params(faulty))

    def stays_inside(self) -> bool:
        return self.moved.is_subset(self.inside)

    def overwrites_all(self) -> bool:
        """Whether no element that is copied back can have held a value that is still needed."""
        buffer, span = self.copy.memref, self.copy.span
        if self.moved.is_subset(self._touched([a for a in self.accesses if a.is_write])):
            return True
        if is_private(buffer) and buffer.block is span[0].block:
            users = filter(None, map(buffer.block.ancestor_of, buffer.users))
            return not any(user.is_before(span[0]) for user in users)
        return False

    def _touched(self, accesses: Sequence[Access]) -> isl.Set:
        touched = isl.Set.empty(self.inside.get_space())
        for access in accesses:
            touched = touched.union(self.model.footprint(access).range())
        return touched
