"""Products of matrices whose elements are spread over the registers of a warp."""

from __future__ import annotations

from pyopt.define import TypeConstraint, attribute, attrs, operand, result, variadic
from pyopt.define.terms import INTEGER, DialectAttribute, parameter
from pyopt.define.types import any_of, any_type, f64, i32
from pyopt.dialects import llvm
from pyopt.dialects.llvm.constraints import compatible, pointer
from pyopt.dialects.llvm.intrinsics.devices import pointer_into
from pyopt.dialects.nvvm.ops.base import Instruction, keywords
from pyopt.hints import Sequence
from pyopt.ir import F16, F32, F64, I32, Attribute, Type, Value, VectorType

STRUCT = TypeConstraint("LLVM structure type", kind=llvm.StructType)
LAYOUT = keywords("MMALayout", "mma_layout", "NVVM MMA layout", "row col")
ELEMENT = keywords(
    "MMATypes",
    "mma_type",
    "NVVM MMA types",
    "f16 f32 tf32 bf16 s8 u8 s32 s4 u4 b1 f64 e4m3 e5m2 e3m2 e2m3 e2m1",
)
_ROLE = keywords("MMAFrag", "mma_frag", "NVVM MMA frag type", "a b c")
_BITS = keywords(
    "LdStMatrixEltType",
    "ld_st_matrix_elt_type",
    "Element type for ldmatrix and stmatrix",
    "b16 b8 b8x16.b6x16_p32 b8x16.b4x16_p64",
)

_USUAL = [(16, 16, 16), (32, 8, 16), (8, 32, 16)]
# For each type of the factors: the sizes m, n and k that it comes in, and the types of the sum.
PRODUCTS = {
    "f16": (_USUAL, ("f16", "f32")),
    "s8": (_USUAL, ("s32",)),
    "u8": (_USUAL, ("s32",)),
    "tf32": ([(16, 16, 8)], ("f32",)),
    "f64": ([(8, 8, 4)], ("f64",)),
}


def sizes_for(element: str, role: str) -> list[tuple[int, int, int]]:
    """The sizes m, n and k of the products in which a matrix can be "a", "b" or "c"."""
    return [
        size
        for factor, (sizes, sums) in PRODUCTS.items()
        if (element in sums if role == "c" else element == factor)
        for size in sizes
    ]


