"""Merges parallel loops over the same iterations."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import memref, scf
from pyopt.dialects.affine.analysis import Access, accesses_in, conflicts
from pyopt.hints import Sequence
from pyopt.ir import Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.refusals import Refusal


class Fusion:
    """A parallel `loop` that takes in later ones, and what it has come to access."""

    def __init__(self, loop: scf.Parallel) -> None:
        self.loop = loop
        self._refusal = _why_not_fused(loop)
        self._accesses: dict[object, Access] = {}
        self._cautious = Aliases(distinct_arguments=False)
        self._trusting = Aliases(distinct_arguments=True)
        self._remember(accesses_in(loop))

    def absorb(self, other: scf.Parallel, rw: Rewriter) -> Refusal | None:
        """Moves the loop to where `other` is, and merges that. No op between may have effects."""
        loop, accesses = self.loop, accesses_in(other)
        if loop.bounds != other.bounds:
            return Refusal("the loops have different bounds")
        users = [other.block.ancestor_of(user) for user in loop.users]
        if not all(user is None or other.is_before(user) for user in users):
            return Refusal("a result is needed before the second loop ends")
        if refusal := self._refusal or _why_not_fused(other) or self._dependence(other, accesses):
            return refusal
        rw.move_before(loop, other)
        loop.location, loop.init_vals = other.location, [*loop.init_vals, *other.init_vals]
        for name in list(loop.discardable_attrs):
            loop.set_attr(name, None)
        one, another = loop.body.terminator, other.body.terminator
        rw.inline_block(other.body, loop.body, loop.induction_variables)
        rw.at_end(loop.body)
        rw.insert(scf.Reduce(one.operands + another.operands, one.regions + another.regions))
        rw.erase(one)
        rw.erase(another)
        rw.replace(other, loop.append_results(other.types))
        self._remember(accesses)
        return None

    def _remember(self, accesses: Sequence[Access]) -> None:
        """One of each group that nothing here tells apart, so that a long chain stays cheap."""
        for access in accesses:
            op, (map, values) = access.op, access.subscripts or (None, [])
            key = op.name, op.block, access.memref, access.is_write, map, *values, *access.extents
            self._accesses.setdefault(key, access)

    def _dependence(self, other: scf.Parallel, later: Sequence[Access]) -> Refusal | None:
        """An access of `other` that may meet one of another iteration of the loop."""
        indices = dict(zip(self.loop.induction_variables, other.induction_variables))
        earlier = list(self._accesses.values())
        # MLIR looks only at a load and a store, and there takes any two arguments to overlap.
        for pair in conflicts(earlier, later, self._cautious):
            kinds = {type(access.op) for access in pair}
            if kinds == {memref.Load, memref.Store} and not _are_alike(*pair, indices):
                return reordering(*pair)
        if all(count == 1 for count in other.trip_counts):
            return None
        for pair in conflicts(earlier, later, self._trusting):
            if not _meet_in_one_iteration(*pair, indices):
                return reordering(*pair)
        return None


def _why_not_fused(loop: scf.Parallel) -> Refusal | None:
    if len(loop.find(scf.Parallel)) > 1:
        return Refusal("a loop contains another parallel one")
    for load in loop.find(memref.Load):
        if load.memref.producer is not None and load.memref.block is load.block:  # as in MLIR
            return Refusal("a loop loads from a memref that it defines")
    return None


def _are_alike(one: Access, other: Access, indices: dict[Value, Value]) -> bool:
    """Whether two accesses start at the same element in like iterations."""
    if one.memref is not other.memref or not (one.subscripts and other.subscripts):
        return False
    (map, own), (other_map, others) = one.subscripts, other.subscripts
    return map is other_map and _are_same(own, others, indices)


def _meet_in_one_iteration(one: Access, other: Access, indices: dict[Value, Value]) -> bool:
    if one.memref is not other.memref:
        return False
    ours, theirs = _slices(one), _slices(other)
    if all(ours.get(index, set()) & theirs.get(like, set()) for index, like in indices.items()):
        return True
    # Iterations that all store do so to different elements, or they would race.
    bodies = [index.block for pair in indices.items() for index in pair]
    is_certain = any(a.is_write and not a.is_partial and a.op.block in bodies for a in (one, other))
    return is_certain and one.extents == other.extents and _are_alike(one, other, indices)


def _slices(access: Access) -> dict[Value, set[int]]:
    """For each value, the dimensions along which `access` touches just the element at it."""
    found: dict[Value, set[int]] = {}
    if access.subscripts is not None and access.subscripts[0].is_identity:
        values = access.subscripts[1]
        extents = [*[1] * len(values), *access.extents][len(access.extents) :]
        for dim, (value, extent) in enumerate(zip(values, extents)):
            if extent == 1:
                found.setdefault(value, set()).add(dim)
    return found


def _are_same(
    firsts: Sequence[Value], seconds: Sequence[Value], indices: dict[Value, Value], depth: int = 1
) -> bool:
    """Whether the values are equal in like iterations, as far as `depth` ops back shows."""
    for one, other in zip(firsts, seconds):
        if indices.get(one, one) is other:
            continue
        a, b = one.producer, other.producer
        if not (depth and a and b and a.definition is b.definition and one.index == other.index):
            return False
        if a.regions or not is_effect_free(a) or a.attrs != b.attrs or len(a.uses) != len(b.uses):
            return False
        if not _are_same(a.operands, b.operands, indices, depth - 1):
            return False
    return True
