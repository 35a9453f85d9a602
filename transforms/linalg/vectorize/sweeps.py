"""Turns a plain nest into loops, of which the innermost takes a vector of iterations at a time."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import dataclass

from pyopt.dialects import arith, linalg, memref, vector
from pyopt.dialects.arith.reductions import kind_of
from pyopt.dialects.linalg.bodies import accumulator_of
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, I1, Operation, Value, VectorType
from pyopt.ir.effects import is_pure
from pyopt.transforms.building.emitter import Emitter, Number, tentatively
from pyopt.transforms.linalg.nests import Operand, independent_loops, operands_of, repeated_loops
from pyopt.transforms.linalg.vectorize.body import Variation
from pyopt.transforms.vector.widening import Accumulator, Widener


@dataclass(frozen=True)
class Row:
    """The indices of the other loops, and the values that are known before the vector's loop."""

    position: dict[int, Number]
    scalars: dict[Value, Value]


class Sweep:
    """The body of `op` along `loop`. What does not vary along it stays scalar, outside it."""

    def __init__(self, op: linalg.Structured, loop: int) -> None:
        self.op = op
        self.loop = loop
        operands = operands_of(op)
        self.outputs = operands[op.num_inputs :]
        self.operands = [x for x in operands if x.argument.is_used or x in self.outputs]
        self.streams = [operand for operand in self.operands if loop in operand.loops]
        self.gathered = [stream for stream in self.streams if not stream.is_contiguous_along(loop)]
        self.reduced = {
            output: accumulator_of(op, number)
            for number, output in enumerate(self.outputs)
            if loop not in output.loops
        }
        self.varying = Variation(op, [loop], [x.argument for x in [*self.streams, *self.reduced]])
        self.lookups = {
            load: self._offsets(load) for load in self.varying.ops if isinstance(load, memref.Load)
        }
        """For each that runs along memory, what its last subscript adds to the loop's index."""

    def _offsets(self, op: memref.Load) -> list[Value] | None:
        *outer, last = op.indices
        layout = op.memref.memref_type.strides_and_offset()
        is_row = layout and layout[0][-1] == 1 and self.varying.values.isdisjoint(outer)
        return self.varying.offsets(last, self.loop) if is_row else None

    @property
    def reads_apart(self) -> int:
        """How many of its reads take one lane at a time."""
        return len(self.gathered) + [*self.lookups.values()].count(None)

    def obstacle(self, is_scalable: bool) -> str | None:
        """Why it cannot run on vectors, if its types and elementwise ops can."""
        for op in self.varying.ops:
            if op not in self.lookups and not is_pure(op):  # in a lane that the mask leaves out
                return f"'{op.name}' may trap"
        if any(load.type is I1 for load in self.lookups):
            return "it looks up elements of type i1"
        if is_scalable and None in self.lookups.values():
            return "it looks up elements that do not lie side by side"
        for output in self.outputs:
            if output in self.gathered:
                is_packed = output.is_packed or output.strides[-1] != 1
                return "it writes elements that " + (
                    "are apart" if is_packed else "are single bits"
                )
        if not self.can_reduce(is_scalable):
            return "its reduction is not one sum, product, minimum, maximum or bitwise op"
        is_gatherable = not is_scalable or all(stream.is_packed for stream in self.gathered)
        if not is_gatherable or len(self.gathered) == len(self.streams):
            return "it reads elements that are apart"
        return None

    def can_reduce(self, is_scalable: bool) -> bool:
        """SVE has no product of a vector's lanes."""
        kinds = map(kind_of, self.reduced.values())
        return all(kind and not (is_scalable and kind.vector_name == "mul") for kind in kinds)

    def write(self, wide: VectorType, narrow: VectorType, is_parallel: bool) -> None:
        """Replaces the op. Only the shapes of the two vectors count: `narrow` takes what is left.

        The independent loops are the outermost, and one `scf.parallel` if `is_parallel`.
        """
        with tentatively(self.op) as e, ExitStack() as loops:
            sizes = list(map(e.number, linalg.loop_sizes(e.b, self.op)))
            outer = [loop for loop in independent_loops(self.op) if loop != self.loop]
            position: dict[int, Number] = {self.loop: 0}
            if is_parallel and outer:
                grid = e.grid([(0, sizes[loop], 1) for loop in outer])
                position |= zip(outer, loops.enter_context(grid))
            for loop in [*outer, *repeated_loops(self.op)]:
                if loop not in position:
                    position[loop] = loops.enter_context(e.loop(0, sizes[loop]))
            may_trap = not all(map(is_pure, self.varying.uniform_ops))  # with no iteration to run
            for _ in e.when(not may_trap or e.less(0, sizes[self.loop])):
                row = Row(position, self._uniform_values(e, position))
                totals = self.write_row(e, row, sizes[self.loop], wide, narrow)
                for output, total in zip(self.reduced, totals):
                    e.store(total, output.value, output.indices(position))
        self.op.erase()

    def write_row(
        self, e: Emitter, row: Row, length: Number, wide: VectorType, narrow: VectorType
    ) -> list[Value]:
        """Returns what it has made of the outputs that it reduces."""
        totals = [row.scalars[output.argument] for output in self.reduced]

        def run(begin: Number, end: Number, shape: VectorType, is_masked: bool) -> list[Value]:
            def step(offset: Number, partials: list[Value]) -> list[Value]:
                w = Step(self, e, shape, row, offset, end - offset if is_masked else None)
                for accumulator, partial in zip(accumulators, partials):
                    w.accumulate(accumulator, partial, w.mask(w.axes))
                w.run_body()
                return [w[accumulator.combiner.result] for accumulator in accumulators]

            if begin == end:
                return totals
            w = Widener(e.b, vector.dims_of(shape))
            accumulators = [
                Accumulator(w, combiner, output.argument, total, is_loose=True)
                for (output, combiner), total in zip(self.reduced.items(), totals)
                if combiner
            ]
            partials = e.carry(begin, end, e.lanes(shape), [a.start for a in accumulators], step)
            return [each.total(x) for each, x in zip(accumulators, partials)]

        whole = length - length % e.lanes(wide)
        totals = run(0, whole, wide, is_masked=False)
        is_exact = isinstance(length, int) and length % e.lanes(narrow) == 0
        if is_exact or self.varying.ops or self.gathered or narrow.is_scalable:
            return run(whole, length, narrow, is_masked=not is_exact)
        # A masked store can take as long as copying its lanes one by one several times.
        most = length - length % e.lanes(narrow)
        run(whole, most, narrow, is_masked=False)
        return run(most, length, VectorType([1], narrow.element_type), is_masked=False)

    def _uniform_values(self, e: Emitter, position: dict[int, Number]) -> dict[Value, Value]:
        values = {}
        for operand in self.operands:
            value, argument = operand.value, operand.argument
            if value.type is argument.type:
                values[argument] = value
            elif operand not in self.streams:
                values[argument] = e(memref.Load(value, e.values(operand.indices(position))))
        for op in self.varying.uniform_ops:
            if isinstance(op, linalg.Index):
                values[op.result] = e.value(position.get(op.dim, 0))
            else:
                e.b.clone(op, values)
        return values


