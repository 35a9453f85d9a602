"""The ops that give a size."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, operand, result
from pyopt.define.types import any_shaped, index
from pyopt.dialects.shape.types import (
    Propagating,
    SizeType,
    any_shape,
    any_size,
    may_be_error,
    size_type,
)
from pyopt.hints import Sequence
from pyopt.ir import CAST, COMMUTATIVE, CONSTANT, INDEX, PURE, Type, Value


class ConstSize(Op, name="shape.const_size", traits=PURE | CONSTANT):
    """A constant size."""

    value: int = attribute(attrs.index)
    result: Value = result(size_type)
    syntax = "$value attr-dict"

    def result_names(self) -> Sequence[str | None]:
        return [f"c{self.value}"]


class _Size(Op, traits=PURE):
    result: Value = result(any_size)

    def infer_types(self) -> list[Type]:
        return [SizeType() if any(map(may_be_error, self.operand_types)) else INDEX]


class _Binary(_Size, Propagating):
    lhs: Value = operand(any_size)
    rhs: Value = operand(any_size)
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"


class Add(_Binary, name="shape.add", traits=COMMUTATIVE):
    """The sum of two sizes."""


class Mul(_Binary, name="shape.mul", traits=COMMUTATIVE):
    """The product of two sizes."""


class Div(_Binary, name="shape.div"):
    """The quotient of two sizes, rounded down."""


class _OfShape(_Size, Propagating):
    shape: Value = operand(any_shape)
    syntax = "$shape attr-dict `:` type($shape) `->` type($result)"


class Rank(_OfShape, name="shape.rank"):
    """How many sizes a shape has."""


class NumElements(_OfShape, name="shape.num_elements"):
    """The product of the sizes of a shape."""


class GetExtent(_OfShape, name="shape.get_extent"):
    """One size of a shape."""

    dim: Value = operand(any_size)
    syntax = "$shape `,` $dim attr-dict `:` type($shape) `,` type($dim) `->` type($result)"


class Dim(_Size, name="shape.dim"):
    """One size of a shaped value."""

    value: Value = operand(any_shaped)
    dim: Value = operand(any_size, name="index")
    syntax = "$value `,` $dim attr-dict `:` type($value) `,` type($dim) `->` type($result)"


class IndexToSize(Op, name="shape.index_to_size", traits=PURE):
    """An index as a size."""

    input: Value = operand(index, name="arg")
    result: Value = result(size_type)
    syntax = "$input attr-dict"


class SizeToIndex(Op, name="shape.size_to_index", traits=PURE | CAST):
    """A size as an index."""

    input: Value = operand(any_size, name="arg")
    result: Value = result(index)
    syntax = "$input attr-dict `:` type($input)"
