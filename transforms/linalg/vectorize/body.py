"""Runs the body of a structured op on all its iterations at once."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg, tensor, vector
from pyopt.dialects.affine.expansion import expand_map
from pyopt.dialects.arith.reductions import kind_of
from pyopt.dialects.linalg.bodies import combiner_of
from pyopt.dialects.linalg.indexing import is_array
from pyopt.hints import Sequence
from pyopt.ir import INDEX, Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.building.vectors import broadcast, transpose
from pyopt.transforms.linalg.vectorize.lookups import look_up
from pyopt.transforms.linalg.vectorize.space import Space


def vectorize_body(rw: Rewriter, space: Space) -> list[Value]:
    """Reads the operands, computes, and writes the inits. Returns the new tensors."""
    op = space.op
    for apply in op.body.ops:
        if isinstance(apply, affine.Apply):
            with rw.before(apply):
                rw.replace(apply, expand_map(rw, apply.map, apply.operands))
    body = _Body(rw, space)
    for inner in op.body.ops_without_terminator:
        with rw.located(inner.location):
            body.values.update(zip(inner.results, body.widen(inner)))
    writes = [
        space.write(body[value], use.value, op.map_of(use))
        for value, use in zip(op.yielded, op.init_uses)
    ]
    return [result for write in writes for result in write.results]


class _Body:
    """What each scalar has become. One that is the same in all iterations stays a scalar."""

    def __init__(self, rw: Rewriter, space: Space) -> None:
        op = space.op
        self.rw, self.space = rw, space
        self.values: dict[Value, Value] = {}
        self._totals: dict[Operation | None, Value] = {}
        zero = arith.index(rw, 0)
        for use, argument in zip(op.uses, op.body.arguments):
            value, map, is_input = use.value, op.map_of(use), use.index < op.num_inputs
            loops = space.loops if is_input else sorted(map.dim_positions)
            is_read = is_array(value.type)
            self.values[argument] = space.read(value, map, loops, zero) if is_read else value
            if len(loops) < op.num_loops:
                self._totals[combiner_of(op, use.index - op.num_inputs)] = argument

    def __getitem__(self, value: Value) -> Value:
        return self.values.get(value, value)

    def widen(self, op: Operation) -> Sequence[Value]:
        if isinstance(op, linalg.Index):
            return [self._lane_numbers(op.dim)]
        if isinstance(op, tensor.Extract):
            return [look_up(self.space, op, [self[index] for index in op.indices])]
        if op in self._totals:
            return [self._reduce(op, self._totals[op])]
        operands, types = [self[value] for value in op.operands], op.types
        if rank := max([value.type.rank for value in operands], default=0):
            loops = self.space.loops[-rank:]  # all, or only the last
            operands = [self.space.spread(value, loops) for value in operands]
            types = [self.space.type(type, loops) for type in types]
            if isinstance(op, arith.SignedDivision | arith.UnsignedDivision):
                operands[1] = self._safe_divisor(op.rhs, operands[1], loops)
        return self.rw.insert_like(op, operands, types).results

    def _safe_divisor(self, scalar: Value, lanes: Value, loops: Sequence[int]) -> Value:
        """The lanes that are no iteration hold anything, and dividing by that may trap."""
        mask = self.space.mask(loops) if self[scalar].type is lanes.type else None
        if mask is None:
            return lanes
        return self.rw.emit(arith.Select(mask, lanes, arith.constant(self.rw, 1, lanes.type)))

    def _lane_numbers(self, loop: int) -> Value:
        steps = self.rw.emit(vector.Step(type=self.space.type(INDEX, [loop])))
        order = list(self.space.loops)
        if loop == order[-1]:
            return steps
        order[loop], order[-1] = order[-1], loop
        return transpose(self.rw, broadcast(self.rw, steps, self.space.type(INDEX, order)), order)

    def _reduce(self, combiner: Operation, total: Value) -> Value:
        kind = kind_of(combiner)
        assert kind is not None
        term = self.space.spread(self[combiner.operands[combiner.operands[0] is total]])
        loops = [i for i, each in enumerate(self.space.op.iterators) if each == linalg.REDUCTION]
        reduction = vector.MultiDimReduction(kind.vector_name, term, self[total], loops)
        return self.space.masked(reduction).result
