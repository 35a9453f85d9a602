"""The iterations of a structured op as the lanes of a vector."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, memref, tensor, vector
from pyopt.dialects.arith.reductions import kind_of
from pyopt.dialects.linalg.bodies import combiner_of
from pyopt.dialects.linalg.indexing import is_array
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, AffineMap, MemRefType, Operation, Value, VectorType
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder
from pyopt.transforms.building.vectors import poison
from pyopt.transforms.linalg.vectorize.arrays import box_mask
from pyopt.transforms.linalg.vectorize.lookups import look_up
from pyopt.transforms.vector.widening import Widener


class Space(Widener):
    """A vector dimension for each loop, and the masks of the lanes that are real iterations."""

    def __init__(
        self, b: Builder, op: linalg.Structured, dims: Sequence[vector.Dim], trust_sizes: bool
    ) -> None:
        super().__init__(b, dims)
        self.op = op
        self._trust_sizes = trust_sizes
        self._sizes = op.static_loop_sizes
        self._bounds = [self._bound(loop) for loop in self.axes]
        self._masks: dict[tuple[int, ...], Value] = {}
        self._totals: dict[Operation | None, Value] = {}

    def _bound(self, loop: int) -> Value:
        if self._sizes[loop] != DYNAMIC:
            return arith.index(self.b, self._sizes[loop])
        plain = [
            (operand, map.dim_positions.index(loop))
            for operand, map in enumerate(self.op.maps)
            if map.is_projected_permutation() and map.uses_dim(loop)
        ]
        operand, axis = [*plain, self.op.loop_sources[loop]][0]
        array = self.op.operands[operand]
        dim = memref.Dim if isinstance(array.type, MemRefType) else tensor.Dim
        return self.b.emit(dim(array, arith.index(self.b, axis)))

    def vectorize_body(self) -> list[Value]:
        """Reads the operands, computes, and writes the inits. Returns the new tensors."""
        op, zero = self.op, arith.index(self.b, 0)
        for use, argument in zip(op.uses, op.body.arguments):
            value, map, is_input = use.value, op.map_of(use), use.index < op.num_inputs
            loops = self.axes if is_input else sorted(map.dim_positions)
            is_read = is_array(value.type)
            self.values[argument] = self._read(value, map, loops, zero) if is_read else value
            if len(loops) < op.num_loops:
                self._totals[combiner_of(op, use.index - op.num_inputs)] = argument
        self.run(op.body.ops_without_terminator)
        writes = [
            self._write(self[value], use.value, op.map_of(use))
            for value, use in zip(op.yielded, op.init_uses)
        ]
        return [result for write in writes for result in write.results]

    def widen(self, op: Operation) -> Sequence[Value]:
        if isinstance(op, linalg.Index):
            return [self.numbers(op.dim)]
        if isinstance(op, tensor.Extract):
            return [look_up(self, op, [self[index] for index in op.indices])]
        return [self._reduce(op, self._totals[op])] if op in self._totals else super().widen(op)

    def _reduce(self, combiner: Operation, total: Value) -> Value:
        kind = kind_of(combiner)
        assert kind is not None
        term = self.spread(self[combiner.operands[combiner.operands[0] is total]])
        loops = [i for i, each in enumerate(self.op.iterators) if each == linalg.REDUCTION]
        reduction = vector.MultiDimReduction(kind.vector_name, term, self[total], loops)
        return self.masked(reduction).result

    def _is_full(self, loop: int) -> bool:
        size, (lanes, scalable) = self._sizes[loop], self.dims[loop]
        if size == DYNAMIC:
            return self._trust_sizes
        # Transfers may overhang, but the further lanes of a long vector must not be summed.
        return size == lanes and not (scalable and self.op.iterators[loop] == linalg.REDUCTION)

    def mask(self, axes: Sequence[int]) -> Value | None:
        if all(map(self._is_full, axes)):
            return None
        if (key := tuple(axes)) not in self._masks:
            bounds = [self._bounds[loop] for loop in axes]
            self._masks[key] = box_mask(self.b, self.type(bounds[0].type, axes), bounds)
        return self._masks[key]

    def masked(self, op: vector.Maskable, loops: Sequence[int] | None = None) -> Operation:
        """Inserts `op`, whose mask would run over `loops`, and returns it or its `vector.mask`."""
        mask = self.mask(self.axes if loops is None else loops)
        if isinstance(op, vector.Transfer):
            op.in_bounds = [
                known or mask is not None or self._is_trusted(op, result)
                for result, known in enumerate(op.in_bounds)
            ]
        return vector.masked(self.b, op, mask)

    def _is_trusted(self, op: vector.Transfer, result: int) -> bool:
        axis = op.permutation_map.results[result]
        is_dynamic = isinstance(axis, AffineDim) and op.base.type.shape[axis.position] == DYNAMIC
        return self._trust_sizes and is_dynamic

    def _read(self, array: Value, map: AffineMap, loops: Sequence[int], zero: Value) -> Value:
        """The elements that `map` visits, as a vector over `loops`, or a scalar without any."""
        type, start = self.type(array.type.element_type, loops), [zero] * array.type.rank
        padding = poison(self.b, type.element_type)
        read = vector.TransferRead.of(type, array, start, padding, _inverse(map, loops))
        value = self.masked(read, map.dim_positions).result
        return value if loops else self.b.emit(vector.Extract.at(value, []))

    def _write(self, value: Value, array: Value, map: AffineMap) -> Operation:
        loops = sorted(map.dim_positions)
        start = [arith.index(self.b, 0)] * array.type.rank
        if loops:
            value = self.spread(value, loops)
        elif not isinstance(value.type, VectorType):
            value = self.b.emit(vector.Broadcast(value, type=VectorType([], value.type)))
        write = vector.TransferWrite.of(value, array, start, _inverse(map, loops))
        return self.masked(write, map.dim_positions)


def _inverse(map: AffineMap, loops: Sequence[int]) -> AffineMap:
    """For each of `loops`, the dimension of the operand that it runs along, or a broadcast."""
    zero = AffineMap.constant(0).results[0]
    axes = [map.result_position(AffineDim(loop)) for loop in loops]
    return AffineMap(map.num_results, 0, [zero if a is None else AffineDim(a) for a in axes])