def fragment(element: str, role: str, m: int, n: int) -> list[Type]:
    """The registers in which each thread holds its share of a matrix."""
    if element in ("s8", "u8"):
        return [I32] * ((m if role == "a" else n) // 8)
    if element == "f16":
        return [VectorType((2,), F16)] * (4 if role == "c" else 8)
    if element == "f64":
        return [F64] * (2 if role == "c" else 1)
    return [I32] * 4 if element == "tf32" else [F32 if element == "f32" else I32] * 8


def packed(registers: Sequence[Type]) -> Type:
    return F64 if list(registers) == [F64] else llvm.StructType(tuple(registers))


class WarpMatrix(Instruction):
    """An op on the matrices of a product that is `m` by `k` times `k` by `n`."""

    m: int = attribute(attrs.i32)
    n: int = attribute(attrs.i32)
    k: int = attribute(attrs.i32)

    @property
    def stem(self) -> str:
        return f"llvm.nvvm.wmma.m{self.m}n{self.n}k{self.k}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [*self.operands]

    def registers(self, element: str, role: str) -> list[Type]:
        if (self.m, self.n, self.k) not in sizes_for(element, role):
            raise self.error("invalid attribute combination")
        return fragment(element, role, self.m, self.n)

    def verify_address(self, address: Value, what: str) -> None:
        if address.type not in [llvm.PointerType(space) for space in (0, 1, 3)]:
            raise self.error(f"expected {what} pointer in memory space 0, 1, 3")

    def verify_result(self, due: list[Type]) -> None:
        if self.type is not packed(due):
            raise self.error(
                f"expected destination type is a structure of {len(due)} elements of type "
                f"'{due[0]}'"
            )


class WmmaLoad(WarpMatrix, name="nvvm.wmma.load"):
    """Loads a matrix whose rows or columns are `stride` elements apart."""

    address: Value = operand(pointer, name="ptr")
    stride: Value = operand(i32)
    layout: str = attribute(LAYOUT)
    element: str = attribute(ELEMENT, name="eltype")
    role: str = attribute(_ROLE, name="frag")
    result: Value = result(any_of(STRUCT, f64), name="res")
    syntax = "$address `,` $stride attr-dict `:` functional-type($address, $result)"

    def verify_types(self) -> None:
        self.verify_address(self.address, "source")
        self.verify_result(self.registers(self.element, self.role))

    @property
    def llvm_name(self) -> str:
        return f"{self.stem}.load.{self.role}.{self.layout}.stride.{self.element}"


class WmmaStore(WarpMatrix, name="nvvm.wmma.store"):
    """Stores a sum."""

    address: Value = operand(pointer, name="ptr")
    values: Sequence[Value] = variadic(compatible, name="args")
    stride: Value = operand(i32)
    layout: str = attribute(LAYOUT)
    element: str = attribute(ELEMENT, name="eltype")
    syntax = """$address `,` $stride `,` $values attr-dict
        `:` qualified(type($address)) `,` type($values)"""

    def verify_types(self) -> None:
        self.verify_address(self.address, "operands to be a source")
        due = self.registers(self.element, "c")
        if len(self.values) != len(due):
            raise self.error(f"expected {len(due)} data operands")
        if [value.type for value in self.values] != due:
            raise self.error(f"expected data operands of type '{due[0]}'")

    @property
    def llvm_name(self) -> str:
        return f"{self.stem}.store.d.{self.layout}.stride.{self.element}"


class WmmaProduct(WarpMatrix, name="nvvm.wmma.mma"):
    """`a * b + c`, given the registers of each in turn."""

    values: Sequence[Value] = variadic(compatible, name="args")
    layout_a: str = attribute(LAYOUT, name="layoutA")
    layout_b: str = attribute(LAYOUT, name="layoutB")
    factor: str = attribute(ELEMENT, name="eltypeA")
    sum: str = attribute(ELEMENT, name="eltypeB")
    result: Value = result(STRUCT, name="res")
    syntax = "$values attr-dict `:` functional-type($values, $result)"

    def verify_types(self) -> None:
        a, b = [self.registers(self.factor, role) for role in "ab"]
        if self.sum not in PRODUCTS[self.factor][1]:
            raise self.error("invalid attribute combination")
        c = self.registers(self.sum, "c")
        if len(self.uses) != len(a + b + c):
            raise self.error(f"expected {len(a + b + c)} arguments")
        for number, (type, due) in enumerate(zip(self.operand_types, a + b + c)):
            if type is not due:
                raise self.error(f"expected argument {number} to be of type '{due}'")
        self.verify_result(c)

    @property
    def llvm_name(self) -> str:
        types = f"{self.sum}.{self.sum}" if self.factor == "f16" else self.factor
        return f"{self.stem}.mma.{self.layout_a}.{self.layout_b}.{types}"


class TileShapeAttr(DialectAttribute, name="nvvm.ld_st_matrix_shape"):
    """The sizes of each tile that `nvvm.ldmatrix` or `nvvm.stmatrix` moves."""

    m: int = parameter(INTEGER)
    n: int = parameter(INTEGER)
    syntax = "`<` struct(params) `>`"


class TileAccess(Instruction):
    """Moves tiles between workgroup memory and a warp. Each lane gives the address of one row."""

    address: Value = operand(pointer_into(3), name="ptr")
    layout: str = attribute(LAYOUT)
    shape: TileShapeAttr = attribute(
        TileShapeAttr.constraint("Matrix shape for ldmatrix and stmatrix")
    )
    element: str = attribute(_BITS, name="eltType")

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [*self.operands]

    def name_for(self, count: int) -> str:
        form = f"m{self.shape.m}n{self.shape.n}.x{count}{'.trans' * (self.layout == 'col')}"
        return f"llvm.{self.name}.sync.aligned.{form}.{self.element}"

    def require(self, holds: bool, what: str) -> None:
        if not holds:
            raise self.error(f"expected {what} for {self.shape.m}x{self.shape.n} matrix")


class LoadTiles(TileAccess, name="nvvm.ldmatrix"):
    """Loads `count` tiles."""

    count: int = attribute(attrs.i32, name="num")
    result: Value = result(any_type, name="res")
    syntax = "$address attr-dict `:` functional-type($address, $result)"

    def verify_types(self) -> None:
        sizes, is_packed = (self.shape.m, self.shape.n), "." in self.element
        if sizes == (16, 16):
            self.require(self.count in (1, 2), "num attribute to be 1 or 2")
            self.require(self.layout == "col", "layout to be col")
            kinds = "b8, b8x16.b4x16_p64 or b8x16.b6x16_p32"
            self.require(self.element != "b16", f"element type to be {kinds}")
        elif sizes not in ((8, 8), (8, 16)):
            raise self.error("expected shape to be 8x8, 8x16 or 16x16")
        self.require(self.count in (1, 2, 4), "num attribute to be 1, 2 or 4")
        if sizes == (8, 8):
            self.require(self.element == "b16", "element type to be b16")
        elif sizes == (8, 16):
            self.require(self.layout == "row", "layout to be row")
            self.require(is_packed, "element type to be b8x16.b4x16_p64 or b8x16.b6x16_p32")
        registers = self.count * self.shape.m // 8
        if registers == 1 and self.type is not I32:
            raise self.error("expected destination type is i32")
        if registers > 1 and self.type is not packed([I32] * registers):
            raise self.error(
                f"expected destination type is a structure of {registers} elements of type i32"
            )

    @property
    def llvm_name(self) -> str:
        return self.name_for(self.count)


class StoreTiles(TileAccess, name="nvvm.stmatrix"):
    """Stores a tile for each of `sources`."""

    sources: Sequence[Value] = variadic(i32)
    syntax = "$address `,` $sources attr-dict `:` type(operands)"

    def verify_types(self) -> None:
        if len(self.sources) not in (1, 2, 4):
            raise self.error("expected num attribute to be 1, 2 or 4")
        if (self.shape.m, self.shape.n) not in ((8, 8), (16, 8)):
            raise self.error("expected shape to be 8x8 or 16x8")
        due = "b16" if self.shape.m == 8 else "b8"
        self.require(self.element == due, f"element type to be {due.upper()}")
        self.require(self.shape.m == 8 or self.layout == "col", "layout to be col")

    @property
    def llvm_name(self) -> str:
        return self.name_for(len(self.sources))
