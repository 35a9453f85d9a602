"""The ops that reduce one dimension."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, result
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.checks import Shape, shape_of
from pyopt.dialects.tosa.ops.base import Functional, MeetsNaNs, Operator
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, IntegerType, Value


class Reduction(Operator):
    """Combines the elements along `axis`, which keeps a size of 1."""

    input: Value = operand(types.array)
    axis: int = attribute(attrs.i32)
    result: Value = result(types.array, name="output")

    def infer_shapes(self) -> Sequence[Shape]:
        shape = [1 if dim == self.axis else size for dim, size in enumerate(self.input.type.shape)]
        return [shape if self.axis < len(shape) else None]

    def verify_types(self) -> None:
        source, axis = self.input.type, self.axis
        if axis < 0:
            raise self.error("reduce axis must not be negative")
        verify_axis(self, axis, "reduce")
        if self.type.has_rank and self.type.shape[axis] not in (1, DYNAMIC):
            raise self.error(f"expect reduced dimension size to be 1, got {self.type.shape[axis]}")
        checks.verify_inferred(self, self.infer_shapes()[0], source.element_type)


def verify_axis(op: Operator, axis: int, verb: str) -> None:
    """Checks that the operand and the result have one rank, and a dimension `axis`."""
    source, target = op.operand_types[0], op.type
    for name, type in (("input", source), ("output", target)):
        if type.has_rank and source.has_rank and type.rank != source.rank:
            raise op.error("expect output tensor rank to be equal to input tensor rank")
        if type.has_rank and axis >= type.rank:
            raise op.error(
                f"expect {name} tensor rank ({type.rank}) to be larger than {verb} axis ({axis})"
            )


class ReduceAll(Functional, Reduction, name="tosa.reduce_all"):
    """Whether all are true."""


class ReduceAny(Functional, Reduction, name="tosa.reduce_any"):
    """Whether any is true."""


class ReduceMax(MeetsNaNs, Reduction, name="tosa.reduce_max"):
    """The greatest."""


class ReduceMin(MeetsNaNs, Reduction, name="tosa.reduce_min"):
    """The least."""


class ReduceProduct(Functional, Reduction, name="tosa.reduce_product"):
    """The product."""


class ReduceSum(Functional, Reduction, name="tosa.reduce_sum"):
    """The sum."""


class ArgMax(MeetsNaNs, name="tosa.argmax"):
    """The position of the first greatest element along `axis`, which is dropped."""

    input: Value = operand(types.array)
    axis: int = attribute(attrs.i32)
    result: Value = result(types.numbers, name="output")

    def infer_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.input)
        return [shape and [size for dim, size in enumerate(shape) if dim != self.axis]]

    def verify_types(self) -> None:
        if not isinstance(self.type.element_type, IntegerType):
            raise self.error("result tensor is not of integer type")
        if self.input.type.has_rank and not 0 <= self.axis < self.input.type.rank:
            raise self.error("specified axis is outside the rank of the tensor")
        [due] = self.infer_shapes()
        if not checks.compatible(due, shape_of(self.result)):
            raise self.error(
                f"expected output shape '{checks.listed(due or ())}', got "
                f"'{checks.listed(self.type.shape)}'"
            )
