"""Replaces loads by values that are at hand, and erases the stores that nothing then reads."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import cache
from heapq import merge
from itertools import takewhile

from pyopt.analysis.aliases import is_allocation, is_buffer
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access, Aliases, accesses_in, dependence
from pyopt.dialects.affine.operands import composed
from pyopt.hints import Iterator, Sequence, TypeAlias
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import INDEX, AffineExpr, AffineMap, Block, Operation, Type, Value
from pyopt.ir.affine import AffineConstant, AffineSymbol
from pyopt.ir.affine.expr import split_constant
from pyopt.ir.dominance import Dominance
from pyopt.ir.effects import FREE, own_effects
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.refusals import explain

Place: TypeAlias = "tuple[Value, Type, tuple[AffineMap, tuple[Value, ...]], tuple[int, ...]]"
"""A memref, the type that is accessed, and the varying and the constant terms of the subscripts.

The terms are in a form that is the same if their values are.
"""


def replace_scalars(root: Operation, aliases: Aliases) -> None:
    replacer = _Replacer(root, aliases)
    forwarded = replacer.replace_loads(affine.Write)
    replacer.erase_overwritten_stores()
    for memref in dict.fromkeys(forwarded):
        _erase_if_never_read(memref)
    replacer.replace_loads(affine.Read)


class _Directory:
    """The ops of one block by what they access, so that a search need not visit the others.

    A series is the places that differ only in their constant terms.
    """

    def __init__(self) -> None:
        self._numbers: dict[Operation, int] = {}
        self._ops: list[Operation] = []
        self._by_place: dict[Place, list[int]] = {}
        self._by_series: dict[Value | None, dict[object, list[int]]] = {None: {}}  # by allocation

    def add(self, op: Operation, allocation: Value | None, place: Place | None) -> None:
        number = self._numbers[op] = len(self._ops)
        self._ops.append(op)
        series = self._by_series.setdefault(allocation, {})
        series.setdefault(place and place[:3], []).append(number)
        if place is not None:
            self._by_place.setdefault(place, []).append(number)

    def between(
        self, first: Operation, last: Operation, allocation: Value | None, place: Place | None
    ) -> Iterator[Operation]:
        """The ops that may touch `place` in `allocation`, the latest first."""
        start, end = self._numbers[first], self._numbers[last]
        runs: list[Iterator[int]] = []
        for each in self._by_series if allocation is None else (allocation, None):
            for series, numbers in self._by_series[each].items():
                if place is not None and series == place[:3]:
                    numbers = self._by_place[place]
                within = range(bisect_right(numbers, start), bisect_left(numbers, end))
                runs.append(map(numbers.__getitem__, reversed(within)))
        return (self._ops[number] for number in merge(*runs, reverse=True))


class _Replacer:
    def __init__(self, function: Operation, aliases: Aliases) -> None:
        self.function = function
        self.aliases = aliases
        self._dominance = Dominance()
        self._numbers: dict[Value, int] = {}
        self._accesses_in = cache(accesses_in)
        self._places: dict[Operation, Place] = {}
        self._directories: dict[Block, _Directory] = {}

    def replace_loads(self, kind: type[affine.Access]) -> list[Value]:
        """Reuses what an earlier access of `kind` stored or loaded. Returns the memrefs."""
        earlier: dict[Place, list[affine.Access]] = {}
        memrefs: list[Value] = []
        for op in self.function.find(affine.Access):
            candidates = earlier.setdefault(self._place(op), [])
            if isinstance(op, affine.Read) and (source := self._source(op, candidates)):
                memrefs.append(op.memref)
                if _is_part_of_an_address(op.result):
                    self._forget_addresses()
                op.replace_uses([_data(source)])
                op.erase()
            elif isinstance(op, kind):
                candidates.append(op)
        return memrefs

    def _forget_addresses(self) -> None:
        self._accesses_in.cache_clear()
        self._places.clear()
        self._directories.clear()

    def erase_overwritten_stores(self) -> None:
        latest: dict[tuple[Block, Place], affine.Write] = {}
        for store in self.function.find(affine.Write):
            key = store.block, self._place(store)
            if key in latest and self._intruder(latest[key], store, is_write=False) is None:
                latest[key].erase()
            latest[key] = store

    def _source(
        self, load: affine.Read, candidates: Sequence[affine.Access]
    ) -> affine.Access | None:
        """The last of `candidates` that is sure to run before `load`, if it still holds then."""
        dominates = self._dominance.properly_dominates
        source = next((op for op in reversed(candidates) if dominates(op, load, False)), None)
        if source is None or (isinstance(source, affine.Write) and not _reaches(source, load)):
            return None
        if (write := self._intruder(source, load, is_write=True)) is None:
            return source
        explain(load, "not replaced", reordering(write, *accesses_in(load)))
        return None

    def _intruder(self, first: affine.Access, last: affine.Access, is_write: bool) -> Access | None:
        """A write, or else a read, that may touch what `last` does after `first` has run."""
        (target,) = accesses_in(last)
        for op in self._suspects(first, last):
            for access in self._accesses_in(op):
                if access.op.is_erased:
                    continue
                is_opaque = access.memref is None and own_effects(access.op) is None
                if (access.is_write == is_write or is_opaque) and self._meets(
                    access, target, first
                ):
                    return access
        return None

    def _suspects(self, first: affine.Access, last: affine.Access) -> Iterator[Operation]:
        """The ops between two accesses, the latest first, less some that cannot touch `last`'s."""
        block, end = first.block, first.block.ancestor_of(last)
        if end is None:
            yield from _ops_between(first, last)
            return
        if block not in self._directories:
            directory = self._directories[block] = _Directory()
            for op in block.ops:
                for access in self._accesses_in(op):
                    directory.add(op, *self._address(access, block))
        if end is not last:
            yield end
        (target,) = self._accesses_in(last)
        yield from self._directories[block].between(first, end, *self._address(target, block))

    def _address(self, access: Access, block: Block) -> tuple[Value | None, Place | None]:
        """Its allocation, and its place if only the same offsets can meet that within `block`."""
        op, allocation = access.op, self.aliases.allocation_of(access.memref)
        if isinstance(op, (affine.Load, affine.Store)) and op.parent is block:
            return allocation, self._place(op)
        return allocation, None

    def _meets(self, access: Access, target: Access, start: Operation) -> bool:
        """Whether `access` may touch an element of `target` before it, in one run from `start`."""
        assert isinstance(target.op, affine.Access)
        if access.memref is not target.memref:
            return self._may_overlap(access.memref, target.op.memref)
        if not isinstance(access.op, affine.Access):
            return True
        if access.op.block is target.op.block is start.block:
            _, type, varying, offsets = self._place(target.op)
            own = self._place(access.op)
            if own[1:3] == (type, varying) and not target.extents:
                return own[3] == offsets
        if not all(start.block.ancestor_of(op) for op in (access.op, target.op)):
            return True
        from pyopt.dialects.affine.analysis.polyhedra import Model

        is_first = _is_written_before(access.op, target.op)
        return dependence(Model(start.block), access, target, is_first) is not None

    def _may_overlap(self, other: Value | None, memref: Value) -> bool:
        """As in MLIR, this pass does not take a function's arguments to be distinct."""
        if other is None or not any(is_allocation(viewed_buffer(v)) for v in (other, memref)):
            return True
        return self.aliases.may_alias(other, memref)

    def _place(self, op: affine.Access) -> Place:
        if op not in self._places:
            map, values = composed(op.map, op.map_operands)
            numbers = self._numbers
            inputs = sorted(set(values), key=lambda value: numbers.setdefault(value, len(numbers)))
            new = [AffineSymbol(inputs.index(value)) for value in values]
            dims, symbols = new[: map.num_dims], new[map.num_dims :]
            map = map.replace_dims_and_symbols(dims, symbols, 0, len(inputs)).simplified()
            used = tuple(inputs[position] for position in map.used_symbols)
            terms = [_terms(expr) for expr in map.compress_unused_symbols().results]
            varying = AffineMap(0, len(used), [expr for expr, _ in terms]), used
            self._places[op] = op.memref, _data(op).type, varying, tuple(n for _, n in terms)
        return self._places[op]


