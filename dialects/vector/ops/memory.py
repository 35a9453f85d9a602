"""Ops that load and store vectors, each as one machine instruction might."""

from __future__ import annotations

from pyopt.define import (
    Op,
    TypeConstraint,
    attrs,
    operand,
    optional_attribute,
    optional_result,
    result,
    variadic,
)
from pyopt.define.types import (
    any_integer,
    any_of,
    any_vector,
    i1,
    index,
    ranked_memref,
    ranked_tensor,
)
from pyopt.dialects.memref.constraints import valid_alignment
from pyopt.dialects.vector.constraints import mask_vector, shaped_vector, shaped_vector_of
from pyopt.dialects.vector.ops.masks import Maskable
from pyopt.dialects.vector.shapes import mask_type_of
from pyopt.hints import Sequence
from pyopt.interfaces.views import View
from pyopt.ir import (
    PURE,
    READ,
    WRITE,
    MemRefType,
    ShapedType,
    TensorType,
    Type,
    Value,
    VectorType,
)
from pyopt.ir.types import contiguous_strides

_fixed_mask = shaped_vector_of(i1, fixed=True)
_offset_vector = shaped_vector_of(any_of(any_integer, index))
_tensor_or_memref = TypeConstraint(
    "Tensor or MemRef of any type values",
    lambda type: not isinstance(type, VectorType),
    ShapedType,
)
_static_memref = TypeConstraint(
    "statically shaped memref of any type values", lambda type: type.has_static_shape, MemRefType
)


def has_unit_last_stride(type: MemRefType) -> bool:
    layout = type.strides_and_offset()
    return layout is not None and layout[0][-1:] in ((), (1,))


def verify_index_count(op: Op, base: Value, indices: Sequence[Value]) -> None:
    if len(indices) != base.type.rank:
        raise op.error(f"requires {base.type.rank} indices")


# Whole vectors


class Load(Op, name="vector.load"):
    """The box of a memref that starts at `indices`."""

    base: Value = operand(ranked_memref, effects=READ)
    indices: Sequence[Value] = variadic(index)
    nontemporal: bool = optional_attribute(attrs.boolean, default=False)
    alignment: int | None = optional_attribute(valid_alignment)
    result: Value = result(any_vector)
    syntax = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)"

    def verify_types(self) -> None:
        too_big = "destination memref has lower rank than the result vector"
        _verify_box(self, self.result.vector_type, too_big, "result")
        if self.base.type.element_type.element_type is not self.type.element_type:
            raise self.error("base and result element types should match")
        verify_index_count(self, self.base, self.indices)


class Store(Op, name="vector.store"):
    """Writes the box of a memref that starts at `indices`."""

    value_to_store: Value = operand(any_vector, name="valueToStore")
    base: Value = operand(ranked_memref, effects=WRITE)
    indices: Sequence[Value] = variadic(index)
    nontemporal: bool = optional_attribute(attrs.boolean, default=False)
    alignment: int | None = optional_attribute(valid_alignment)
    syntax = """$value_to_store `,` $base `[` $indices `]` attr-dict
        `:` type($base) `,` type($value_to_store)"""

    def verify_types(self) -> None:
        vector = self.value_to_store.vector_type
        too_big = "source memref has lower rank than the vector to store"
        _verify_box(self, vector, too_big, "valueToStore")
        if self.base.type.element_type.element_type is not vector.element_type:
            raise self.error("base and valueToStore element type should match")
        verify_index_count(self, self.base, self.indices)


def _verify_box(op: Load | Store, vector: VectorType, too_big: str, role: str) -> None:
    base = op.base.memref_type
    if (vector.is_scalable or vector.num_elements > 1) and not has_unit_last_stride(base):
        raise op.error("most minor memref dim must have unit stride")
    if base.rank < vector.rank:
        raise op.error(too_big)
    if isinstance(base.element_type, VectorType) and base.element_type is not vector:
        raise op.error(f"base memref and {role} vector types should match")


# Some lanes


class PartialLoad(Op):
    """A load of the lanes that `mask` sets. The other lanes are those of `pass_thru`."""

    base: Value = operand(ranked_memref, effects=READ)
    indices: Sequence[Value] = variadic(index)
    mask: Value = operand(mask_vector)
    pass_thru: Value = operand(shaped_vector)
    alignment: int | None = optional_attribute(valid_alignment)
    result: Value = result(shaped_vector)
    syntax = """$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
        `:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)"""

    def infer_types(self) -> list[Type]:
        return [self.pass_thru.type]

    def verify_types(self) -> None:
        _verify_base(self, self.indices, self.type, "result")


class MaskedLoad(PartialLoad, name="vector.maskedload"):
    """Reads each lane from its own place."""

    def verify_types(self) -> None:
        if self.type.shape != self.mask.type.shape:
            raise self.error("expected result shape to match mask shape")
        _verify_pass_thru(self)


class ExpandLoad(PartialLoad, name="vector.expandload"):
    """Reads consecutive elements into the lanes that are set."""

    mask: Value = operand(_fixed_mask)

    def verify_types(self) -> None:
        if self.type.shape[0] != self.mask.type.shape[0]:
            raise self.error("expected result dim to match mask dim")
        _verify_pass_thru(self)


