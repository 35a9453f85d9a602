"""Instructions of AVX-512."""

from __future__ import annotations

from pyopt.define import Derived, Op, attrs, operand, optional, optional_attribute, result
from pyopt.define.types import any_of, exactly, f32, f64, i1, i8, i32, i64
from pyopt.dialects.vector.constraints import same
from pyopt.dialects.x86vector.constraints import bf16, register, verify_groups
from pyopt.ir import I1, PURE, ElementsAttr, IntegerType, Value, VectorType

_numbers = register((16, 8), f32, i32, f64, i64)
_floats = register((16, 8), f32, f64)
_compressed = same(_numbers, "a, dst")
_rounded, _scaled = same(_floats, "src, a, dst"), same(_floats, "src, a, b, dst")
_integers = same(register((16, 8), i32, i64), "a, b")
_sums = same(register((4, 8, 16), f32), "src, dst")
_pairs = same(register((8, 16, 32), bf16), "a, b")


def _mask_vector(source: str, name: str, of: str) -> Derived:
    summary = f"{name} has the same number of bits as elements in {of}"
    return Derived(register((16, 8), i1), source, lambda t: VectorType(t.shape[:1], I1), summary)


def _mask_integer(name: str) -> Derived:
    masks = any_of(exactly(IntegerType(16), "16-bit signless integer"), i8)
    summary = f"{name} has the same number of bits as elements in dst"
    return Derived(masks, "dst", lambda type: IntegerType(type.shape[0]), summary)


class MaskCompress(Op, name="x86vector.avx512.mask.compress", traits=PURE):
    """The lanes of `a` that `k` sets, moved to the front.

    The lanes after them are those of `src` or `constant_src`, or else zero.
    """

    k: Value = operand(_mask_vector("dst", "`k`", "`dst`"))
    a: Value = operand(_compressed)
    src: Value | None = optional(_numbers)
    constant_src: ElementsAttr | None = optional_attribute(attrs.elements)
    dst: Value = result(_compressed)
    syntax = "$k `,` $a (`,` $src^)? attr-dict `:` type($dst) (`,` type($src)^)?"

    def verify(self) -> None:
        if self.src is not None and self.constant_src is not None:
            raise self.plain_error("cannot use both src and constant_src")
        for name, rest in (("src", self.src), ("constant_src", self.constant_src)):
            if rest is not None and rest.type is not self.type:
                raise self.plain_error(f"failed to verify that {name} and dst have same type")


class MaskRoundScale(Op, name="x86vector.avx512.mask.rndscale", traits=PURE):
    """`src` rounded as the constant `k` says, in the lanes that `imm` sets; elsewhere, `a`."""

    src: Value = operand(_rounded)
    k: Value = operand(i32)
    a: Value = operand(_rounded)
    imm: Value = operand(_mask_integer("imm"))
    rounding: Value = operand(i32)
    dst: Value = result(_rounded)
    syntax = "$src `,` $k `,` $a `,` $imm `,` $rounding attr-dict `:` type($dst)"


class MaskScaleF(Op, name="x86vector.avx512.mask.scalef", traits=PURE):
    """`src` times two to the floor of `a`, in the lanes that `k` sets; elsewhere, `b`."""

    src: Value = operand(_scaled)
    a: Value = operand(_scaled)
    b: Value = operand(_scaled)
    k: Value = operand(_mask_integer("k"))
    rounding: Value = operand(i32)
    dst: Value = result(_scaled)
    syntax = "$src `,` $a `,` $b `,` $k `,` $rounding attr-dict `:` type($dst)"


class Intersect(Op, name="x86vector.avx512.vp2intersect", traits=PURE):
    """For each operand, a mask of the lanes whose number is also in the other."""

    a: Value = operand(_integers)
    b: Value = operand(_integers)
    k1: Value = result(_mask_vector("a", "k1", "a"), hint="k1")
    k2: Value = result(_mask_vector("a", "k2", "b"), hint="k2")
    syntax = "$a `,` $b attr-dict `:` type($a)"


class DotBF16(Op, name="x86vector.avx512.dot", traits=PURE):
    """Adds to each lane of `src` the dot product of two elements of `a` and of `b`."""

    src: Value = operand(_sums)
    a: Value = operand(_pairs)
    b: Value = operand(_pairs)
    dst: Value = result(_sums)
    syntax = "$src `,` $a `,` $b attr-dict `:` type($a) `->` type($src)"

    def verify(self) -> None:
        verify_groups(self, self.a, 2, "`a` has twice an many elements as `src`")


class F32ToBF16(Op, name="x86vector.avx512.cvt.packed.f32_to_bf16", traits=PURE):
    """Rounds each lane to the nearest bf16."""

    a: Value = operand(register((8, 16), f32))
    dst: Value = result(register((8, 16), bf16))
    syntax = "$a attr-dict `:` type($a) `->` type($dst)"

    def verify(self) -> None:
        if self.a.type.num_elements != self.type.num_elements:
            raise self.error("failed to verify that all of {a, dst} have same element count")
