"""Gives a fused nest a small buffer for what each of its iterations writes and then reads."""

from __future__ import annotations

from math import prod

import islpy as isl

from pyopt.dialects import affine, memref
from pyopt.dialects.affine.analysis import Access, accesses_in
from pyopt.dialects.affine.analysis.extents import Extents, integer
from pyopt.dialects.affine.analysis.polyhedra import Model, names, vector, within_limit
from pyopt.dialects.affine.analysis.timeline import Timeline, depth_of, united
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import Applied
from pyopt.hints import Sequence
from pyopt.ir import I64, IntegerAttr, MemRefType, Operation, Value
from pyopt.ir.affine import dim_exprs
from pyopt.rewrite import Builder
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.fusion.slices import subscripts_of
from pyopt.transforms.affine.remapping import offsets_from, redirect
from pyopt.transforms.affine.working_set import element_bytes


class Window:
    """The elements of a memref that one iteration accesses: `shape` of them, from `origin` on.

    The `unfed` loads come before all stores and see none, so MLIR leaves them on the memref.
    """

    def __init__(self, origin: Applied, shape: Sequence[int], unfed: Sequence[Operation]) -> None:
        self.unfed = unfed
        self.origin = origin
        self.shape = shape


def privatize(
    buffer: Value, hosts: Sequence[affine.For], fast_space: int | None, fast_bytes: int
) -> Value | None:
    """Replaces `buffer` in the nest, if no iteration of `hosts` reads what another has written.

    Nothing may need what the nest writes to `buffer` afterwards. A new buffer of at most
    `fast_bytes` is in the memory space `fast_space`.
    """
    nest, type = hosts[0], buffer.memref_type
    users = [user for user in buffer.users if nest.encloses(user)]
    ops = [op for op in users if isinstance(op, (affine.Load, affine.Store))]
    size = element_bytes(type.element_type)
    if size is None or len(ops) < len(users) or not all(map(hosts[-1].encloses, ops)):
        return None
    # MLIR counts the depth of the slice from the outermost loop of the function.
    depth = max(0, len(hosts) - len(nests.enclosing_loops(nest)))
    window = within_limit(lambda: _Uses(buffer, nest).window(hosts[:depth]), otherwise=None)
    if window is None:
        return None
    space = type.memory_space
    if fast_space is not None and size * prod(window.shape) <= fast_bytes:
        space = IntegerAttr(fast_space, I64)
    new_type = MemRefType(window.shape, type.element_type, None, space)
    b = Builder(nest.block.region.entry.first, nest.location)
    private = b.emit(memref.Alloc(types=[new_type]))
    origin, values = window.origin
    dims = dim_exprs(len(values))
    inputs = dims[: origin.num_dims], dims[origin.num_dims :]
    starts = [start.replace_dims_and_symbols(*inputs) for start in origin.results]
    for op in ops:
        if op not in window.unfed:
            redirect(op, buffer, private, offsets_from(starts, values))
    return private


class _Uses:
    """The loads and stores of `buffer` in `nest`."""

    def __init__(self, buffer: Value, nest: affine.For) -> None:
        self.buffer = buffer
        self.nest = nest
        self.model = Model(nest.block)
        self.accesses = [access for access in accesses_in(nest) if access.memref is buffer]
        self.stores = [access for access in self.accesses if access.is_write]

    def window(self, loops: Sequence[affine.For]) -> Window | None:
        """The window of an iteration of `loops`, if it is bounded and holds all that is needed."""
        if not all(map(self.model.is_exact, self.accesses)) or not self._are_stores_alike():
            return None
        written = self.model.footprint_per_run(self.stores[0], len(loops)).coalesce()
        unfed = self._unfed_loads()
        moved = [access for access in self.accesses if access.op not in unfed]
        touched = united(self.model.footprint_per_run(access, len(loops)) for access in moved)
        if written.is_empty() or not self._is_self_contained(moved, len(loops)):
            return None
        extents = Extents(self.model, [loop.induction_variable for loop in loops])
        starts: list[Applied] = []
        shape: list[int] = []
        for position, start in enumerate(self._fixed_subscripts(extents.indices)):
            start = start or extents.bound(written, position, is_upper=False)
            size = None if start is None else _reach(extents, touched, position, start)
            if start is None or size is None:
                return None
            starts.append(start)
            shape.append(size)
        return Window(joined(starts), shape, unfed)

    def _fixed_subscripts(self, indices: Sequence[Value]) -> list[Applied | None]:
        """Each subscript of the stores, if it is the same throughout an iteration of `indices`."""

        def is_fixed(value: Value) -> bool:
            return value in indices or self.nest.is_defined_outside(value)

        subscripts = subscripts_of(self.stores[0])
        return [each if all(map(is_fixed, each[1])) else None for each in subscripts]

    def _unfed_loads(self) -> list[Operation]:
        early = self.accesses[: self.accesses.index(self.stores[0])]
        if not early:
            return []
        timeline = Timeline(self.model, [self.nest], depth_of(self.model, self.nest))
        writes = united(self._touched(timeline, store) for store in self.stores)
        seen = timeline.is_after.apply_range(writes)
        return [load.op for load in early if self._touched(timeline, load).is_disjoint(seen)]

    def _touched(self, timeline: Timeline, access: Access) -> isl.Map:
        return timeline.times(access.op).reverse().apply_range(self.model.footprint(access))

    def _are_stores_alike(self) -> bool:
        """Whether all stores have the same subscripts, which is when MLIR makes a buffer."""
        first, *others = [store.subscripts for store in self.stores if store.subscripts]
        return not any(_differ(first, other) for other in others)

    def _is_self_contained(self, accesses: Sequence[Access], depth: int) -> bool:
        """Whether each load sees a store from its own iteration, or memory that nothing has set."""
        timeline = Timeline(self.model, [self.nest], depth_of(self.model, self.nest))
        writes = united(self._touched(timeline, store) for store in self.stores)
        nearby = timeline.is_after
        for position in range(2 * depth):
            nearby = nearby.equate(isl.dim_type.in_, position, isl.dim_type.out, position)
        for load in [access for access in accesses if not access.is_write]:
            needed = self._touched(timeline, load)
            if self._starts_undefined():
                needed = needed.intersect(timeline.is_after.apply_range(writes))
            if not needed.is_subset(nearby.apply_range(writes)):
                return False
        return True

    def _starts_undefined(self) -> bool:
        buffer = self.buffer
        is_new = isinstance(buffer.producer, memref.Allocation) and buffer.block is self.nest.block
        return is_new and all(map(self.nest.encloses, buffer.users))


def _differ(first: Applied, second: Applied) -> bool:
    gaps = nests.difference(first, second)[0].constant_results
    return gaps is None or any(gaps)


def _reach(extents: Extents, touched: isl.Map, position: int, start: Applied) -> int | None:
    """How many elements from `start` on hold all that an iteration touches along a dimension."""
    model, iteration = extents.model, vector(names("i", len(extents.indices)))
    elements = vector(names("e", touched.dim(isl.dim_type.out)))
    (first,) = model.expressions(*start, extents.indices)
    offset = isl.Map(model.text(f"[{iteration} -> {elements}] -> [e{position} - {first}]", []))
    offsets = touched.wrap().apply(offset).project_out_all_params()
    least, greatest = offsets.dim_min_val(0), offsets.dim_max_val(0)
    return integer(greatest) + 1 if least.is_zero() and greatest.is_int() else None
