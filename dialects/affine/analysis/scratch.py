"""Accesses that carry nothing from one run of a loop's body to another."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases, aliases_of, effect_on, is_private
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis.accesses import Access, accesses_in
from pyopt.dialects.affine.analysis.dependences import dependence, may_touch
from pyopt.hints import Sequence
from pyopt.ir import READ, Block, Operation, Value
from pyopt.ir.effects import is_dead


def accesses_without_scratch(root: Operation, body: Block, aliases: Aliases) -> list[Access]:
    """The accesses in `root` that limit the order of whole runs of `body`, a block in it.

    That order must keep a run after those whose indices are all no greater, as tiling and
    interchange do. Each run might then as well have its own copy of a buffer that it writes before
    it reads, if what the runs leave there is the same or is never read.
    """
    accesses = [each for each in accesses_in(root) if not _is_idle(each.op)]
    by_memref: dict[Value | None, list[Access]] = {}
    for access in accesses:
        by_memref.setdefault(access.memref, []).append(access)

    def is_scratch(buffer: Value, own: Sequence[Access]) -> bool:
        if not any(each.is_write for each in own):
            return False
        others = (each for each in accesses if each.memref is not buffer)
        return (
            all(body.ancestor_of(each.op) for each in own)
            and _is_written_before_read(own, body)
            and not any(may_touch(each, buffer, aliases) for each in others)
            and (_is_unread_outside(buffer, body) or _ends_the_same(buffer, own, root, body))
        )

    scratch = {memref for memref, own in by_memref.items() if memref and is_scratch(memref, own)}
    return [access for access in accesses if access.memref not in scratch]


def _is_idle(op: Operation) -> bool:
    return isinstance(op, affine.Prefetch) or is_dead(op)


def _is_unread_outside(buffer: Value, body: Block) -> bool:
    if not is_private(buffer) or len(aliases_of(buffer)) > 1:
        return False
    return all(body.ancestor_of(user) for user in buffer.users if effect_on(user, READ, buffer))


def _is_written_before_read(accesses: Sequence[Access], body: Block) -> bool:
    from pyopt.dialects.affine.analysis.polyhedra import Model, within_limit

    model = Model(body)
    writes = [
        (n, each) for n, each in enumerate(accesses) if each.is_write and model.is_exact(each)
    ]

    def is_fed(position: int, read: Access) -> bool:
        if read.extents or not model.is_exact(read):
            return False
        unfed = model.domain(read.op)
        for number, write in writes:
            if flow := dependence(model, write, read, number < position):
                unfed = unfed.subtract(flow.relation.range())
        return not model.may_have_points(unfed)

    reads = [(n, each) for n, each in enumerate(accesses) if not each.is_write]
    return within_limit(lambda: all(is_fed(*read) for read in reads), otherwise=False)


def _ends_the_same(buffer: Value, accesses: Sequence[Access], root: Operation, body: Block) -> bool:
    """Whether the last run of `body` to write each element has the greatest of every index."""
    from pyopt.dialects.affine.analysis.polyhedra import Model, within_limit
    from pyopt.dialects.affine.analysis.timeline import united

    model, end = Model(root.block), body.terminator
    writes = [each for each in accesses if each.is_write]
    if root.encloses(buffer.block.parent_op) or not all(map(model.is_exact, writes)):
        return False
    depth = len(model.statement(end).indices)
    is_smaller = model.pairs(end, end, " or ".join(f"i{k} < j{k}" for k in range(depth)))

    def holds() -> bool:
        written = united(model.footprint_per_run(each, depth) for each in writes)
        last_to_others = written.reverse().lexmax().reverse().apply_range(written.reverse())
        return last_to_others.is_disjoint(is_smaller)

    return within_limit(holds, otherwise=False)
