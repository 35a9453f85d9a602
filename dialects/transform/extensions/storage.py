"""Steps that say where the operands and results of linalg and tensor ops are kept."""

from __future__ import annotations

from pyopt.define import (
    Same,
    TypeConstraint,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    result,
)
from pyopt.dialects.scf.ops.parallel import device_mapping
from pyopt.dialects.transform.base import Rewrite, Step, Update
from pyopt.dialects.transform.types import AnyOpType, AnyValueType, op_handle, value_handle
from pyopt.hints import Sequence
from pyopt.ir import FREE, ArrayAttr, Attribute, Use, Value

_COPIES = "bufferization.materialize_in_destination", "memref.copy", "linalg.copy"
_tensor = Same(value_handle)


class Promote(Rewrite, name="transform.structured.promote"):
    """Makes an op work on copies of the subviews that it takes, in new buffers."""

    operands_to_promote: Sequence[int] = attribute(attrs.i64_array, default=())
    use_full_tile_buffers: Sequence[bool] = attribute(attrs.bool_array, default=())
    use_full_tiles_by_default: bool = flag()
    use_original_subview_size: bool = flag()
    use_alloca: bool = flag()
    memory_space: Attribute | None = optional_attribute(attrs.any_attribute)
    mapping: ArrayAttr | None = optional_attribute(device_mapping)
    alignment: int | None = optional_attribute(attrs.i64)
    transformed: Value = result(op_handle)
    reports_lost_ops = True


class PromoteTensor(Step, name="transform.structured.promote_tensor"):
    """Makes the users of a tensor take a copy, which will have a buffer of its own."""

    tensor: Value = operand(_tensor)
    memory_space: Attribute | None = optional_attribute(attrs.any_attribute)
    promoted: Value = result(_tensor)
    syntax = "(`to` $memory_space^)? $tensor attr-dict `:` type($tensor)"


class BufferizeToAllocation(Step, name="transform.structured.bufferize_to_allocation"):
    """Gives the result of an op a new buffer, and makes the op write to that."""

    target: Value = operand(op_handle, effects=FREE)
    memory_space: Attribute | None = optional_attribute(attrs.any_attribute)
    memcpy_op: str = attribute(attrs.string, default=_COPIES[0])
    alloc_op: str = attribute(attrs.string, default="memref.alloc")
    bufferize_destination_only: bool = flag()
    emit_dealloc: bool = flag()
    allocated_buffer: Value = result(TypeConstraint("", kind=AnyValueType, only=AnyValueType()))
    new_ops: Value = result(TypeConstraint("", kind=AnyOpType, only=AnyOpType()))
    syntax = "$target attr-dict `:` type($target)"
    reports_lost_ops = True

    def consumed_uses(self) -> Sequence[Use]:
        return () if self.bufferize_destination_only else self.uses

    def verify(self) -> None:
        if self.memcpy_op not in _COPIES:
            raise self.error("unsupported memcpy op")
        if self.alloc_op not in ("memref.alloc", "memref.alloca"):
            raise self.error("unsupported alloc op")


class InDestinationStyle(Rewrite, name="transform.structured.rewrite_in_destination_passing_style"):
    """Turns a tensor.pad, generate or from_elements into ops that write to an empty tensor."""

    transformed: Value = result(op_handle)
    reports_lost_ops = True


class EliminateEmptyTensors(Update, name="transform.structured.eliminate_empty_tensors"):
    """Computes an input that starts as an empty tensor in an init that its user does not read."""


class CopyToMemref(Rewrite, name="transform.structured.linalg_copy_to_memref"):
    """Turns a linalg.copy on buffers into a memref.copy."""

    transformed: Value = result(op_handle)


class InsertSliceToCopy(Rewrite, name="transform.structured.insert_slice_to_copy"):
    """Spells out, as a linalg.copy, the copying that the insertion of a slice implies."""

    transformed: Value = result(op_handle)
