"""Estimates how many ops a loop runs, in code that runs before it."""

from __future__ import annotations

from math import prod

from pyopt.dialects import llvm, scf
from pyopt.hints import Any
from pyopt.interfaces.functions import Call
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.tiling import Tileable, tiling_model
from pyopt.ir import CONSTANT, INDEX, Operation, Value, VectorType
from pyopt.ir.effects import is_pure
from pyopt.passes.optimize.targets import Target
from pyopt.transforms.building.emitter import Emitter, Number, tentatively
from pyopt.transforms.checks.checker import REQUIRE

# What is assumed where nothing is known.
_TRIPS = 256
_OPS_IN_CALL = 10_000


class WorkEstimate:
    """Takes the middle iteration of each loop for typical, and computes inner bounds for that."""

    def __init__(self, e: Emitter, root: Operation, target: Target) -> None:
        self.target = target
        self.e = e
        self.root = root
        self._typical: dict[Value, Value | None] = {}

    def of(self, op: Operation) -> Number:
        if isinstance(op, Call):
            return 1 if isinstance(op, llvm.Call) and op.callee == REQUIRE else _OPS_IN_CALL
        if model := tiling_model(op):
            return self._iterations(model) * (self._within(op) or 1)
        if not op.regions:
            return 0 if op.has_trait(CONSTANT) else self._registers(op)
        return self._repeats(op) * self._within(op)

    def _registers(self, op: Operation) -> int:
        """An op on vectors counts once for each register that they fill."""
        vectors = [type for type in [*op.operand_types, *op.types] if isinstance(type, VectorType)]
        counts = [prod(type.shape) // self.target.lanes(type.element_type) for type in vectors]
        return max([1, *counts])

    def _within(self, op: Operation) -> Number:
        parts = [self.of(inner) for region in op.regions for inner in region.ops]
        return sum(sorted(parts, key=lambda part: not isinstance(part, int)))

    def _repeats(self, op: Operation) -> Number:
        if isinstance(op, scf.For | scf.ParallelLoop):
            trips = list(map(self._trips, op.induction_variables, op.bounds or ()))
            return prod(trips)
        return _TRIPS if isinstance(op, Loop) else 1

    def _iterations(self, model: Tileable[Any]) -> Number:
        with tentatively(model.op) as inside:
            sizes = list(map(self._number, model.domain(inside.b)))
        return prod([_TRIPS if size is None else size for size in sizes])

    def _trips(self, variable: Value, bounds: tuple[Mixed, Mixed, Mixed]) -> Number:
        lower, upper, step = map(self._number, bounds)
        if lower is None or upper is None or step is None or variable.type is not INDEX:
            return _TRIPS
        step = self.e.max(step, 1)  # the loop may be guarded against a step of 0
        trips = self.e.trip_count(lower, upper, step)
        self._typical[variable] = self.e.value(lower + self.e.max(trips - 1, 0) // 2 * step)
        return trips

    def _number(self, bound: Mixed) -> Number | None:
        if isinstance(bound, int):
            return bound
        value = self._outside(bound) if bound.type is INDEX else None
        return None if value is None else self.e.number(value)

    def _outside(self, value: Value) -> Value | None:
        """What `value` is in the typical iteration, if that can be computed before the loop."""
        if not self.root.regions[0].defines(value):
            return value
        if value not in self._typical:
            self._typical[value] = self._recompute(value)
        return self._typical[value]

    def _recompute(self, value: Value) -> Value | None:
        op = value.producer
        if op is None or op.regions or not is_pure(op):
            return None
        mapping = {old: new for old in op.operands if (new := self._outside(old)) is not None}
        if len(mapping) < len(set(op.operands)):
            return None
        return self.e.b.fold_all(op.clone(mapping))[value.index]
