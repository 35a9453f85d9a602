"""A reduction on buffers, with the elementwise ops around it, as the kernels see it."""

from __future__ import annotations

from math import prod

from pyopt.dialects import linalg, memref
from pyopt.dialects.linalg.indexing import is_array
from pyopt.hints import Sequence
from pyopt.ir import AffineMap, Value
from pyopt.passes.optimize.contractions.axes import Array, Loop, Place, merged, only
from pyopt.passes.optimize.contractions.formulas import Formula, Product
from pyopt.passes.optimize.contractions.lanes import Lanes
from pyopt.passes.optimize.contractions.neighbours import maps_within
from pyopt.passes.optimize.targets import Target
from pyopt.transforms.building.emitter import Emitter, Number

CHEAP_EPILOGUE = 8  # instructions


class Nest:
    """The loops of `op` over flat arrays. Loops that run once are left out.

    The `parallel` loops are in the order of the output's dimensions, and the `reductions` in
    their own. `results` are the arrays that only the parallel loops move through.
    """

    def __init__(
        self,
        e: Emitter,
        op: linalg.Structured,
        prologue: linalg.Structured | None,
        epilogue: linalg.Structured | None,
        target: Target,
        threads: int,
    ) -> None:
        self.e = e
        self.target = target
        self.threads = threads
        self.update = Formula(op, op.yielded[0])
        self.product = Product.of(op)
        self.output = Array(e, op.init_values[0], op.maps[-1])
        self.arrays: dict[Value, Array] = {}  # by the argument that receives the elements
        self._add_arrays(op, op.maps)
        self.inputs = [array for array in self.arrays.values() if array is not self.output]
        self.has_prologue = prologue is not None
        self.ignores_old_output = prologue is not None and not any(
            use.value is op.init_values[0] and prologue.reads(use) for use in prologue.uses
        )
        self.has_epilogue = epilogue is not None
        self._prologue = self._add_stage(prologue, op) if prologue else None
        self._epilogue = self._add_stage(epilogue, op) if epilogue else None
        self.epilogue_cost = self._epilogue.cost if self._epilogue else 0
        self.origin: Place = {array: array.start for array in self.arrays.values()}
        self.results = [array for array in self.origin if array not in self.inputs]

        sizes = [e.number(size) for size in linalg.loop_sizes(e.b, op)]
        loops = {
            index: Loop(size, {array: array.strides[index] for array in self.origin})
            for index, size in enumerate(sizes)
            if size != 1
        }
        outer = op.maps[-1].drop_zero_results().dim_positions
        parallel = [loops.pop(i) for i in outer if i in loops]
        apart = len(parallel) - any(array.panels for array in self.inputs)
        self.parallel = merged(parallel[:apart], self.origin) + parallel[apart:]
        self.reductions = merged(loops.values(), self.inputs) or [self.single_iteration()]
        self.work: Number = prod(sizes)
        self.vector = target.vector(self.output.element)
        self.width = e.lanes(self.vector)
        self.chains = 3 if target.registers <= 16 else 4  # that a long epilogue has in flight

    def _add_arrays(self, op: linalg.Structured, maps: Sequence[AffineMap]) -> None:
        for argument, operand, map in zip(op.body.arguments, op.operands, maps):
            if operand is op.init_values[0]:
                self.arrays[argument] = self.output
            elif is_array(operand.type) and argument.is_used:
                self.arrays[argument] = Array(self.e, operand, map)

    def _add_stage(self, stage: linalg.Structured, op: linalg.Structured) -> Formula:
        self._add_arrays(stage, maps_within(stage, op))
        return Formula(stage, stage.yielded[0])

    def single_iteration(self) -> Loop:
        """A loop to stand in where a kernel expects one and the nest has none."""
        return Loop(1, dict.fromkeys(self.origin, 1))

    def array_of(self, factor: Formula) -> Array:
        return self.arrays[factor.elements[0]]

    def arrays_of(self, factor: Formula) -> list[Array]:
        return [self.arrays[element] for element in factor.elements]

    def evaluate(self, formula: Formula, lanes: Lanes, place: Place) -> Value:
        return formula.emit(self.e, lanes.type, lambda x: lanes.read(self.arrays[x], place))

    def bytes_of(self, elements: int) -> int:
        return elements * self.output.element.width // 8

    def totals_so_far(
        self, cells: Sequence[tuple[Lanes, Place]], is_first: bool | Value
    ) -> list[Value]:
        """Vectors of the output; before the first part of the reduction, from the prologue."""
        prologue = self._prologue

        def stored() -> list[Value]:
            return [lanes.read(self.output, place) for lanes, place in cells]

        if prologue is None:
            return stored()
        return self.e.branch(
            is_first,
            lambda: [self.evaluate(prologue, *cell) for cell in cells],
            stored,
            [lanes.type for lanes, _ in cells],
        )

    def finished(self, lanes: Lanes, place: Place, total: Value) -> Value:
        """What the epilogue makes of a vector of the output."""

        def read(element: Value) -> Value:
            array = self.arrays[element]
            return total if array is self.output else lanes.read(array, place)

        assert self._epilogue is not None
        return self._epilogue.emit(self.e, lanes.type, read)

    def apply_epilogue(self, lanes: Lanes, place: Place) -> None:
        total = lanes.read(self.output, place)
        lanes.write(self.finished(lanes, place, total), self.output, place)

    def prefetch(self, array: Array, offset: Number) -> None:
        self.e.b.insert(memref.Prefetch(array.buffer, [self.e.value(offset)], False, 3, True))

    def finish_row(self, place: Place, along: Loop, count: Number) -> None:
        """Applies the epilogue to `count` elements, which are still in the cache."""
        e, place, lanes = self.e, only(place, self.results), Lanes(self.e, self.vector, along)
        done: Number = 0
        if self.epilogue_cost > CHEAP_EPILOGUE and all(along.strides[x] in (0, 1) for x in place):
            each = self.vector.shape[0]
            chains = (
                max(min(self.chains, count // each), 1) if isinstance(count, int) else self.chains
            )
            wide = self.target.vector(self.output.element, chains * each)
            done = count - count % e.lanes(wide)
            with e.loop(0, done, e.lanes(wide)) as column:
                self.apply_epilogue(Lanes(e, wide, along), along.step(place, column))
        if done != count:
            for column, part in lanes.across(count - done):
                self.apply_epilogue(part, along.step(place, done + column))
