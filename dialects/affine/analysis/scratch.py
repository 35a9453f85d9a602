"""Buffers that carry nothing from one run of a loop's body to another."""

from __future__ import annotations

from pyopt.analysis.aliases import aliases_of, effect_on, is_private
from pyopt.dialects.affine.analysis.accesses import Access, accesses_in
from pyopt.dialects.affine.analysis.dependences import dependence
from pyopt.ir import READ, Block, Operation, Value


def accesses_without_scratch(root: Operation, body: Block) -> list[Access]:
    """The accesses in `root` that limit the order of whole runs of `body`, a block in it.

    Each run might as well have its own copy of a buffer that it writes before it reads.
    """
    accesses = accesses_in(root)
    by_memref: dict[Value, list[Access]] = {}
    for access in accesses:
        if access.memref is not None:
            by_memref.setdefault(access.memref, []).append(access)
    scratch = {memref for memref, own in by_memref.items() if _is_scratch(memref, own, body)}
    return [access for access in accesses if access.memref not in scratch]


def _is_scratch(buffer: Value, accesses: list[Access], body: Block) -> bool:
    if not is_private(buffer) or len(aliases_of(buffer)) > 1:
        return False
    readers = [user for user in buffer.users if effect_on(user, READ, buffer)]
    if not all(map(body.ancestor_of, [*readers, *(access.op for access in accesses)])):
        return False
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
