"""Which ops of a block must stay in order."""

from __future__ import annotations

from functools import cmp_to_key

from pyopt.analysis.aliases import is_allocation
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access, Aliases, accesses_in, conflicts
from pyopt.dialects.affine.analysis.polyhedra import Model, within_limit
from pyopt.hints import Iterable, Iterator, Sequence
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import Block, Operation, Value


class Graph:
    """Answers on demand, and remembers until it is told that an op has changed."""

    def __init__(self, block: Block, aliases: Aliases) -> None:
        self.block = block
        self.aliases = aliases
        self.model = Model(block)
        self._accesses: dict[Operation, list[Access]] = {}
        self._links: dict[Operation, dict[Operation, list[tuple[Access, Access]]]] = {}

    def changed(self, op: Operation) -> None:
        self.model = Model(self.block)
        self._accesses.pop(op, None)
        self._links.pop(op, None)
        for known in self._links.values():
            known.pop(op, None)

    def accesses(self, op: Operation) -> list[Access]:
        if op not in self._accesses:
            self._accesses[op] = accesses_in(op)
        return self._accesses[op]

    def loads(self, op: Operation, memref: Value | None = None) -> list[Access]:
        """The affine loads in `op`, of `memref` if that is given."""
        found = [each for each in self.accesses(op) if isinstance(each.op, affine.Read)]
        return [each for each in found if memref in (None, each.memref)]

    def stores(self, op: Operation, memref: Value | None = None) -> list[Access]:
        """The affine stores in `op`, to `memref` if that is given."""
        found = [each for each in self.accesses(op) if isinstance(each.op, affine.Write)]
        return [each for each in found if memref in (None, each.memref)]

    def links(self, first: Operation, second: Operation) -> list[tuple[Access, Access]]:
        """The accesses that keep `second` after `first`: one pair for each two memrefs."""
        known = self._links.setdefault(first, {})
        if second not in known:
            are_nests = isinstance(first, affine.For) and isinstance(second, affine.For)
            found: dict[tuple[Value | None, Value | None], tuple[Access, Access]] = {}
            for pair in self.conflicts(self.accesses(first), self.accesses(second)):
                memrefs = pair[0].memref, pair[1].memref
                if memrefs not in found and (not are_nests or self.may_meet(*pair)):
                    found[memrefs] = pair
            known[second] = list(found.values())
        return known[second]

    def conflicts(
        self, firsts: Sequence[Access], seconds: Sequence[Access]
    ) -> Iterator[tuple[Access, Access]]:
        """The pairs that could depend on each other within one run of the block."""
        for first, second in conflicts(firsts, seconds, self.aliases):
            if not (self._is_newer(first, second) or self._is_newer(second, first)):
                yield first, second

    def _is_newer(self, access: Access, other: Access) -> bool:
        """Whether the block allocates the memref of `access`, and that of `other` is older."""
        if access.memref is None or other.memref is None or access.memref.block is not self.block:
            return False
        return is_allocation(access.memref) and self._is_inherited(other.memref)

    def _is_inherited(self, value: Value) -> bool:
        """Whether `value` is there when the block starts."""
        producer, owner = value.producer, value.block.parent_op
        maker = owner if producer is None else producer
        return maker is None or self.block.ancestor_of(maker) is None

    def may_meet(self, first: Access, second: Access) -> bool:
        """Whether two accesses may touch the same element."""
        return self.model.may_have_points(self.model.overlap(first, second))

    def depends(self, first: Operation, second: Operation) -> bool:
        """Whether `second` must stay after `first`."""
        return any(map(second.encloses, first.users)) or bool(self.links(first, second))

    def has_path(self, first: Operation, last: Operation) -> bool:
        """Whether `last` depends on `first`, directly or through the ops between them."""
        reached = [first]
        for op in [*between(first, last), last]:
            if any(self.depends(each, op) for each in reached):
                reached.append(op)
        return reached[-1] is last

    def meeting_point(self, first: Operation, last: Operation) -> Operation | None:
        """The latest op before which both ops may be put, if there is one."""
        ops = [*between(first, last), last]
        position = next(n for n, op in enumerate(ops) if op is last or self.depends(first, op))
        return None if any(self.depends(op, last) for op in ops[position:-1]) else ops[position]

    def users(self, memref: Value) -> list[Operation]:
        """The ops of the block that use `memref`, in the order of its uses."""
        ops = map(self.block.ancestor_of, memref.users)
        return [op for op in dict.fromkeys(ops) if op is not None]

    def successors(self, op: Operation, memref: Value) -> list[Operation]:
        """The later ops that depend on what `op` does to `memref`."""
        later = [other for other in self.users(memref) if op.is_before(other)]
        return [other for other in later if self._is_linked_by(memref, op, other)]

    def writers_before(self, op: Operation, memref: Value) -> list[Operation]:
        """The earlier ops that store to `memref`, and on which `op` therefore depends."""
        earlier = [other for other in self.users(memref) if other.is_before(op)]
        writers = [other for other in earlier if self.stores(other, memref)]
        return [other for other in writers if self._is_linked_by(memref, other, op)]

    def _is_linked_by(self, memref: Value, first: Operation, second: Operation) -> bool:
        return any(access.memref is memref for access, _ in self.links(first, second))

    def escapes(self, memref: Value) -> bool:
        """Whether anything but the affine accesses in this run of the block may read `memref`."""
        if not is_allocation(memref) or viewed_buffer(memref) is not memref:
            return True
        blocks, siblings = {self.block: self}, set(self.block.region.blocks)
        for user in memref.users:
            holder = next((op for op in [user, *user.ancestors] if op.parent in siblings), None)
            if not isinstance(user, affine.Access) or holder is None:
                return True
            if isinstance(user, affine.Write) and user.value is memref:
                return True
            if holder.block not in blocks:
                blocks[holder.block] = Graph(holder.block, self.aliases)
        others = [graph for block, graph in blocks.items() if block is not memref.block]
        return not within_limit(
            lambda: all(graph._is_written_before_read(memref) for graph in others), otherwise=False
        )

    def _is_written_before_read(self, memref: Value) -> bool:
        """Whether no run of the block sees what an earlier run left in `memref`."""
        written: list[Access] = []
        for op in in_order(self.users(memref)):
            for load in self.loads(op, memref):
                unwritten = self.model.footprint(load).range()
                for store in written:
                    unwritten = unwritten.subtract(self.model.footprint(store).range())
                if not unwritten.is_empty():
                    return False
            written += filter(self.model.is_exact, self.stores(op, memref))
        return True


def memrefs_of(accesses: Iterable[Access]) -> list[Value]:
    return list(dict.fromkeys(each.memref for each in accesses if each.memref is not None))


def between(first: Operation, last: Operation) -> Iterator[Operation]:
    op = first.next
    while op is not None and op is not last:
        yield op
        op = op.next


def in_order(ops: Iterable[Operation]) -> list[Operation]:
    """Sorts ops of one block."""
    return sorted(ops, key=cmp_to_key(_compare))


def _compare(first: Operation, second: Operation) -> int:
    return -1 if first.is_before(second) else 1