class Step(Widener):
    """A vector of iterations of a `row` from the `first`, or `count` at most."""

    def __init__(
        self,
        sweep: Sweep,
        e: Emitter,
        shape: VectorType,
        row: Row,
        first: Number,
        count: Number | None = None,
    ) -> None:
        super().__init__(e.b, vector.dims_of(shape))
        self.sweep, self.e, self.first, self.count = sweep, e, first, count
        self.position = row.position | {sweep.loop: first}
        self.values |= row.scalars
        self._mask = None if count is None else e.mask(shape, count)

    def mask(self, axes: Sequence[int]) -> Value | None:
        return self._mask

    def run_body(self) -> None:
        sweep = self.sweep
        self.values |= {x.argument: self._read(x) for x in sweep.streams if x.argument.is_used}
        self.run(sweep.varying.ops)
        for output, value in zip(sweep.outputs, sweep.op.yielded):
            if output in sweep.streams:
                indices = output.indices(self.position)
                self.e.store(self.spread(self[value]), output.value, indices, self._mask)

    def widen(self, op: Operation) -> Sequence[Value]:
        if isinstance(op, linalg.Index):
            return [self.e(arith.AddI(self.spread(self.e.value(self.first)), self.numbers(0)))]
        return [self._look_up(op)] if isinstance(op, memref.Load) else super().widen(op)

    def _read(self, stream: Operand) -> Value:
        type, loop = self.type(stream.argument.type), self.sweep.loop
        if stream not in self.sweep.gathered:
            return self.e.load(type, stream.value, stream.indices(self.position), self._mask)
        if type.is_scalable:
            return self._gather(stream, type)
        places = [stream.indices(self.position | {loop: self.first + n}) for n in self._lanes()]
        return self._load_each(stream.value, places)

    def _look_up(self, op: memref.Load) -> Value:
        e, indices = self.e, [self[index] for index in op.indices]
        if (offsets := self.sweep.lookups[op]) is not None:
            last = sum([e.number(self[offset]) for offset in offsets], self.first)
            start = [*map(e.number, indices[:-1]), last]
            return e.load(self.type(op.type), op.memref, start, self._mask)
        places = []
        for lane in self._lanes():
            at = [lane if isinstance(lane, int) else lane.value]
            subscripts = [e(vector.Extract.at(x, at)) if x.type.rank else x for x in indices]
            places.append(list(map(e.number, subscripts)))
        return self._load_each(op.memref, places)

    def _lanes(self) -> list[Number]:
        """Those beyond `count` repeat the last."""
        last = None if self.count is None else self.count - 1
        return [n if last is None else self.e.min(n, last) for n in range(self.dims[0][0])]

    def _load_each(self, buffer: Value, places: Sequence[Sequence[Number]]) -> Value:
        """A load for each lane, which beats a gather."""
        element = buffer.type.element_type
        loads = [self.e.load(element, buffer, place) for place in places]
        return self.e(vector.FromElements(loads, type=self.type(element)))

    def _gather(self, stream: Operand, type: VectorType) -> Value:
        e, dim = self.e, stream.loops.index(self.sweep.loop)
        if stream.strides[dim] == DYNAMIC:
            stride = e.b.insert(memref.ExtractStridedMetadata(stream.value)).strides[dim]
        else:
            stride = e.constant(stream.strides[dim])
        offsets = e(arith.MulI(self.numbers(0), self.spread(stride)))
        mask = self._mask or e.constant(1, self.type(I1))
        first = e.values(stream.indices(self.position))
        return e(vector.Gather(stream.value, first, offsets, mask, e.constant(0, type), type=type))