def _data(op: affine.Access) -> Value:
    return op.value if isinstance(op, affine.Write) else op.result


def _is_part_of_an_address(value: Value) -> bool:
    is_subscript = value.type is INDEX and any(op.dialect_name == "affine" for op in value.users)
    return is_subscript or is_buffer(value)


def _terms(expr: AffineExpr) -> tuple[AffineExpr, int]:
    if isinstance(expr, AffineConstant):
        return AffineConstant(0), expr.value
    return split_constant(expr, "+", 0)


def _reaches(store: Operation, load: Operation) -> bool:
    """Whether `load` can run, and only affine ops lead to it: MLIR forwards no further."""
    controls = list(takewhile(lambda outer: not outer.encloses(store), load.ancestors))
    if not all(isinstance(outer, (affine.For, affine.If, affine.Parallel)) for outer in controls):
        return False
    around = [outer for outer in load.ancestors if isinstance(outer, (affine.For, affine.If))]
    if all(isinstance(outer, affine.For) and outer.trip_counts[0] for outer in around):
        return True
    from pyopt.dialects.affine.analysis.polyhedra import Model

    model = Model(load.block)
    return model.may_have_points(model.domain(load))


def _is_written_before(first: Operation, second: Operation) -> bool:
    for outer in [first, *first.ancestors]:
        if (other := outer.block.ancestor_of(second)) is not None:
            return outer is other or outer.is_before(other)
    return True


def _ops_between(first: Operation, last: Operation) -> Iterator[Operation]:
    """The ops that may run after `first`, which dominates `last`, and before `last`."""
    end = next(op for op in [last, *last.ancestors] if op.parent_region is first.parent_region)
    if end is not last:
        yield end
    stretches = [(end.block, end.previous)]
    seen: set[Block] = set()
    for block, op in stretches:
        while op is not None and op is not first:
            yield op
            op = op.previous
        if op is None:
            stretches += [(each, each.last) for each in block.predecessors if each not in seen]
            seen.update(block.predecessors)


def _erase_if_never_read(memref: Value) -> None:
    allocation, users = memref.producer, memref.users
    if allocation is None or not is_allocation(memref) or len(own_effects(allocation) or ()) > 1:
        return
    if all(_only_changes(user, memref) for user in users):
        for op in [*users, allocation]:
            op.erase()


def _only_changes(op: Operation, memref: Value) -> bool:
    if isinstance(op, affine.Write):
        return op.value is not memref
    return [effect.kind for effect in own_effects(op) or ()] == [FREE] and not op.results
