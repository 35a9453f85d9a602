"""Matrices of which each lane of a warp holds a vector, with a row for each register."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, attribute, attrs, flag, operand, result, variadic
from pyopt.define.types import exactly, index, ranked_memref
from pyopt.dialects import gpu
from pyopt.dialects.nvgpu.types import IN_WORKGROUP
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import BF16, F16, F32, F64, I16, PURE, READ, IntegerType, Value, VectorType

_VECTOR = TypeConstraint(
    "vector of any type values", lambda type: isinstance(type, VectorType) and type.rank > 0
)
_METADATA = exactly(
    VectorType((2,), I16), "fixed-length vector of 16-bit signless integer values of length 2"
)
_TYPES = "attr-dict `:` `(` type($a) `,` type($b) `,` type($c) `)` `->` type($result)"


class LoadMatrix(Op, name="nvgpu.ldmatrix"):
    """Loads `tiles` tiles of eight rows of 128 bits. Each lane gives the start of one row."""

    source: Value = operand(ranked_memref, name="srcMemref", effects=READ)
    indices: Sequence[Value] = variadic(index)
    transpose: bool = attribute(attrs.boolean)
    tiles: int = attribute(attrs.i32, name="numTiles")
    result: Value = result(_VECTOR, name="res")
    syntax = "$source `[` $indices `]` attr-dict `:` type($source) `->` type($result)"

    def verify_types(self) -> None:
        element, shape = self.type.element_type, self.type.shape
        if element is not self.source.type.element_type:
            raise self.error("failed to verify that srcMemref and res have same element type")
        if not gpu.is_in_workgroup(self.source.type):
            raise self.plain_error(f"expected nvgpu.ldmatrix srcMemref {IN_WORKGROUP}")
        if not 0 < element.width <= 32:
            raise self.plain_error("nvgpu.ldmatrix works for 32b or lower")
        if self.transpose and element.width != 16:
            raise self.plain_error("nvgpu.ldmatrix transpose works only at 16b granularity")
        if len(shape) != 2:
            raise self.plain_error("results must be 2 dimensional vector")
        if shape[1] != 32 // element.width:
            raise self.plain_error(f"expected vector register shape[1] = {32 // element.width}")
        if shape[0] != self.tiles:
            raise self.plain_error("expected vector register shape[0] and numTiles to match")


class Product(Op, traits=PURE):
    """`a * b + c`, where `sizes` are m, n and k. Factors of f32 may be rounded only `is_tf32`."""

    a: Value = operand(_VECTOR, name="matrixA")
    b: Value = operand(_VECTOR, name="matrixB")
    c: Value = operand(_VECTOR, name="matrixC")
    sizes: Sequence[int] = attribute(attrs.i64_array, name="mmaShape")
    is_tf32: bool = flag(name="tf32Enabled")
    result: Value = result(_VECTOR, name="res")

    sparsity: ClassVar[int] = 1
    """One element of `a` in so many is given."""

    def verify_types(self) -> None:
        element = self.a.type.element_type
        if element is not self.b.type.element_type:
            raise self.error("failed to verify that matrixA and matrixB have same element type")
        if len(self.sizes) != 3:
            raise self.error("expected three sizes in mmaShape")
        if element is F64 and self.sparsity > 1:
            raise self.plain_error("f64 is not supported for sparse mode")
        if element not in (IntegerType(4), IntegerType(8), F16, BF16, F32, F64):
            raise self.plain_error(
                f"expected input data type (i4,i8,f16,bf16,tf32,f64) supported by {self.name}"
            )
        shapes = dict(zip("ABC", [value.type.shape for value in self.operands]))
        for name, shape in shapes.items():
            if len(shape) != 2:
                raise self.plain_error(f"matrix{name} must be 2 dimensional vector")
        m, n, k = self.sizes
        for name, count in zip("ABC", (m * k // self.sparsity, k * n, m * n)):
            if shapes[name][0] * shapes[name][1] * 32 != count:
                shown = m * k if name == "A" else count
                raise self.error(f"expected {shown} warp-wide matrix {name} elements")
        if self.is_tf32 and element is not F32:
            raise self.error("expected tf32 tensor cores only for F32 operands")
        packed = max(32 // element.width, 1)
        m, n, k = m // 8, n // 8, k // (4 * packed)  # in tiles
        due = [(m * k // self.sparsity, packed), (k * n, packed), (m * n, 2)]
        for name, (rows, columns) in zip("ABC", due):
            if tuple(shapes[name]) != (rows, columns):
                shown = m * k if name == "A" else rows
                raise self.error(f"expected matrix {name} to be shaped ({shown} x {columns})")


class Mma(Product, name="nvgpu.mma.sync"):
    """A product of dense matrices, in a warp."""

    syntax = f"`(` $a `,` $b `,` $c `)` {_TYPES}"


class SparseMma(Product, name="nvgpu.mma.sp.sync"):
    """A product in which half of `a` is zero, and the `metadata` of some lanes says which."""

    metadata: Value = operand(_METADATA, name="sparseMetadata", kw_only=True)
    selector: int = attribute(attrs.i32, name="sparsitySelector", default=0)
    syntax = f"`(` $a `,` $b `,` $c `)` `metadata` `(` $metadata `)` {_TYPES}"
    sparsity = 2

    def verify_types(self) -> None:
        if self.selector not in (0, 1):
            raise self.error("sparsity selector should be 0 or 1")
