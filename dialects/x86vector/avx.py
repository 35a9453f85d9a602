"""Instructions on registers of 128 and 256 bits."""

from __future__ import annotations

from pyopt.define import Op, Same, operand, result
from pyopt.define.types import any_of, container_of, f32, i8, i32
from pyopt.dialects.vector.constraints import same
from pyopt.dialects.x86vector.constraints import bf16, f16, register, verify_groups
from pyopt.ir import PURE, READ, MemRefType, Value

_floats = Same(register((8,), f32), "requires the same type for all operands and results")
_sums = same(register((4, 8), i32), "w, dst")
_bytes = same(register((16, 32), i8), "a, b")


class Rsqrt(Op, name="x86vector.avx.rsqrt", traits=PURE):
    """The reciprocal of each square root, to about 11 bits."""

    a: Value = operand(_floats)
    result: Value = result(_floats, name="b")
    syntax = "$a attr-dict `:` type($a)"


class Dot(Op, name="x86vector.avx.intr.dot", traits=PURE):
    """Fills each half of the result with the dot product of the operands' halves."""

    a: Value = operand(_floats)
    b: Value = operand(_floats)
    result: Value = result(_floats, name="res")
    syntax = "$a `,` $b attr-dict `:` type($result)"


class DotInt8(Op, name="x86vector.avx.dot.i8", traits=PURE):
    """Adds to each lane of `w` the dot product of four signed bytes of `a` and of `b`."""

    w: Value = operand(_sums)
    a: Value = operand(_bytes)
    b: Value = operand(_bytes)
    dst: Value = result(_sums)
    syntax = "$w `,` $a `,` $b attr-dict `:` type($a) `->` type($w)"

    def verify(self) -> None:
        verify_groups(self, self.a, 4, "`a` has four times elements as `w`")


class WideningLoad(Op):
    """Reads floats of 16 bits from the start of a memref, as f32."""

    a: Value = operand(container_of(MemRefType, "memref", any_of(bf16, f16)), effects=READ)
    dst: Value = result(register((4, 8), f32))
    syntax = "$a attr-dict `:` type($a) `->` type($dst)"


class BroadcastToF32(WideningLoad, name="x86vector.avx.bcst_to_f32.packed"):
    """The first element of a memref, as f32, in every lane."""


class EvenToF32(WideningLoad, name="x86vector.avx.cvt.packed.even.indexed_to_f32"):
    """Elements 0, 2, 4 and so on of a memref, as f32."""


class OddToF32(WideningLoad, name="x86vector.avx.cvt.packed.odd.indexed_to_f32"):
    """Elements 1, 3, 5 and so on of a memref, as f32."""
