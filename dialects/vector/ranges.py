"""The range of a vector covers all of its elements."""

from __future__ import annotations

from pyopt.analysis.ranges import Range, range_models
from pyopt.dialects import vector
from pyopt.ir import Operation


@range_models.on(vector.Broadcast, vector.Extract, vector.ShapeCast, vector.Transpose)
def range_of_source(op: Operation, source: Range, *positions: Range) -> Range:
    return source


@range_models.on(vector.Insert)
def range_of_insertion(op: vector.Insert, part: Range, whole: Range, *positions: Range) -> Range:
    return part | whole


@range_models.on(vector.Step)
def range_of_steps(op: vector.Step) -> Range | None:
    type = op.result.vector_type
    return None if type.is_scalable else Range.around(64, [0, type.shape[0] - 1], is_signed=False)