class PartialStore(Op):
    """A store of the lanes that `mask` sets."""

    base: Value = operand(ranked_memref, effects=WRITE)
    indices: Sequence[Value] = variadic(index)
    mask: Value = operand(mask_vector)
    value_to_store: Value = operand(shaped_vector, name="valueToStore")
    alignment: int | None = optional_attribute(valid_alignment)
    syntax = """$base `[` $indices `]` `,` $mask `,` $value_to_store attr-dict
        `:` type($base) `,` type($mask) `,` type($value_to_store)"""

    def verify_types(self) -> None:
        _verify_base(self, self.indices, self.value_to_store.type, "valueToStore")


class MaskedStore(PartialStore, name="vector.maskedstore"):
    """Writes each lane to its own place."""

    def verify_types(self) -> None:
        if self.value_to_store.type.shape != self.mask.type.shape:
            raise self.error("expected valueToStore shape to match mask shape")


class CompressStore(PartialStore, name="vector.compressstore"):
    """Writes the lanes that are set to consecutive elements."""

    mask: Value = operand(_fixed_mask)

    def verify_types(self) -> None:
        if self.value_to_store.type.shape[0] != self.mask.type.shape[0]:
            raise self.error("expected valueToStore dim to match mask dim")


class Gather(Maskable, name="vector.gather"):
    """Reads each lane that is set from `indices` elements past `offsets`."""

    base: Value = operand(_tensor_or_memref, effects=READ)
    offsets: Sequence[Value] = variadic(index)
    indices: Value = operand(_offset_vector)
    mask: Value = operand(mask_vector)
    pass_thru: Value = operand(shaped_vector)
    alignment: int | None = optional_attribute(valid_alignment)
    result: Value = result(shaped_vector)
    syntax = """$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict
        `:` type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru)
        `into` type($result)"""

    def infer_types(self) -> list[Type]:
        return [self.pass_thru.type]

    @property
    def expected_mask_type(self) -> VectorType:
        return mask_type_of(self.indices.type)

    def verify_types(self) -> None:
        _verify_lanes(self, self.type, "result")
        _verify_pass_thru(self)


class Scatter(Op, name="vector.scatter"):
    """Writes each lane that is set to `indices` elements past `offsets`."""

    base: Value = operand(_tensor_or_memref, effects=WRITE)
    offsets: Sequence[Value] = variadic(index)
    indices: Value = operand(_offset_vector)
    mask: Value = operand(mask_vector)
    value_to_store: Value = operand(shaped_vector, name="valueToStore")
    alignment: int | None = optional_attribute(valid_alignment)
    updated: Value | None = optional_result(ranked_tensor, name="result")
    syntax = """$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $value_to_store attr-dict
        `:` type($base) `,` type($indices) `,` type($mask) `,` type($value_to_store)
        (`->` type($updated)^)?"""

    def verify_types(self) -> None:
        _verify_lanes(self, self.value_to_store.type, "valueToStore")


def _verify_base(
    op: PartialLoad | PartialStore | Gather | Scatter,
    indices: Sequence[Value],
    vector: Type,
    role: str,
) -> None:
    if vector.element_type is not op.base.type.element_type:
        raise op.error(f"base and {role} element type should match")
    verify_index_count(op, op.base, indices)


def _verify_lanes(op: Gather | Scatter, vector: Type, role: str) -> None:
    if not isinstance(op.base.type, MemRefType | TensorType):
        raise op.error("requires base to be a memref or ranked tensor type")
    _verify_base(op, op.offsets, vector, role)
    for name, lanes in ("indices", op.indices), ("mask", op.mask):
        if lanes.type.shape != vector.shape:
            raise op.error(f"expected {role} dim to match {name} dim")


def _verify_pass_thru(op: PartialLoad | Gather) -> None:
    if op.pass_thru.type is not op.type:
        raise op.error("expected pass_thru of same type as result type")


# Memrefs of vectors


class TypeCast(View, name="vector.type_cast", traits=PURE):
    """A memref seen with its trailing dimensions as those of a vector element."""

    memref: Value = operand(_static_memref)
    result: Value = result(ranked_memref)
    syntax = "$memref attr-dict `:` type($memref) `to` type($result)"

    def infer_types(self) -> list[Type]:
        source = self.memref.memref_type
        vector = VectorType(_scalar_shape(source), source.element_type.element_type)
        return [MemRefType([], vector, memory_space=source.memory_space)]

    def verify_types(self) -> None:
        source, type = self.memref.memref_type, self.result.memref_type
        if source.strides_and_offset() != (contiguous_strides(source.shape), 0):
            raise self.error("expects operand to be a memref with identity layout")
        if not type.has_identity_layout:
            raise self.error("expects result to be a memref with identity layout")
        if type.memory_space is not source.memory_space:
            raise self.error("expects result in same memory space")
        if source.element_type.element_type is not type.element_type.element_type:
            raise self.error(
                f"expects result and operand with same underlying scalar type: '{type}'"
            )
        if _scalar_shape(source) != _scalar_shape(type):
            raise self.error(
                f"expects concatenated result and operand shapes to be equal: '{type}'"
            )


def _scalar_shape(type: MemRefType) -> tuple[int, ...]:
    return type.shape + type.element_type.shape
