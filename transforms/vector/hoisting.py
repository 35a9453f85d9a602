"""Makes loops carry vectors in place of reading and writing, or unwrapping, them each time."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.analysis.bounds import Bounds
from pyopt.analysis.graphs import reachable
from pyopt.analysis.speculation import is_always_reached, is_safe_before
from pyopt.dialects import affine, arith, memref, scf, vector
from pyopt.dialects.vector.overlap import is_same_box
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.views import View, viewed_buffer
from pyopt.ir import READ, MemRefType, Operation, Value
from pyopt.ir.effects import is_effect_free, own_effects
from pyopt.rewrite import Builder
from pyopt.transforms.invariants import hoist_invariants
from pyopt.transforms.subsets import are_disjoint, carry, lets_padding_spread


def _hoist_all_invariants(root: Operation) -> None:
    for loop in root.find(Loop, post_order=True):
        hoist_invariants(loop)


def hoist_transfers(root: Operation, must_iterate: bool) -> None:
    """Hoists reads of memrefs, each with the write that puts its vector back, if there is one.

    With `must_iterate`, they only leave loops that are known to run at least once; without, also
    others, if they stay in bounds. Ops of which nothing is known are taken to touch only the
    memrefs that they get, and to keep lanes apart.
    """
    while True:
        _hoist_all_invariants(root)
        if not any(_hoist(read, must_iterate) for read in root.find(vector.TransferRead)):
            return


def _iterates(loop: Loop) -> bool:
    if not loop.bounds:
        return False
    b, ((lower, upper, _),) = Bounds(thorough=False), loop.bounds
    start, end = b.upper(b[lower]), b.lower(b[upper])
    return start is not None and end is not None and start < end


def _hoist(read: vector.TransferRead, must_iterate: bool) -> bool:
    """Returns whether a loop has come to carry the vector."""
    loop = read.parent_op
    if not isinstance(loop, scf.For | affine.For) or not isinstance(read.base.type, MemRefType):
        return False
    if not all(map(loop.is_defined_outside, read.operands)) or (
        must_iterate and not _iterates(loop)
    ):
        return False
    if not (is_always_reached(read, loop) or is_safe_before(read, loop)):
        return False
    write = _write_after(read, loop)
    if write is None:
        if _is_only_read(read.base, loop):
            read.move_before(loop)
        return False
    if not _is_pair(read, write) or not _is_alone(read, write, loop):
        return False
    write.value_to_store = carry(loop, read, write.value_to_store)
    write.move_after(loop)
    return True


def _write_after(read: vector.TransferRead, loop: Loop) -> vector.TransferWrite | None:
    """A write to the same memref that depends on `read`; if possible, to the same place."""

    def dependents(op: Operation) -> list[Operation]:
        return [*op.users, *[inner for region in op.regions for inner in region.ops]]

    later = set(reachable(read.users, dependents))
    writes = [op for op in loop.find(vector.TransferWrite) if op.base is read.base and op in later]
    return max(writes, key=lambda write: is_same_box(read, write), default=None)


def _is_only_read(buffer: Value, loop: Loop) -> bool:
    def views(value: Value) -> list[Value]:
        return [user.results[0] for user in value.users if isinstance(user, View)]

    users = [user for view in reachable([viewed_buffer(buffer)], views) for user in view.users]
    return not _is_reached_otherwise(buffer, loop, ignored=READ) and all(
        isinstance(user, vector.TransferRead | View) or is_effect_free(user)
        for user in users
        if loop.encloses(user)
    )


def _is_reached_otherwise(buffer: Value, loop: Loop, ignored: int = 0) -> bool:
    """Whether the loop is known to use memory of `buffer` under another name."""
    effects = [effect for op in loop.walk() for effect in own_effects(op) or ()]
    others = [e.value for e in effects if e.kind != ignored and e.value not in (None, buffer)]
    aliases = Aliases(distinct_arguments=True)
    return any(aliases.may_alias(buffer, other) for other in others)


def _is_pair(read: vector.TransferRead, write: vector.TransferWrite) -> bool:
    is_same = is_same_box(read, write) and read.mask is write.mask and read.block is write.block
    return is_same and not lets_padding_spread(read, write, trusts_unregistered=True)


def _is_alone(read: vector.TransferRead, write: vector.TransferWrite, loop: Loop) -> bool:
    """Whether nothing else in the loop touches the elements of the pair."""
    base = origin = read.base
    if isinstance(base.producer, memref.AssumeAlignment) and base.producer.view_source.has_one_use:
        origin = base.producer.view_source
    if any(isinstance(op, View) for op in (origin.producer, *base.users)):
        return False
    return not _is_reached_otherwise(base, loop) and all(
        isinstance(user, vector.TransferRead | vector.TransferWrite)
        and user.vector_type is write.vector_type
        and are_disjoint(write, user)
        for user in base.users
        if loop.encloses(user) and user not in (read, write)
    )


def hoist_broadcasts(root: Operation) -> None:
    """Carries just the part that each iteration extracts from a vector and broadcasts back."""
    while True:
        _hoist_all_invariants(root)
        if not any(_carry_part(op) for op in root.find(vector.Extract)):
            return


def _carry_part(extraction: vector.Extract) -> bool:
    loop, argument = extraction.parent_op, extraction.source
    if not isinstance(loop, scf.For) or argument not in loop.carried_arguments:
        return False
    number = loop.carried_arguments.index(argument)
    init, yielded, result = loop.init_uses[number], loop.yielded_uses[number], loop.results[number]
    broadcast = yielded.value.producer
    if not isinstance(broadcast, vector.Broadcast) or broadcast.source.type is not extraction.type:
        return False
    if not (argument.has_one_use and yielded.value.has_one_use):
        return False
    if not all(map(loop.is_defined_outside, extraction.dynamic_position)):
        return False
    whole, uses = init.value, result.uses
    extraction.result.replace_uses(argument)
    extraction.source = whole
    extraction.move_before(loop)
    init.set(extraction.result)
    yielded.set(broadcast.source)
    argument.type = result.type = extraction.type
    broadcast.source = result
    broadcast.move_after(loop)
    final = broadcast.result
    dropped = vector.dims_of(whole.type)[: len(extraction.position)]
    if uses and set(dropped) - {vector.UNIT_DIM} and not _iterates(loop):
        b = Builder(broadcast.next, loop.location)
        test = arith.CmpI("ult" if loop.unsigned_cmp else "slt", loop.lower_bound, loop.upper_bound)
        final = b.emit(arith.Select(b.emit(test), final, whole))
    for use in uses:
        use.set(final)
    return True
