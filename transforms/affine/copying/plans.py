"""Chooses what to copy for a run of ops, and where the copies go."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, IntegerAttr, Operation, Value
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.regions import Region, region_of
from pyopt.transforms.affine.remapping import can_redirect, offsets_from, redirect
from pyopt.transforms.refusals import Refusal


class Copy:
    """The `region` of `memref` that a run of `ops` accesses."""

    def __init__(self, memref: Value, region: Region, ops: list[Operation]) -> None:
        self.memref = memref
        self.region = region
        self.ops = ops
        self.span: Sequence[Operation] = ops
        """The ops that the transfers go around: those of the run, or a loop around them."""

    @property
    def users(self) -> list[Operation]:
        """The ops in the run that use the memref."""
        return [each for op in self.ops for each in op.walk() if self.memref in each.operands]

    def highest_span(self) -> Sequence[Operation]:
        """The outermost loop around the run for which the region stays the same, if any."""
        span: Sequence[Operation] = self.ops
        inputs = [self.memref, *self.region.parameters]
        while isinstance(loop := span[0].parent_op, affine.For):
            if not all(map(loop.is_defined_outside, inputs)):
                break
            span = [loop]
        return span

    def redirect(self, buffer: Value, starts: Sequence[AffineExpr]) -> None:
        """Makes the run use `buffer`, which has the elements from `starts` on, if it all can."""
        users = self.users
        if not all(can_redirect(user, self.memref) for user in users):
            return
        before = self.ops[0].previous
        for user in users:
            redirect(user, self.memref, buffer, offsets_from(starts, self.region.parameters))
        while (left := self.ops[0].previous) is not None and left is not before:
            self.ops.insert(0, left)  # the run, which all copies share, starts with these now


def plan_transfers(
    ops: list[Operation], slow_space: int
) -> list[tuple[Copy, affine.Access]] | Refusal:
    """Each copy with the first load of its memref, and then each with the first store."""
    outer = [loop.induction_variable for loop in nests.enclosing_loops(ops[0])]
    copies: dict[Value, Copy] = {}
    firsts: dict[tuple[bool, Value], affine.Access] = {}
    for access in [each for op in ops for each in op.find(affine.Access)]:
        memref = access.memref
        if not isinstance(access, affine.Load | affine.Store) or not _is_in(memref, slow_space):
            continue
        if not memref.block.region.encloses(ops[0].parent_region):
            continue
        region = region_of(access, outer)
        if region is not None and memref in copies:
            region = copies[memref].region.united(region) or Region.whole(region.shape, list(outer))
        if region is None:
            return Refusal(f"no box is known to hold what is accessed of '{memref.type}'")
        copies.setdefault(memref, Copy(memref, region, ops)).region = region
        firsts.setdefault((isinstance(access, affine.Store), memref), access)
    accesses = sorted(firsts.values(), key=lambda access: isinstance(access, affine.Store))
    return [(copies[access.memref], access) for access in accesses]


def _is_in(memref: Value, space: int) -> bool:
    """As in MLIR, a memref whose space is not a number is in every one."""
    own = memref.memref_type.memory_space
    return not isinstance(own, IntegerAttr) or own.value == space
