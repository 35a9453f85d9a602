"""The ops of the bufferization dialect, and the attributes that it lends to other ops."""

from __future__ import annotations

from pyopt.define import (
    Op,
    TypeConstraint,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    optional_result,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_memref, any_shaped, any_tensor, i1, index
from pyopt.dialects import arith, tensor
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.functions import Function
from pyopt.interfaces.mixed import Mixed, merge_mixed
from pyopt.interfaces.shapes import ReifiesShapes, verify_dynamic_sizes
from pyopt.ir import (
    ALLOCATE,
    DYNAMIC,
    FREE,
    I1,
    INFERRED_TYPES,
    PURE,
    READ,
    WRITE,
    Attribute,
    BaseMemRefType,
    BaseTensorType,
    Effect,
    Operation,
    StringAttr,
    TensorType,
    Type,
    UnrankedTensorType,
    Value,
    declare_dialect,
)
from pyopt.ir.effects import own_effects
from pyopt.ir.invariants import shapes_are_compatible

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

WRITABLE = "bufferization.writable"
"""On a function's tensor argument: whether its buffer may be written."""
ACCESS = "bufferization.access"
"""On a function's tensor argument: whether the function reads or writes it."""
BUFFER_LAYOUT = "bufferization.buffer_layout"
"""On a function's tensor argument: the layout of its buffer."""
MANUAL_DEALLOCATION = "bufferization.manual_deallocation"
"""On an allocation or deallocation that the deallocation passes must leave alone."""

_ACCESSES = ("none", "read", "write", "read-write")

_tensor_like = TypeConstraint("TensorLikeType instance", kind=BaseTensorType)
_buffer_like = TypeConstraint("BufferLikeType instance", kind=BaseMemRefType)


class AllocTensor(ReifiesShapes, name="bufferization.alloc_tensor"):
    """A tensor that will get a new buffer: uninitialized, or a copy of `copy`."""

    dynamic_sizes: Sequence[Value] = variadic(index, default=())
    copy: Value | None = optional(any_tensor)
    size_hint: Value | None = optional(index)
    memory_space: Attribute | None = optional_attribute(attrs.any_attribute)
    result: Value = result(any_tensor)

    def mixed_size(self, b: Builder, position: int) -> Mixed:
        size = self.type.shape[position]
        if size != DYNAMIC:
            return size
        if self.copy is not None:
            return b.emit(tensor.Dim(self.copy, arith.index(b, position)))
        return merge_mixed(self.type.shape, self.dynamic_sizes)[position]

    def reify_shapes(self, b: Builder) -> list[list[Mixed]] | None:
        if not self.type.has_rank:
            return None
        return [[self.mixed_size(b, position) for position in range(self.type.rank)]]

    def verify_types(self) -> None:
        if self.copy is None:
            verify_dynamic_sizes(self, self.dynamic_sizes)
        elif self.dynamic_sizes:
            raise self.plain_error("dynamic sizes not needed when copying a tensor")
        elif self.copy.type is not self.type:
            raise self.plain_error("expected that `copy` and return type match")


class DeallocTensor(Op, name="bufferization.dealloc_tensor"):
    """Frees the buffer that a tensor will get."""

    tensor: Value = operand(any_tensor)
    syntax = "$tensor attr-dict `:` type($tensor)"


class MaterializeInDestination(
    DestinationStyle, ReifiesShapes, name="bufferization.materialize_in_destination"
):
    """Promises that the source ends up in the destination's buffer."""

    source: Value = operand(any_tensor)
    dest: Value = operand(any_shaped)
    restrict: bool = flag()
    writable: bool = flag()
    output: Value | None = optional_result(any_tensor, name="result")
    syntax = """$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict
        `:` functional-type(operands, results)"""

    @property
    def is_into_buffer(self) -> bool:
        return isinstance(self.dest.type, BaseMemRefType)

    def infer_types(self) -> list[Type]:
        return [] if self.is_into_buffer else [self.dest.type]

    def effects(self) -> list[Effect]:
        return [Effect(WRITE, self.dest)] if self.is_into_buffer else []

    def reify_shapes(self, b: Builder) -> list[list[Mixed]] | None:
        if not self.dest.type.has_rank:
            return None
        return [tensor.mixed_sizes(b, self.dest) for _ in self.results]

    def verify(self) -> None:
        source, dest = self.source.type, self.dest.type
        if source.element_type is not dest.element_type:
            raise self.error("failed to verify that all of {source, dest} have same element type")
        if self.is_into_buffer:
            if self.results:
                raise self.error("memref 'dest' implies zero results")
        elif not isinstance(dest, BaseTensorType):
            raise self.error("'dest' must be a tensor or a memref")
        elif not self.results:
            raise self.error("tensor 'dest' implies exactly one tensor result")
        elif self.type is not dest:
            raise self.error("result and 'dest' types must match")
        elif self.restrict:
            raise self.error("'restrict' is valid only for memref destinations")
        if self.writable != self.is_into_buffer:
            raise self.error(
                "'writable' must be specified if and only if the destination is of memref type"
            )
        if source.has_rank and dest.has_rank and source.rank != dest.rank:
            raise self.error("rank mismatch between source and destination shape")
        if source.has_rank != dest.has_rank or not shapes_are_compatible([source, dest]):
            raise self.error("source/destination shapes are incompatible")


class _Crossing(Op):
    """An op from a tensor to a buffer or back."""

    def verify_types(self) -> None:
        source, target = self.uses[0].value.type, self.type
        if source.shape != target.shape or source.has_rank != target.has_rank:
            reason = "shapes do not match"
        elif source.element_type is not target.element_type:
            reason = "element types do not match"
        else:
            return
        raise self.plain_error(reason).followed_by(
            self.error("failed to verify that specified tensor and buffer types match")
        )


class ToTensor(_Crossing, name="bufferization.to_tensor"):
    """The contents of a buffer as a tensor."""

    buffer: Value = operand(_buffer_like, effects=READ)
    restrict: bool = flag()
    writable: bool = flag()
    result: Value = result(_tensor_like)
    syntax = """$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict
        `:` type($buffer) `to` type($result)"""

    def infer_types(self) -> list[Type]:
        return [tensor_type_of(self.buffer.type)]


class ToBuffer(_Crossing, name="bufferization.to_buffer", traits=PURE):
    """The buffer that a tensor will get."""

    tensor: Value = operand(_tensor_like)
    read_only: bool = flag()
    buffer: Value = result(_buffer_like)
    syntax = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)"


