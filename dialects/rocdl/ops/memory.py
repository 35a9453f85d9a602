"""Loads that transpose, copies into workgroup memory, and barriers that live in it."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional_attribute, result
from pyopt.define.types import exactly, i32, i64
from pyopt.dialects.llvm import constraints
from pyopt.dialects.llvm.constraints import compatible, pointer
from pyopt.dialects.llvm.intrinsics.devices import declare_ops, pointer_into
from pyopt.dialects.rocdl.ops.threads import SHARED, Instruction
from pyopt.ir import I16, PURE, ArrayAttr, Value

_GLOBAL = pointer_into(1)
_BOTH_TYPES = "attr-dict `:` qualified(type($source)) `,` qualified(type($target))"


class Access(Instruction):
    """Touches memory."""

    alias_scopes: ArrayAttr | None = optional_attribute(constraints.alias_scopes)
    noalias_scopes: ArrayAttr | None = optional_attribute(constraints.alias_scopes)
    tbaa: ArrayAttr | None = optional_attribute(constraints.tbaa_tags)


def _declare_transposing(prefix: str, names: str, space: int) -> None:
    declare_ops(
        Access,
        prefix,
        names,
        "Loads this lane's share of a matrix, transposed.",
        ptr=operand(pointer_into(space)),
        result=result(compatible, name="res"),
        syntax="$ptr attr-dict `:` qualified(type($ptr)) `->` type($result)",
    )


_declare_transposing("rocdl.global.load.", "tr4.b64 tr.b64 tr6.b96 tr.b128", 1)
_declare_transposing("rocdl.ds.load.", "tr4.b64 tr8.b64 tr6.b96 tr16.b128", 3)

declare_ops(
    Access,
    "rocdl.",
    "load.to.lds",
    "Copies `size` bytes for each lane into workgroup memory.",
    source=operand(pointer, name="globalPtr"),
    target=operand(SHARED, name="ldsPtr"),
    size=attribute(attrs.i32),
    offset=attribute(attrs.i32),
    aux=attribute(attrs.i32),
    syntax="$source `,` $target `,` $size `,` $offset `,` $aux attr-dict `:` type($source)",
)
declare_ops(
    Access,
    "rocdl.global.load.async.to.lds.",
    "b8 b32 b64 b128",
    "Starts a copy into workgroup memory.",
    source=operand(_GLOBAL, name="globalPtr"),
    target=operand(SHARED, name="ldsPtr"),
    offset=attribute(attrs.i32),
    aux=attribute(attrs.i32),
    syntax=f"$source `,` $target `,` $offset `,` $aux {_BOTH_TYPES}",
)
declare_ops(
    Access,
    "rocdl.cluster.load.async.to.lds.",
    "b8 b32 b64 b128",
    "Starts a copy into the memory of each workgroup in `mask`.",
    source=operand(_GLOBAL, name="globalPtr"),
    target=operand(SHARED, name="ldsPtr"),
    offset=attribute(attrs.i32),
    cpol=attribute(attrs.i32),
    mask=operand(i32),
    syntax=f"$source `,` $target `,` $offset `,` $cpol `,` $mask {_BOTH_TYPES}",
)
declare_ops(
    Access,
    "rocdl.ds.atomic.",
    "async.barrier.arrive.b64",
    "Arrives at a barrier in workgroup memory once the copies are done.",
    ptr=operand(SHARED, name="barrierPtr"),
    syntax="$ptr attr-dict `:` qualified(type($ptr))",
)
declare_ops(
    Access,
    "rocdl.ds.atomic.",
    "barrier.arrive.rtn.b64",
    "Arrives at a barrier in workgroup memory, and gives its former state.",
    ptr=operand(SHARED, name="barrierPtr"),
    val=operand(i64),
    result=result(i64, name="res"),
    syntax="$ptr `,` $val attr-dict `:` qualified(type($ptr)) `,` type($val) `->` type($result)",
)


class MakeBufferResource(Instruction, name="rocdl.make.buffer.rsrc", traits=PURE):
    """A pointer that knows the bounds of its buffer."""

    base: Value = operand(pointer)
    stride: Value = operand(exactly(I16, "16-bit signless integer"))
    count: Value = operand(i64, name="numRecords")
    flags: Value = operand(i32)
    result: Value = result(pointer, name="res")
    syntax = "operands attr-dict `:` type($base) `to` type($result)"
