"""Gives the results of tosa ops the shapes that follow from their operands."""

from __future__ import annotations

from pyopt.dialects import tensor, tosa
from pyopt.dialects.tosa.checks import Shape, compatible, known, shape_of
from pyopt.hints import Sequence
from pyopt.ir import BaseTensorType, Region, TensorType, Type, Value
from pyopt.rewrite import Builder

_TAKE_ANY_SHAPE = tosa.Operator, tensor.Dim, tensor.Extract, tensor.Rank


def infer_shapes(region: Region) -> None:
    """Other ops keep seeing the old types, through casts."""
    refined = _Refinement()
    refined.visit(region)
    for value, old in refined.old_types.items():
        uses = [use for use in value.uses if not isinstance(use.op, _TAKE_ANY_SHAPE)]
        if uses:
            b = Builder(location=value.location)
            with b.after_value(value):
                cast = b.emit(tensor.Cast(value, type=old))
            for use in uses:
                use.set(cast)


class _Refinement:
    def __init__(self) -> None:
        self.old_types: dict[Value, Type] = {}

    def refine(self, values: Sequence[Value], shapes: Sequence[Shape]) -> None:
        for value, shape in zip(values, shapes):
            old = value.type
            if shape is None or not isinstance(old, BaseTensorType):
                continue
            if compatible(shape_of(value), shape):
                sizes = list(map(known, old.shape, shape)) if old.has_rank else shape
                if (new := TensorType(sizes, old.element_type)) is not old:
                    self.old_types.setdefault(value, old)
                    value.type = new

    def visit(self, region: Region) -> None:
        for op in region.ops:
            if not isinstance(op, tosa.Operator):
                continue
            if isinstance(op, tosa.If):
                self._enter(op, list(map(shape_of, op.inputs)))
            elif isinstance(op, tosa.While):
                self._enter(op, _steady_shapes(op))
            self.refine(op.results, op.infer_shapes())

    def _enter(self, op: tosa.ControlFlow, shapes: Sequence[Shape]) -> None:
        for region in op.regions:
            self.refine(region.arguments, shapes)
            self.visit(region)


def _steady_shapes(loop: tosa.While) -> Sequence[Shape]:
    """What the carried shapes have in common over all iterations, found by trying."""
    shapes: Sequence[Shape] = list(map(shape_of, loop.inputs))
    while True:
        trial = _Refinement()
        trial.refine(loop.body_graph.arguments, shapes)
        trial.visit(loop.body_graph)
        yielded = map(shape_of, loop.body_graph.entry.terminator.operands)
        common = [tosa.common_shape(pair) for pair in zip(shapes, yielded)]
        for value, old in trial.old_types.items():
            value.type = old
        if common == shapes:
            return shapes
        shapes = common