class Clone(Op, name="bufferization.clone"):
    """A buffer with the contents of another. Neither may be written afterwards."""

    input: Value = operand(any_memref, effects=READ)
    output: Value = result(any_memref, effects=WRITE | ALLOCATE)
    syntax = "$input attr-dict `:` type($input) `to` type($output)"

    def infer_types(self) -> list[Type]:
        return [self.input.type]


class Dealloc(Op, name="bufferization.dealloc", traits=INFERRED_TYPES):
    """Frees, once each, the buffers whose conditions hold and that no retained buffer aliases.

    Each result tells whether a retained buffer aliases one that would otherwise have been freed.
    """

    memrefs: Sequence[Value] = variadic(any_memref, default=())
    conditions: Sequence[Value] = variadic(i1, default=())
    retained: Sequence[Value] = variadic(any_memref, default=())
    updated_conditions: Sequence[Value] = results(i1, name="updatedConditions")
    syntax = """(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
        (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict"""

    def infer_types(self) -> list[Type]:
        return [I1] * len(self.retained)

    def verify(self) -> None:
        if len(self.memrefs) != len(self.conditions):
            raise self.error("must have the same number of conditions as memrefs to deallocate")
        if len(self.retained) != len(self.results):
            raise self.error(
                "must have the same number of updated conditions (results) as retained operands"
            )


def tensor_type_of(buffer: Type) -> BaseTensorType:
    """The type of the tensors that a buffer of this type holds."""
    if buffer.has_rank:
        return TensorType(buffer.shape, buffer.element_type)
    return UnrankedTensorType(buffer.element_type)


def _verify_op_attribute(op: Operation, name: str, _value: Attribute) -> None:
    if name != MANUAL_DEALLOCATION:
        raise op.plain_error(
            f"attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect"
        )
    if not any(effect.kind & (ALLOCATE | FREE) for effect in own_effects(op) or ()):
        raise op.error(
            f"attribute '{name}' can be used only on ops that have an allocation and/or free "
            "side effect"
        )


def _verify_signature_attribute(
    op: Operation, _index: int, is_result: bool, name: str, value: Attribute
) -> None:
    if is_result:
        return
    if name == WRITABLE:
        if not attrs.boolean.accepts(value):
            raise op.plain_error(f"'{name}' is expected to be a boolean attribute")
        if isinstance(op, Function) and op.is_declaration:
            raise op.plain_error(f"'{name}' is invalid on external functions")
    elif name == ACCESS:
        if not isinstance(value, StringAttr):
            raise op.plain_error(f"'{name}' is expected to be a string attribute")
        if value.value not in _ACCESSES:
            raise op.plain_error(f"invalid value for '{name}'")
    elif name == BUFFER_LAYOUT:
        if not value.is_memref_layout():
            raise op.plain_error(f"'{name}' is expected to be a memref layout attribute")
    else:
        raise op.plain_error(
            f"attribute '{name}' not supported as a region arg attribute by the bufferization "
            "dialect"
        )


declare_dialect("bufferization").verify_op_attribute = _verify_op_attribute
declare_dialect("bufferization").verify_signature_attribute = _verify_signature_attribute
