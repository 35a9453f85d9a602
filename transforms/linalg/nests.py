"""A structured op on buffers, seen as loops that each index whole dimensions."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import cf, linalg, llvm, memref
from pyopt.dialects.memref.layouts import collapsed_type
from pyopt.dialects.vector.shapes import has_padding
from pyopt.hints import Sequence
from pyopt.ir import AffineMap, MemRefType, Operation, Value
from pyopt.ir.affine import AffineDim, as_expr
from pyopt.ir.effects import is_effect_free
from pyopt.ir.types import layout_of
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building.emitter import Number
from pyopt.transforms.checks.checker import REQUIRE
from pyopt.transforms.linalg.accesses import Access, assemble, keep_indices


def loops_of(map: AffineMap) -> list[int | None]:
    """The loop that indexes each dimension, or None where the index is 0."""
    return [expr.position if isinstance(expr, AffineDim) else None for expr in map.results]


def spans_loops(map: AffineMap) -> bool:
    """Whether each iteration has an element of its own."""
    return map.drop_zero_results().is_permutation


def is_check(op: Operation) -> bool:
    """Whether `op` only fails unless its first operand holds, as those that `pyopt.jit` adds."""
    return isinstance(op, cf.Assert) or (isinstance(op, llvm.Call) and op.callee == REQUIRE)


def is_plain_nest(op: linalg.Structured, aliases: Aliases) -> bool:
    return why_not_plain(op, aliases) is None


def why_not_plain(op: linalg.Structured, aliases: Aliases, may_look_up: bool = False) -> str | None:
    """None if `op` has only such loops, and its iterations meet in memory only to reduce.

    To look up is to check, and to load from a buffer that `op` does not write.
    """
    if not op.init_uses or not op.is_on_buffers:
        return "it writes no buffer"
    for scalar in op.body.ops:
        if may_look_up and isinstance(scalar, memref.Load):
            if any(aliases.may_alias(scalar.memref, init) for init in op.init_values):
                return "it may look up elements that it writes"
        elif scalar.regions or not (is_effect_free(scalar) or (may_look_up and is_check(scalar))):
            return f"its body has '{scalar.name}'"
    for use, indexing in zip(op.uses, op.maps):
        type = use.value.type
        if isinstance(type, MemRefType) and type.strides_and_offset() is None:
            return "an operand is not strided"
        if not indexing.drop_zero_results().is_projected_permutation():
            return f"no kernel takes the subscripts {indexing}"
    for init in op.init_uses:
        written = op.map_of(init)
        for use in op.uses:
            if use is init or not isinstance(use.value.type, MemRefType):
                continue
            is_in_place = use.value is init.value and op.map_of(use) is written
            if is_in_place and use.index < op.num_inputs and spans_loops(written):
                continue
            if aliases.may_alias(use.value, init.value):
                return "its operands may overlap"
    return None


@dataclass(eq=False)
class Operand:
    """A buffer or a scalar, the loop that indexes each dimension, and the body's name for it."""

    value: Value
    loops: list[int | None]
    argument: Value

    @property
    def strides(self) -> Sequence[int]:
        return layout_of(self.value.memref_type)[0]

    @property
    def is_packed(self) -> bool:
        """Whether its rows are laid out as vectors are. An i1 is a byte here, but a bit there."""
        return self.strides[-1] == 1 and not has_padding(self.argument.type)

    def is_contiguous_along(self, loop: int) -> bool:
        return self.loops[-1:] == [loop] and self.is_packed

    def indices(self, position: dict[int, Number]) -> list[Number]:
        return [0 if loop is None else position[loop] for loop in self.loops]

    def groups(self, first: int, last: int) -> list[list[int]] | None:
        """How to collapse the dimensions from `first` to `last`, if memory has them as one."""
        groups = [[dim] for dim in range(len(self.loops))]
        groups[first : last + 1] = [list(range(first, last + 1))]
        return groups if collapsed_type(self.value.memref_type, groups, strict=True) else None

    def collapse(self, b: Builder, groups: list[list[int]]) -> None:
        self.value = b.emit(memref.collapse_shape(self.value, groups))
        self.loops = [self.loops[group[0]] for group in groups]

    def access(self, loops: Sequence[int]) -> Access:
        """For an op that has only these loops."""
        exprs = [as_expr(0) if n is None else AffineDim(loops.index(n)) for n in self.loops]
        return Access(self.value, AffineMap(len(loops), 0, exprs), self.argument)


def repeated_loops(op: linalg.Structured) -> list[int]:
    """Those that may not run exactly once."""
    return [loop for loop, size in enumerate(op.static_loop_sizes) if size != 1]


def independent_loops(op: linalg.Structured) -> list[int]:
    """Those of them whose iterations write different elements."""
    written = op.maps[op.num_inputs :]
    parallel = [loop for loop in repeated_loops(op) if op.iterators[loop] == linalg.PARALLEL]
    return [loop for loop in parallel if all(map.uses_dim(loop) for map in written)]


def operands_of(op: linalg.Structured) -> list[Operand]:
    loops = repeated_loops(op)
    return [
        Operand(value, [n if n in loops else None for n in loops_of(map)], argument)
        for value, map, argument in zip(op.operands, op.maps, op.body.arguments)
    ]


def merge_loops(op: linalg.Structured, rw: Rewriter) -> linalg.Structured:
    """Replaces a plain nest by one whose loops are as few and as long as its buffers allow."""
    loops, operands, count = repeated_loops(op), operands_of(op), len(op.init_uses)
    used = [input for input in operands[:-count] if input.argument.is_used] + operands[-count:]
    if {loop for operand in used for loop in operand.loops}.issuperset(loops):
        operands = used
    rw.before(op)
    for operand in operands:
        _drop_last_units(rw, operand)
    counted = {index.dim for index in op.index_ops}
    for outer, inner in reversed(list(pairwise(loops))):
        if counted.isdisjoint((outer, inner)) and _merge(rw, operands, outer, inner):
            loops.remove(inner)
    if len(loops) == op.num_loops and [operand.value for operand in operands] == op.operands:
        return op
    accesses, iterators = [x.access(loops) for x in operands], [op.iterators[n] for n in loops]
    merged = assemble(rw, op, accesses[:-count], accesses[-count:], iterators)
    keep_indices(merged, loops, rw)
    rw.erase(op)
    return merged


def _drop_last_units(b: Builder, operand: Operand) -> None:
    used = [dim for dim, loop in enumerate(operand.loops) if loop is not None]
    has_units = used and set(operand.value.type.shape[used[-1] + 1 :]) == {1}
    if has_units and (groups := operand.groups(used[-1], len(operand.loops) - 1)):
        operand.collapse(b, groups)


def _merge(b: Builder, operands: Sequence[Operand], outer: int, inner: int) -> bool:
    """Makes one loop of two, if each buffer has neither or has them next to each other."""
    collapses = []
    for operand in operands:
        loops = operand.loops
        if outer not in loops and inner not in loops:
            continue
        if outer not in loops or inner not in loops[loops.index(outer) :]:
            return False
        first, last = loops.index(outer), loops.index(inner)
        groups = operand.groups(first, last)
        if not groups or set(operand.value.type.shape[first + 1 : last]) - {1}:
            return False
        collapses.append((operand, groups))
    for operand, groups in collapses:
        operand.collapse(b, groups)
    return True
