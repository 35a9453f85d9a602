"""Copies between global and workgroup memory, during which a thread goes on."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    result,
    variadic,
)
from pyopt.define.types import exactly, i1, index, ranked_memref
from pyopt.dialects import gpu
from pyopt.dialects.nvgpu.types import IN_WORKGROUP, TOKEN, TensorMapType
from pyopt.hints import Sequence
from pyopt.ir import INDEX, READ, WRITE, Value

_TOKEN = exactly(TOKEN, "device async token type")
_TENSOR_MAP = TensorMapType.constraint("TensorMap descriptor")


class Copy(Op, name="nvgpu.device_async_copy"):
    """Starts to copy `count` elements to workgroup memory. Those after `available` become zeros."""

    target: Value = operand(ranked_memref, name="dst", effects=WRITE)
    target_indices: Sequence[Value] = variadic(index, name="dstIndices")
    source: Value = operand(ranked_memref, name="src", effects=READ)
    source_indices: Sequence[Value] = variadic(index, name="srcIndices")
    count: int = attribute(attrs.integer(INDEX), name="dstElements")
    available: Value | None = optional(index, name="srcElements")
    bypasses_cache: bool = flag(name="bypassL1")
    token: Value = result(_TOKEN, name="asyncToken")
    syntax = """$source `[` $source_indices `]` `,` $target `[` $target_indices `]` `,` $count
        (`,` $available^)? attr-dict `:` type($source) `to` type($target)"""

    @property
    def bytes(self) -> int:
        return self.target.type.element_type.width * self.count // 8

    def verify_types(self) -> None:
        ends = {
            "source": (self.source.memref_type, self.source_indices),
            "destination": (self.target.memref_type, self.target_indices),
        }
        for name, (type, _) in ends.items():
            if (layout := type.strides_and_offset()) is None or layout[0][-1:] not in ((), (1,)):
                raise self.plain_error(f"{name} memref most minor dim must have unit stride")
        element = self.target.type.element_type
        if not gpu.is_in_workgroup(self.target.type):
            raise self.plain_error(f"destination memref {IN_WORKGROUP}")
        if element is not self.source.type.element_type:
            raise self.plain_error("source and destination must have the same element type")
        for name, (type, indices) in ends.items():
            if len(indices) != type.rank:
                raise self.error(f"expected {type.rank} {name} indices, got {len(indices)}")
        if not (width := element.width):
            raise self.error("copies only integers and floats")
        if self.bytes not in (4, 8, 16):
            counts = "".join([f"{bits // width}, " for bits in (32, 64) if bits >= width])
            raise self.plain_error(
                f"Requested copy elements is {self.count} with width {width}. But copy elements "
                f"could be one of {counts}{128 // width}."
            )
        if self.bypasses_cache and self.bytes != 16:
            raise self.error(
                f"bypassL1 does not satify alignment for '{self.target.type}' with destination "
                f"element {self.count}. Unset bypassL1, or set destination element to "
                f"{128 // width}"
            )


class CreateGroup(Op, name="nvgpu.device_async_create_group"):
    """Makes a group of the copies that have been started since the last."""

    copies: Sequence[Value] = variadic(_TOKEN, name="inputTokens")
    token: Value = result(_TOKEN, name="asyncToken")
    syntax = "$copies attr-dict"


class Wait(Op, name="nvgpu.device_async_wait"):
    """Waits until at most `groups` groups of copies are under way, or none."""

    token: Value = operand(_TOKEN, name="asyncDependencies")
    groups: int | None = optional_attribute(attrs.i32, name="numGroups")
    syntax = "$token attr-dict"


class StoreBox(Op, name="nvgpu.tma.async.store"):
    """Starts to copy workgroup memory to the box at `coordinates` of a tensor."""

    source: Value = operand(ranked_memref, name="src", effects=READ)
    descriptor: Value = operand(_TENSOR_MAP, name="tensorMapDescriptor", effects=WRITE)
    coordinates: Sequence[Value] = variadic(index)
    predicate: Value | None = optional(i1)
    syntax = """$source `to` $descriptor `[` $coordinates `]` (`,` `predicate` `=` $predicate^)?
        attr-dict `:` type($source) `->` type($descriptor)"""

    def verify_types(self) -> None:
        map, source = self.descriptor.type, self.source.type
        assert isinstance(map, TensorMapType)
        box = map.tensor
        if map.interleave != "none":
            raise self.plain_error("Interleave options are not supported yet.")
        if not gpu.is_in_workgroup(box):
            raise self.plain_error(
                "the tensor map descriptor has incorrect address space, it must be shared memory "
                "address space."
            )
        if not box.has_static_shape:
            raise self.plain_error("the tensor map descriptor must be static shaped")
        for size in [size for size in box.shape if not 1 <= size <= 256]:
            raise self.plain_error(
                f"the tensor map descriptor must have dimensions between 1 and 256 but it is {size}"
            )
        if box.rank > 1 and map.swizzle != "none":
            row, due = box.shape[-1] * box.element_type.width // 8, int(map.swizzle[8:-1])
            if row != due:
                raise self.plain_error(
                    f"the tensormap descriptor must have last dimension of {due} bytes but it is "
                    f"{row} bytes"
                )
        if box.element_type is not source.element_type:
            raise self.plain_error(
                "the element type of tensor map descriptor and memref must be same"
            )
        if not gpu.is_in_workgroup(source):
            raise self.plain_error(
                "the destination memref has incorrect address space, it must be shared memory "
                "address space."
            )
        if box.shape != source.shape:
            raise self.plain_error(f"memref and tensor map shapes mismatch '{box}' != '{source}'")
        if len(self.coordinates) > 5:
            raise self.plain_error("Maximum 5 coordinates are supported.")
        if len(self.coordinates) != box.rank:
            raise self.plain_error(
                "number of coordinates do not match with the rank of tensor descriptor map."
            )
