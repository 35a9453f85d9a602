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
from pyopt.ir.affine import AffineDim
from pyopt.ir.effects import is_effect_free
from pyopt.transforms.building.emitter import Emitter, Number
from pyopt.transforms.checks.checker import REQUIRE


def loops_of(map: AffineMap) -> list[int | None]:
    """The loop that indexes each dimension, or None where the index is 0."""
    return [expr.position if isinstance(expr, AffineDim) else None for expr in map.results]


def spans_loops(map: AffineMap) -> bool:
    """Whether each iteration has an element of its own."""
    return map.drop_zero_results().is_permutation


def is_check(op: Operation) -> bool:
    """Whether `op` only fails unless its first operand holds, as those that `pyopt.jit` adds."""
    return isinstance(op, cf.Assert) or (isinstance(op, llvm.Call) and op.callee == REQUIRE)


def is_plain_nest(op: linalg.Structured, aliases: Aliases, may_look_up: bool = False) -> bool:
    """Whether `op` has only such loops, and its iterations meet in memory only to reduce.

    To look up is to check, and to load from a buffer that `op` does not write.
    """
    if not op.init_uses or not op.is_on_buffers:
        return False
    for scalar in op.body.ops:
        if may_look_up and isinstance(scalar, memref.Load):
            if any(aliases.may_alias(scalar.memref, init) for init in op.init_values):
                return False
        elif scalar.regions or not (is_effect_free(scalar) or (may_look_up and is_check(scalar))):
            return False
    for use, indexing in zip(op.uses, op.maps):
        type = use.value.type
        if isinstance(type, MemRefType) and type.strides_and_offset() is None:
            return False
        if not indexing.drop_zero_results().is_projected_permutation():
            return False
    for init in op.init_uses:
        written = op.map_of(init)
        for use in op.uses:
            if use is init or not isinstance(use.value.type, MemRefType):
                continue
            is_in_place = use.value is init.value and op.map_of(use) is written
            if is_in_place and use.index < op.num_inputs and spans_loops(written):
                continue
            if aliases.may_alias(use.value, init.value):
                return False
    return True


@dataclass(eq=False)
class Operand:
    """A buffer or a scalar, the loop that indexes each dimension, and the body's name for it."""

    value: Value
    loops: list[int | None]
    argument: Value

    @property
    def strides(self) -> Sequence[int]:
        layout = self.value.memref_type.strides_and_offset()
        assert layout is not None
        return layout[0]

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

    def collapse(self, e: Emitter, groups: list[list[int]]) -> None:
        self.value = e(memref.collapse_shape(self.value, groups))
        self.loops = [self.loops[group[0]] for group in groups]


class Nest:
    """The loops of a plain nest, as few and as long as its buffers allow."""

    def __init__(self, e: Emitter, op: linalg.Structured) -> None:
        self.e = e
        self.op = op
        sizes = map(e.number, linalg.loop_sizes(e.b, op))
        self.sizes = {loop: size for loop, size in enumerate(sizes) if size != 1}
        self.operands = [
            Operand(value, [n if n in self.sizes else None for n in loops_of(map)], argument)
            for value, map, argument in zip(op.operands, op.maps, op.body.arguments)
        ]
        self.outputs = self.operands[op.num_inputs :]
        inputs = [input for input in self.operands[: op.num_inputs] if input.argument.is_used]
        self.operands = inputs + self.outputs
        for operand in self.operands:
            self._drop_last_units(operand)
        counted = {index.dim for index in op.index_ops}
        for outer, inner in reversed(list(pairwise(self.sizes))):
            if counted.isdisjoint((outer, inner)):
                self._merge(outer, inner)

    def is_parallel(self, loop: int) -> bool:
        return all(loop in output.loops for output in self.outputs)

    def evaluate(
        self, operands: Sequence[Operand], ops: Sequence[Operation], position: dict[int, Number]
    ) -> dict[Value, Value]:
        """Reads `operands` and runs `ops` of the body, as scalars. Returns their new values."""
        e, values = self.e, {}
        for operand in operands:
            value, type = operand.value, operand.argument.type
            is_scalar = value.type is type
            values[operand.argument] = (
                value if is_scalar else e(memref.Load(value, e.values(operand.indices(position))))
            )
        for op in ops:
            if isinstance(op, linalg.Index):
                values[op.result] = e.value(position.get(op.dim, 0))
            else:
                e.b.clone(op, values)
        return values

    def _drop_last_units(self, operand: Operand) -> None:
        used = [dim for dim, loop in enumerate(operand.loops) if loop is not None]
        has_units = used and set(operand.value.type.shape[used[-1] + 1 :]) == {1}
        if has_units and (groups := operand.groups(used[-1], len(operand.loops) - 1)):
            operand.collapse(self.e, groups)

    def _merge(self, outer: int, inner: int) -> None:
        """Makes one loop of two, if each buffer has neither or has them next to each other."""
        collapses = []
        for operand in self.operands:
            loops = operand.loops
            if outer not in loops and inner not in loops:
                continue
            if outer not in loops or inner not in loops[loops.index(outer) :]:
                return
            first, last = loops.index(outer), loops.index(inner)
            groups = operand.groups(first, last)
            if not groups or set(operand.value.type.shape[first + 1 : last]) - {1}:
                return
            collapses.append((operand, groups))
        for operand, groups in collapses:
            operand.collapse(self.e, groups)
        self.sizes[outer] *= self.sizes.pop(inner)
