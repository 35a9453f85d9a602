"""Forwards vectors from transfers that write a buffer to those that read them back."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import memref, vector
from pyopt.dialects.vector.overlap import are_disjoint, overwrites, reads_back
from pyopt.hints import Callable
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import FREE, READ, WRITE, MemRefType, Operation, Value
from pyopt.ir.effects import own_effects
from pyopt.rewrite import Rewriter
from pyopt.transforms.tensor.padding import is_corner

_MOST_SKIPPED = 1000  # keeps the time linear


def forward_transfers(root: Operation, aliases: Aliases, rw: Rewriter) -> None:
    """Also deletes each write that another overwrites before anything reads it."""
    for read in root.find(vector.TransferRead):
        if not read.may_overhang and (write := _partner(read, aliases, reads_back)):
            rw.replace(read, write.value_to_store)
    for earlier in root.find(vector.TransferWrite):
        if _partner(earlier, aliases, overwrites):
            rw.erase(earlier)


def _partner(
    op: vector.Transfer, aliases: Aliases, fits: Callable[..., bool]
) -> vector.TransferWrite | None:
    """The write that `fits` and always comes before a read, or after a write, undisturbed."""
    if not isinstance(op.base.type, MemRefType) or op.masking_op:
        return None
    is_read, whole = isinstance(op, vector.TransferRead), _whole(op.base)

    def shares_base(write: vector.TransferWrite) -> bool:
        return write.base is op.base or (not write.may_overhang and _whole(write.base) is whole)

    def disturbs(other: Operation) -> bool:
        if isinstance(other, vector.Transfer) and other.base is op.base and are_disjoint(other, op):
            return False
        effects, kinds = own_effects(other), (WRITE if is_read else READ) | FREE
        if effects is None:
            return aliases.may_alias(op.base, None)
        return any(e.kind & kinds and aliases.may_alias(op.base, e.value) for e in effects)

    place: Operation = op
    for _ in range(_MOST_SKIPPED):
        neighbour, parent = place.previous if is_read else place.next, place.parent_op
        if neighbour is None:
            if not isinstance(parent, RegionBranch) or not place.block.region.has_one_block:
                return None
            if isinstance(parent, Loop) and any(map(disturbs, parent.walk())):
                return None
            place = parent
            continue
        place = neighbour
        if isinstance(place, vector.TransferWrite) and shares_base(place) and fits(place, op):
            return place
        if any(map(disturbs, place.walk())):
            return None
    return None


def _whole(buffer: Value) -> Value:
    """The buffer that `buffer` is a view of, with each element at the same indices."""
    while isinstance(view := buffer.producer, memref.Cast | memref.SubView):
        if isinstance(view, memref.SubView) and not is_corner(view):
            break
        buffer = view.view_source
    return buffer
