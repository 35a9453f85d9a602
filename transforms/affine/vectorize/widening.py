"""Rebuilds a nest with a vector for each scalar."""

from __future__ import annotations

from pyopt.dialects import affine, arith, ub, vector
from pyopt.hints import Sequence
from pyopt.ir import I1, AffineExpr, AffineMap, Operation, Value, VectorType
from pyopt.ir.affine import AffineConstant, AffineDim
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.reductions import reductions_of
from pyopt.transforms.affine.vectorize.lanes import Nest, ends_with_memref, has_tail, moves
from pyopt.transforms.vector.widening import Accumulator, Widener


def widen(nest: Nest, shape: Sequence[int]) -> None:
    root = next(iter(nest))
    widener = _NestWidener(nest, shape, root)
    widener.rw.replace(root, widener.widen_loop(root))


class _NestWidener(Widener):
    def __init__(self, nest: Nest, shape: Sequence[int], root: affine.For) -> None:
        self.rw = Rewriter(root)
        super().__init__(self.rw, [(size, False) for size in shape])
        self.nest = nest
        self.shape = shape
        self.root = root
        self._scalars: dict[Value, Value] = {}
        self._copies: list[affine.For] = []
        """The new loops for those of the nest that are around the insertion point."""

    def widen_loop(self, loop: affine.For) -> list[Value]:
        """Returns what stands for the results: scalars if it reduces across lanes, else vectors."""
        rw, is_widened = self.rw, loop in self.nest
        size = self.shape[self.nest[loop]] if is_widened else 1
        reductions = (reductions_of(loop) or []) if is_widened else []
        accumulators = [
            Accumulator(self, reduction.combiner, carried, init)
            for reduction, carried, init in zip(reductions, loop.carried_arguments, loop.inits)
        ]
        inits = [each.start for each in accumulators] or [self[init] for init in loop.inits]
        lower = loop.lower_bound_map, [self._scalar(each) for each in loop.lower_bound_operands]
        upper = loop.upper_bound_map, [self._scalar(each) for each in loop.upper_bound_operands]
        copy = rw.insert(nests.new_loop(lower, upper, loop.step * size, inits))
        self._scalars[loop.induction_variable] = copy.induction_variable
        self.values.update(zip(loop.carried_arguments, copy.carried_arguments))
        self._copies += [copy] * is_widened
        if not inits:
            rw.erase(copy.body.terminator)
        with rw.at_end(copy.body):
            mask = self._mask([loop]) if reductions and has_tail(loop, size) else None
            for accumulator, partial in zip(accumulators, copy.carried_arguments):
                self.accumulate(accumulator, partial, mask)
            self.run(loop.body.ops)
        if is_widened:
            self._copies.pop()
        self._forget_values_in(copy)
        totals = [each.total(partial) for each, partial in zip(accumulators, copy.results)]
        return totals or list(copy.results)

    def _forget_values_in(self, copy: affine.For) -> None:
        """Keeps later ops from using the values that were made on demand in `copy`."""
        for table in (self._scalars, self.values):
            for old in [old for old, new in table.items() if not copy.is_defined_outside(new)]:
                del table[old]

    def widen(self, op: Operation) -> Sequence[Value]:
        rw = self.rw
        if isinstance(op, affine.For):
            return self.widen_loop(op)
        if isinstance(op, arith.Constant):
            return [self[op.result]]
        if isinstance(op, affine.Load):
            indices, padding = self._indices(op), rw.emit(ub.Poison(type=op.type))
            type, order = self.type(op.type), self._permutation(op)
            return [rw.emit(vector.TransferRead.of(type, op.memref, indices, padding, order))]
        if isinstance(op, affine.Store):
            value, indices = self[op.value], self._indices(op)
            permutation, mask = self._permutation(op), self._store_mask(op)
            rw.insert(vector.TransferWrite.of(value, op.memref, indices, permutation, mask))
        elif isinstance(op, affine.Apply):
            self._scalar(op.result)
        else:
            return super().widen(op)
        return []

    def _scalar(self, value: Value) -> Value:
        """The value, in the first lane, of a subscript or a bound."""
        if self.root.is_defined_outside(value):
            return value
        if value not in self._scalars:
            assert value.producer is not None
            for operand in value.producer.operands:
                self._scalar(operand)
            self.rw.clone(value.producer, self._scalars)
        return self._scalars[value]

    def __getitem__(self, value: Value) -> Value:
        """Always a vector, as in MLIR."""
        if value not in self.values:
            rw, type = self.rw, self.type(value.type)
            if (number := value.const) is not None:
                with rw.at_start(self._copies[-1].body):
                    self.values[value] = arith.constant(rw, number, type)
            else:
                scalar = self._scalar(value)
                with rw.after_value(scalar):
                    self.values[value] = rw.emit(vector.Broadcast(scalar, type=type))
        return self.values[value]

    def _indices(self, access: affine.Access) -> list[Value]:
        map, values = access.map, [self._scalar(value) for value in access.map_operands]
        if map.is_identity and not map.num_symbols:
            return values
        return [self.rw.emit(affine.Apply(map.with_results([e]), values)) for e in map.results]

    def _loops_by_axis(self, access: affine.Access) -> dict[int, affine.For]:
        """The loop of the nest that runs along each dimension of the memref that has one."""
        around = [loop for loop in self.nest if loop.encloses(access)]
        return {axis: loop for loop in around for axis in moves(access, loop)}

    def _permutation(self, access: affine.Access) -> AffineMap:
        results: list[AffineExpr] = [AffineConstant(0)] * len(self.shape)
        for axis, loop in self._loops_by_axis(access).items():
            results[self.nest[loop]] = AffineDim(axis)
        return AffineMap(access.memref.type.rank, 0, results)

    def _store_mask(self, store: affine.Store) -> Value | None:
        """The lanes that stand for iterations, unless the end of the memref stops the others."""
        loops = [loop for _, loop in sorted(self._loops_by_axis(store).items())]
        ragged = [loop for loop in loops if has_tail(loop, self.shape[self.nest[loop]])]
        return None if all(ends_with_memref(store, loop) for loop in ragged) else self._mask(loops)

    def _mask(self, loops: Sequence[affine.For]) -> Value:
        """The lanes, with a dimension for each of `loops`, that stand for iterations."""
        counts: list[Value] = []
        for loop in loops:
            index = nests.of_index(self._scalars[loop.induction_variable], AffineDim(0))
            upper = loop.upper_bound_map, [self._scalar(each) for each in loop.upper_bound_operands]
            map, values = nests.difference(upper, index)
            kind = affine.Apply if map.num_results == 1 else affine.Min
            counts.append(self.rw.emit(kind(map, values)))
        type = VectorType([self.shape[self.nest[loop]] for loop in loops], I1)
        return self.rw.emit(vector.CreateMask(counts, type=type))
