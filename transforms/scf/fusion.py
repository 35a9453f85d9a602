"""Merges parallel loops over the same iterations."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import memref, scf
from pyopt.dialects.affine.analysis import Access, accesses_in, conflicts
from pyopt.dialects.scf.trips import trip_count
from pyopt.hints import Sequence
from pyopt.ir import Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.refusals import Refusal


def fuse_parallel(
    first: scf.Parallel, second: scf.Parallel, rw: Rewriter
) -> scf.Parallel | Refusal:
    """Replaces both loops by one where `second` is. No op between them may have effects."""
    if any(len(loop.find(scf.Parallel)) > 1 for loop in (first, second)):
        return Refusal("a loop contains another parallel one")
    if first.bounds != second.bounds:
        return Refusal("the loops have different bounds")
    users = [second.block.ancestor_of(user) for user in first.users]
    if not all(user is None or second.is_before(user) for user in users):
        return Refusal("a result is needed before the second loop ends")
    if refusal := _dependence(first, second):
        return refusal
    rw.before(second)
    inits = [*first.init_vals, *second.init_vals]
    with rw.located(second.location):
        fused = rw.insert(scf.Parallel(second.lower_bound, second.upper_bound, second.step, inits))
        if not inits:
            rw.erase(fused.body.terminator)
        ends = [first.body.terminator, second.body.terminator]
        for loop in first, second:
            rw.inline_block(loop.body, fused.body, fused.induction_variables)
        rw.at_end(fused.body)
        values, regions = ends[0].operands + ends[1].operands, ends[0].regions + ends[1].regions
        rw.insert(scf.Reduce(values, regions))
    for end in ends:
        rw.erase(end)
    rw.replace(first, fused.results[: len(first.results)])
    rw.replace(second, fused.results[len(inits) - len(second.results) :])
    return fused


def _dependence(first: scf.Parallel, second: scf.Parallel) -> Refusal | None:
    """An access of `second` that may meet one of another iteration of `first`."""
    indices = dict(zip(first.induction_variables, second.induction_variables))
    earlier, later = accesses_in(first), accesses_in(second)
    if any(_loads_from_new_view(access) for access in earlier + later):  # as in MLIR
        return Refusal("a loop loads from a memref that it defines")
    # MLIR looks only at a load and a store, and there takes any two arguments to overlap.
    for one, other in conflicts(earlier, later, Aliases(distinct_arguments=False)):
        is_plain = all(isinstance(each.op, memref.Load | memref.Store) for each in (one, other))
        if is_plain and one.is_write != other.is_write and not _are_alike(one, other, indices):
            return reordering(one, other)
    if all(trip_count(*bound) == 1 for bound in first.bounds):
        return None
    for one, other in conflicts(earlier, later, Aliases(distinct_arguments=True)):
        if not _meet_in_one_iteration(one, other, indices):
            return reordering(one, other)
    return None


def _loads_from_new_view(access: Access) -> bool:
    op = access.op
    return isinstance(op, memref.Load) and op.memref.block is op.block and bool(op.memref.producer)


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
