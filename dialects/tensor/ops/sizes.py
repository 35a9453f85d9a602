"""Ops that ask about or change only a tensor's type."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, operand, result
from pyopt.define.types import any_tensor, index
from pyopt.dialects import arith
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.mixed import Mixed, constant_int, merge_mixed, split_mixed
from pyopt.interfaces.slices import fold_constants
from pyopt.ir import (
    CAST,
    DYNAMIC,
    NO_EFFECTS,
    PURE,
    BaseTensorType,
    FloatType,
    IntegerType,
    TensorType,
    Type,
    Value,
)
from pyopt.ir.invariants import shapes_are_compatible

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

_of_numbers = TypeConstraint(
    "tensor of signless integer or unsigned integer or signed integer or floating-point values",
    lambda type: isinstance(type.element_type, IntegerType | FloatType),
    BaseTensorType,
)
_with_dimensions = TypeConstraint(
    "non-0-ranked or unranked tensor",
    lambda type: isinstance(type, BaseTensorType) and (type.rank > 0 or not type.has_rank),
)


class _Conversion(Op, traits=PURE | CAST):
    syntax = "$source attr-dict `:` type($source) `to` type($dest)"

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        raise NotImplementedError

    def verify_types(self) -> None:
        source = self.uses[0].value.type
        if not self.can_cast(source, self.type):
            raise self.error(
                f"operand type '{source}' and result type '{self.type}' are cast incompatible"
            )


class Bitcast(_Conversion, name="tensor.bitcast"):
    """Reads the bits of each element as another type of the same width."""

    source: Value = operand(_of_numbers)
    dest: Value = result(_of_numbers)

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        same_width = source.element_type.width == target.element_type.width
        return same_width and shapes_are_compatible([source, target])


class Cast(_Conversion, name="tensor.cast"):
    """The same tensor under a type that says more or less about its shape."""

    source: Value = operand(any_tensor)
    dest: Value = result(any_tensor, hint="cast")

    @staticmethod
    def can_cast(source: Type, target: Type) -> bool:
        same_element = source.element_type is target.element_type
        return same_element and shapes_are_compatible([source, target])

    @property
    def only_forgets(self) -> bool:
        """Whether the source is at least as static, so that a user may as well take the source."""
        return preserves_static_information(self.type, self.source.type)

    @property
    def only_refines(self) -> bool:
        """Whether the result is at least as static, so that the producer may as well have it."""
        return preserves_static_information(self.source.type, self.type)


class Dim(Op, name="tensor.dim", traits=NO_EFFECTS):
    """The size of one dimension."""

    source: Value = operand(_with_dimensions)
    dimension: Value = operand(index, name="index")
    result: Value = result(index, hint="dim")
    syntax = "attr-dict $source `,` $dimension `:` type($source)"

    @property
    def position(self) -> int | None:
        """The dimension, if it is constant and one that the ranked source has."""
        position = constant_int(self.dimension)
        return position if position is not None and 0 <= position < self.source.type.rank else None

    def is_speculatable(self) -> bool:
        return self.position is not None


class Rank(Op, name="tensor.rank", traits=PURE):
    """The number of dimensions."""

    tensor: Value = operand(any_tensor)
    result: Value = result(index, hint="rank")
    syntax = "$tensor attr-dict `:` type($tensor)"


def preserves_static_information(source: Type, target: Type) -> bool:
    """Whether both are ranked and alike, and `target` knows every size that `source` knows."""
    return (
        isinstance(source, TensorType)
        and isinstance(target, TensorType)
        and source.element_type is target.element_type
        and source.rank == target.rank
        and source.encoding is target.encoding
        and all(new != DYNAMIC or old == DYNAMIC for old, new in zip(source.shape, target.shape))
    )


def uncast(value: Value) -> Value:
    """`value`, or its source if it is a cast that only forgets sizes."""
    cast = value.producer
    return cast.source if isinstance(cast, Cast) and cast.only_forgets else value


def cast_to(b: Builder, value: Value, type: Type) -> Value:
    """`value` as `type`, through a cast if it has another."""
    return value if value.type is type else b.emit(Cast(value, type=type))


def dim(b: Builder, tensor: Value, position: int) -> Value:
    """The size of a dimension as a value, folded if it can be."""
    return b.fold(Dim(tensor, arith.index(b, position)))


def mixed_size(b: Builder, tensor: Value, position: int) -> Mixed:
    """The size of a dimension: a number if the type tells it."""
    size = tensor.type.shape[position]
    return dim(b, tensor, position) if size == DYNAMIC else size


def mixed_sizes(b: Builder, tensor: Value) -> list[Mixed]:
    return [mixed_size(b, tensor, position) for position in range(tensor.type.rank)]


def dynamic_sizes(b: Builder, tensor: Value) -> list[Value]:
    """The sizes that the type of `tensor` does not tell."""
    return [size for size in mixed_sizes(b, tensor) if isinstance(size, Value)]


def with_constant_sizes(type: TensorType, sizes: Sequence[Value]) -> tuple[TensorType, list[Value]]:
    """`type` with those of its dynamic `sizes` that are valid constants, and the other sizes."""
    mixed = merge_mixed(type.shape, sizes)
    fold_constants(mixed, non_negative=True)
    shape, remaining = split_mixed(mixed)
    return type.with_shape(shape), remaining
