"""The products of matrices whose layout in registers PTX specifies."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, optional_attribute, result, variadic
from pyopt.define.terms import INTEGER, DialectAttribute, parameter
from pyopt.define.types import i32
from pyopt.dialects import llvm
from pyopt.dialects.llvm.constraints import compatible
from pyopt.dialects.nvvm.ops.base import Instruction, i16, keywords
from pyopt.dialects.nvvm.ops.matrices import ELEMENT, LAYOUT, STRUCT
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import F16, F32, F64, I32, Attribute, Type, Value, VectorType

_PAIR = VectorType((2,), F16)
_BIT_OP = keywords("MMAB1Op", "mma_b1op", "MMA binary operations", "none xor_popc and_popc")
_OVERFLOW = keywords(
    "MMAIntOverflow", "mma_int_overflow", "MMA overflow options", "wrapped satfinite"
)
_KIND = keywords("MMAKind", "mma_kind", "MMA operation kind", "f8f6f4")
_SCALES = keywords("ScaleVecSize", "scale_vec_size", "MMA Scale Vector Sizes", "x1 x2 x4")
_SCALE = keywords("BlockScaleFormat", "block_scale_format", "MMA Block Scale Format", "ue8m0 ue4m3")
SCALED_KIND = keywords(
    "MMABlockScaleKind", "block_scale_kind", "Block Scale Kind", "mxf8f6f4 mxf4 mxf4nvf4"
)
_BITS = {"f64": 64, "tf32": 32, "f16": 16, "bf16": 16, "s4": 4, "u4": 4, "b1": 1}  # or else 8
_INTEGERS = ("s8", "u8", "s4", "u4")


class ShapeAttr(DialectAttribute, name="nvvm.shape"):
    """The sizes of a product that is `m` by `k` times `k` by `n`."""

    m: int = parameter(INTEGER)
    n: int = parameter(INTEGER)
    k: int = parameter(INTEGER)
    syntax = "`<` struct(params) `>`"


def element_in(register: Type, is_sum: bool = False) -> str | None:
    """The type of the elements, as PTX names it, if that of their register tells."""
    names = {F64: "f64", F16: "f16", _PAIR: "f16", F32: "f32" if is_sum else "tf32"}
    return "s32" if is_sum and register is I32 else names.get(register)


class Product(Instruction):
    """`a * b + c`, of matrices that the lanes of a warp hold together."""

    a: Sequence[Value] = variadic(compatible, name="operandA")
    b: Sequence[Value] = variadic(compatible, name="operandB")
    c: Sequence[Value] = variadic(compatible, name="operandC")
    shape: ShapeAttr = attribute(ShapeAttr.constraint("Attribute for MMA operation shape."))
    a_type: str | None = optional_attribute(ELEMENT, name="multiplicandAPtxType")
    b_type: str | None = optional_attribute(ELEMENT, name="multiplicandBPtxType")
    result: Value = result(STRUCT, name="res")

    extras: ClassVar[dict[str, int]] = {}
    """The names and sizes of the lists of operands that follow `c`."""

    @property
    def elements(self) -> tuple[str, str]:
        a, b = [
            given or (element_in(registers[0].type) if registers else None)
            for given, registers in ((self.a_type, self.a), (self.b_type, self.b))
        ]
        if a is None or b is None:
            raise self.error("requires the types of its multiplicands")
        return a, b

    @property
    def bits(self) -> int:
        """That an element of `a` takes in its register."""
        return _BITS.get(self.elements[0], 8)

    def verify_types(self) -> None:
        element, (m, n, k) = self.elements[0], (self.shape.m, self.shape.n, self.shape.k)
        density = 2 if "selector" in self.extras else 1
        size = max(self.bits, 32)
        rows, depth = m // 8, k * self.bits // (4 * size)  # in registers of each lane
        is_quartered = (element, m, k) == ("f16", 8, 4)  # four products, by eight lanes each
        most = 4 if element == "f64" else 2 * density
        if not is_quartered and (
            n != 8
            or m not in ((8, 16) if element in (*_INTEGERS, "b1", "f64") else (16,))
            or k * self.bits % (4 * size)
            or not density <= depth <= (1 if m == 8 else most)
        ):
            raise self.error(f"unimplemented variant for MMA shape <{m}, {n}, {k}>")
        register = {"f16": _PAIR, "f64": F64}.get(element, I32)
        counts = (2, 2, 8) if is_quartered else (rows * depth // density, depth, 2 * rows)
        sums: list[list[Type]] = [[F64 if element == "f64" else F32] * counts[2]]
        if element in (*_INTEGERS, "b1"):
            sums = [[I32] * counts[2]]
        elif element == "f16" or element.startswith("e"):
            sums.append([_PAIR] * (counts[2] // 2))
        allowed = ([[register] * counts[0]], [[register] * counts[1]], sums)
        for name, values, choices in zip("ABC", (self.a, self.b, self.c), allowed):
            if [value.type for value in values] not in choices:
                due = ", ".join([f"{len(choice)}x{choice[0]}" for choice in choices])
                raise self.error(
                    f"Could not match types for the {name} operands; expected one of {due} but got "
                    + ", ".join([str(value.type) for value in values])
                )
        if self.type not in [llvm.StructType(tuple(choice)) for choice in sums]:
            raise self.error("Could not match allowed types for the result")
        if element in _INTEGERS and self.attr("intOverflowBehavior") is None:
            raise self.error("op requires intOverflowBehavior attribute")

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [*self.operands]

    @property
    def geometry(self) -> str:
        return f"m{self.shape.m}n{self.shape.n}k{self.shape.k}"

    @property
    def signature(self) -> str:
        """The types that tell its intrinsic from others."""
        assert isinstance(self.type, llvm.StructType)
        a, b = self.elements
        d, c = [element_in(type, is_sum=True) for type in (self.type.fields[0], self.c[0].type)]
        if a.startswith("e"):
            return f"{d}.{a}.{b}.{c}"
        saturation = "satfinite." * (getattr(self, "overflow", None) == "satfinite")
        return f"{d}.{c}" if a == "f16" else saturation + (a if a == b else f"{a}.{b}")


class Mma(Product, name="nvvm.mma.sync"):
    """A product of dense matrices."""

    layout_a: str = attribute(LAYOUT, name="layoutA", kw_only=True)
    layout_b: str = attribute(LAYOUT, name="layoutB", kw_only=True)
    bit_op: str | None = optional_attribute(_BIT_OP, name="b1Op")
    overflow: str | None = optional_attribute(_OVERFLOW, name="intOverflowBehavior")

    def verify_types(self) -> None:
        if self.elements[0] == "b1" and self.bit_op is None:
            raise self.error("op requires b1Op attribute")
        is_quartered = (self.elements[0], self.shape.m) == ("f16", 8)
        if (self.layout_a, self.layout_b) != ("row", "col") and not is_quartered:
            raise self.error(
                "requires layoutA = #nvvm.mma_layout<row> and layoutB = #nvvm.mma_layout<col>"
            )

    @property
    def llvm_name(self) -> str:
        stem = f"mma.{self.bit_op.replace('_', '.')}" if self.bit_op else "mma"
        return f"llvm.nvvm.{stem}.{self.geometry}.{self.layout_a}.{self.layout_b}.{self.signature}"


class Sparse(Product):
    """A product in which half of `a` is zero, and `metadata` says which."""

    metadata: Value = operand(i32, name="sparseMetadata", kw_only=True)
    selector: Value = operand(i32, name="sparsitySelector", kw_only=True)
    is_ordered: bool = flag(name="orderedMetadata")
    extras = {"sparseMetadata": 1, "selector": 1}


class SparseMma(Sparse, name="nvvm.mma.sp.sync"):
    """A product with a sparse matrix."""

    overflow: str | None = optional_attribute(_OVERFLOW, name="intOverflowBehavior")
    kind: str | None = optional_attribute(_KIND)

    @property
    def llvm_name(self) -> str:
        order, kind = ".ordered.metadata" * self.is_ordered, ".kind.f8f6f4" * bool(self.kind)
        return f"llvm.nvvm.mma.sp{order}.{self.geometry}.row.col{kind}.{self.signature}"


class Scaled(Product):
    """A product in which blocks of the factors have scales, found by a byte and a thread."""

    a_scales: Value = operand(i32, name="scaleAData", kw_only=True)
    a_byte: Value = operand(i16, name="byteIdA", kw_only=True)
    a_thread: Value = operand(i16, name="threadIdA", kw_only=True)
    b_scales: Value = operand(i32, name="scaleBData", kw_only=True)
    b_byte: Value = operand(i16, name="byteIdB", kw_only=True)
    b_thread: Value = operand(i16, name="threadIdB", kw_only=True)
    scale_count: str = attribute(_SCALES, name="scaleVecSize", kw_only=True)
    scale_type: str = attribute(_SCALE, name="blockScaleFormat", kw_only=True)
    kind: str = attribute(SCALED_KIND, kw_only=True)
    extras = {"scaleA": 3, "scaleB": 3}

    @property
    def bits(self) -> int:
        return 8 if self.kind == "mxf8f6f4" else 4

    def verify_types(self) -> None:
        scales = {
            "mxf8f6f4": [("x1", "ue8m0")],
            "mxf4": [("x2", "ue8m0")],
            "mxf4nvf4": [("x2", "ue8m0"), ("x4", "ue4m3")],
        }
        stem = "e" if self.bits == 8 else "e2m1"
        is_known = all(element.startswith(stem) for element in self.elements)
        if not is_known or (self.scale_count, self.scale_type) not in scales[self.kind]:
            raise self.error(f"unsupported Kind, ScaleVecSize and BlockScaleFormat for {self.kind}")

    @property
    def llvm_name(self) -> str:
        stem = "mma.sp.ordered.metadata" if isinstance(self, Sparse) else "mma"
        form = f"{self.geometry}.row.col.{self.kind}.scale.{self.scale_count[::-1]}"
        return f"llvm.nvvm.{stem}.block.scale.{form}.{self.signature}.{self.scale_type}"


class ScaledMma(Scaled, name="nvvm.mma.block_scale"):
    """A product of dense matrices with scales."""


class SparseScaledMma(Scaled, Sparse, name="nvvm.mma.sp.block_scale"):
    """A product with a sparse matrix, and scales."""

    extras = Sparse.extras | Scaled.extras

    def verify_types(self) -> None:
        if not self.is_ordered:
            raise self.error("'orderedMetadata' attribute is mandatory")


class WarpgroupFence(Instruction, name="nvvm.wgmma.fence.aligned"):
    """Orders the use of registers around the asynchronous products of a warpgroup."""

    syntax = "attr-dict"
    only = (90,)
    llvm_name = "llvm.nvvm.wgmma.fence.sync.aligned"


class WarpgroupCommit(Instruction, name="nvvm.wgmma.commit.group.sync.aligned"):
    """Makes a group of the products that have been started since the last."""

    syntax = "attr-dict"
    only = (90,)
    llvm_name = "llvm.nvvm.wgmma.commit_group.sync.aligned"


class WarpgroupWait(Instruction, name="nvvm.wgmma.wait.group.sync.aligned"):
    """Waits until at most `group` groups of products are under way."""

    group: int = attribute(attrs.i64)
    syntax = "attr-dict $group"
    only = (90,)
    llvm_name = "llvm.nvvm.wgmma.wait_group.sync.aligned"
