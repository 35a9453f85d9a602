"""The products of matrices in tensor memory."""

from __future__ import annotations

from pyopt.define import attribute, flag, operand, optional
from pyopt.define.types import any_of, i1, i32, i64
from pyopt.dialects.llvm.intrinsics.devices import declare_ops
from pyopt.dialects.nvvm.ops.base import words
from pyopt.dialects.nvvm.ops.products import SCALED_KIND
from pyopt.dialects.nvvm.ops.tensor_memory import GROUP, TENSOR, TensorCore, tensor_keywords
from pyopt.ir import I32, I64, Attribute, IntegerAttr, Value

# In the order of the numbers that intrinsics take for them.
_KINDS = ("f16", "tf32", "f8f6f4", "i8")
_COLLECTIONS = ("discard", "lastuse", "fill", "use")

_KIND = tensor_keywords("MMAKind", "mma_kind", "f8f6f4 i8 f16 tf32")
_COLLECTION = tensor_keywords("MMACollectorOp", "mma_collectorop", " ".join(_COLLECTIONS))
_BUFFER = tensor_keywords("MMACollectorBBuffer", "mma_collectorb", "b0 b1 b2 b3")
_BLOCK = tensor_keywords("MMABlockScale", "mma_block_scale", "default block16 block32")


class TensorProduct(TensorCore):
    """Starts `d = a * b`, plus `d` if it `accumulates`. An i64 describes workgroup memory."""

    d: Value = operand(TENSOR, name="matrixD")
    a: Value = operand(any_of(TENSOR, i64), name="matrixA")
    b: Value = operand(i64, name="matrixB")
    descriptor: Value = operand(i32, name="idesc")
    accumulates: Value = operand(i1, name="enableInputD")
    collection: str = attribute(_COLLECTION, name="collectorOp", default="discard")
    only = (100, 110)

    @property
    def stem(self) -> str:
        place = "shared" if self.a.type is I64 else "tensor"
        return f"llvm.{self.name.removesuffix('.block_scale')}.{place}"

    def with_numbers(self, *numbers: int) -> list[Value | Attribute]:
        last = _COLLECTIONS.index(self.collection)
        return [*self.operands, *[IntegerAttr(number, I32) for number in (*numbers, last)]]


class GroupedProduct(TensorProduct):
    """A product by one block or a pair, which may scale `d` and leave some of its lanes alone."""

    kind: str = attribute(_KIND, kw_only=True)
    group: str = attribute(GROUP, name="ctaGroup", kw_only=True)
    shifts: bool = flag(name="aShift")

    def verify_types(self) -> None:
        mask = getattr(self, "mask", None)
        if mask and mask.type.shape[0] != (4 if self.group == "cta_1" else 8):
            raise self.plain_error(
                f"Disable Output Lane of length {mask.type.shape[0]} is incompatible with "
                "CtaGroupAttr"
            )
        if self.shifts and self.a.type is I64:
            raise self.plain_error("A-shift can be applied only when matrix A is in tensor memory")
        if self.shifts and self.collection in ("fill", "use"):
            raise self.plain_error("Cannot use collector buffer operation fill or use with ashift")

    @property
    def llvm_name(self) -> str:
        scaled = ".scale_d" * len(self.uses_of("scale"))
        masked = f".disable_output_lane.cg{self.group[-1]}" * len(self.uses_of("mask"))
        return f"{self.stem}{scaled}{masked}{'.ashift' * self.shifts}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        group = [] if self.uses_of("mask") else [int(self.group[-1])]
        return self.with_numbers(_KINDS.index(self.kind), *group)


class BufferedProduct(TensorProduct):
    kind: str = attribute(_KIND, kw_only=True)
    buffer: str = attribute(_BUFFER, name="collectorBBuffer", default="b0")

    @property
    def llvm_name(self) -> str:
        return self.stem + ".zero_col_mask" * len(self.uses_of("mask"))

    def llvm_arguments(self) -> list[Value | Attribute]:
        return self.with_numbers(_KINDS.index(self.kind), int(self.buffer[-1]))


class ScaledProduct(TensorProduct):
    kind: str = attribute(SCALED_KIND, kw_only=True)
    group: str = attribute(GROUP, name="ctaGroup", kw_only=True)
    block_size: str = attribute(_BLOCK, name="blockScale", default="default")

    def verify_types(self) -> None:
        if self.block_size == "default" and self.kind == "mxf4nvf4":
            raise self.plain_error("mxf4nvf4 requires block scale attribute")
        if self.block_size == "block16" and self.kind != "mxf4nvf4":
            raise self.plain_error(f"{self.kind} kind does not support block16 attribute")

    @property
    def llvm_name(self) -> str:
        return f"{self.stem}.{self.kind}.block_scale.{self.block_size}".removesuffix(".default")

    def llvm_arguments(self) -> list[Value | Attribute]:
        return self.with_numbers(int(self.group[-1]))


def _declare_products(suffix: str, more: str, **sparsity: object) -> None:
    head = f"$d `,` $a `,` $b `,` $descriptor `,` $accumulates {more}"
    tail = "attr-dict `:` `(` type(operands) `)`"
    declare_ops(
        GroupedProduct,
        "nvvm.tcgen05.",
        f"mma{suffix}",
        "Starts a product of matrices in tensor memory.",
        **sparsity,
        scale=optional(i64, name="scaleInputD"),
        mask=optional(words(4, 8, kind="fixed-length vector"), name="disableOutputLane"),
        syntax=f"{head} (`scale` `=` $scale^)? (`mask` `=` $mask^)? {tail}",
    )
    declare_ops(
        BufferedProduct,
        "nvvm.tcgen05.",
        f"mma.ws{suffix}",
        "Starts a product of matrices in tensor memory, keeping `b` in a buffer.",
        **sparsity,
        mask=optional(i64, name="zeroColMask"),
        syntax=f"{head} (`,` $mask^)? {tail}",
    )
    declare_ops(
        ScaledProduct,
        "nvvm.tcgen05.",
        f"mma{suffix}.block_scale",
        "Starts a product of matrices in tensor memory, whose blocks have scales.",
        **sparsity,
        a_scales=operand(TENSOR, name="scaleA", kw_only=True),
        b_scales=operand(TENSOR, name="scaleB", kw_only=True),
        syntax=f"{head} `,` $a_scales `,` $b_scales {tail}",
    )


_declare_products("", "")
_declare_products(
    ".sp", "`,` $sparsity", sparsity=operand(TENSOR, name="sparseMetadata", kw_only=True)
)
