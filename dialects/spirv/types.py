"""The types of the spirv dialect, and the builtin ones that it accepts."""

from __future__ import annotations

from pyopt.define import TypeConstraint
from pyopt.define.terms import BOOLEAN, INTEGER, TYPE, DialectType, list_of, parameter
from pyopt.define.types import any_of, exactly
from pyopt.dialects.spirv.enums import MATRIX_USE, SCOPE, STORAGE_CLASS
from pyopt.hints import Self, Sequence
from pyopt.ir import BF16, F16, F32, F64, I1, NONE, IntegerType, Type, VectorType, declare_dialect
from pyopt.syntax import AttributeParser, AttributePrinter

# The storage classes whose layout the host sees.
LAID_OUT = ("PhysicalStorageBuffer", "PushConstant", "StorageBuffer", "Uniform")

declare_dialect("spirv").unknown_type_message = "unknown SPIR-V type: "


def _parse_member(p: AttributeParser) -> Type:
    start, type = p.start, p.type()
    if not is_valid(type):
        raise p.error(f"cannot use '{type}' to compose SPIR-V types", start)
    return type


class PointerType(DialectType, name="spirv.ptr"):
    """A pointer into one storage class."""

    pointee: Type = parameter(TYPE)
    storage: str = parameter(STORAGE_CLASS)
    syntax = "`<` $pointee `,` $storage `>`"

    def problem(self) -> str | None:
        is_fine = is_valid(self.pointee)
        return None if is_fine else f"cannot use '{self.pointee}' to compose SPIR-V types"


class BaseArrayType(DialectType):
    """Elements that are `stride` bytes apart, if that is not 0."""

    element: Type = parameter(TYPE)
    stride: int = parameter(INTEGER)

    @staticmethod
    def parse_elements(p: AttributeParser) -> tuple[Type, int]:
        element, stride = _parse_member(p), 0
        if p.accept(","):
            p.expect("stride")
            p.expect("=")
            start, stride = p.start, p.integer()
            if stride <= 0:
                raise p.error("ArrayStride must be greater than zero", start)
        p.expect(">")
        return element, stride

    def print_elements(self, p: AttributePrinter) -> None:
        p.type(self.element)
        p.write(f", stride={self.stride}>" if self.stride else ">")


class ArrayType(BaseArrayType, name="spirv.array"):
    """An array of a fixed length."""

    length: int = parameter(INTEGER)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        start, sizes = p.start, p.dimension_list(allow_dynamic=False)
        if len(sizes) != 1:
            raise p.error("expected single integer for array element count", start)
        if not sizes[0]:
            raise p.error("expected array length greater than 0", start)
        return cls(*cls.parse_elements(p), sizes[0])

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f"<{self.length} x ")
        self.print_elements(p)


class RuntimeArrayType(BaseArrayType, name="spirv.rtarray"):
    """An array as long as the buffer that is bound to it."""

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        return cls(*cls.parse_elements(p))

    def print_body(self, p: AttributePrinter) -> None:
        p.write("<")
        self.print_elements(p)


class StructType(DialectType, name="spirv.struct"):
    """Members, of which all or none have an offset in bytes."""

    members: Sequence[Type] = parameter(list_of(TYPE))
    offsets: Sequence[int] = parameter(list_of(INTEGER), default=())
    is_block: bool = parameter(BOOLEAN, default=False)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        offsets: list[int] = []

        def member() -> Type:
            type = _parse_member(p)
            if p.accept("["):
                offsets.append(p.integer())
                p.expect("]")
            return type

        p.expect("<")
        members = p.list_of(member, "()")
        if offsets and len(offsets) != len(members):
            raise p.error("offset specification must be given for all members")
        is_block = p.accept(",")
        if is_block:
            p.expect("Block")
        p.expect(">")
        return cls(members, offsets, is_block)

    def print_body(self, p: AttributePrinter) -> None:
        p.write("<(")
        for index, member in enumerate(self.members):
            p.write(", " if index else "")
            p.type(member)
            p.write(f" [{self.offsets[index]}]" if self.offsets else "")
        p.write("), Block>" if self.is_block else ")>")


class MatrixType(DialectType, name="spirv.coopmatrix"):
    """A matrix that the threads of a scope hold together."""

    rows: int = parameter(INTEGER)
    columns: int = parameter(INTEGER)
    element: Type = parameter(TYPE)
    scope: str = parameter(SCOPE)
    use: str = parameter(MATRIX_USE)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        start, sizes = p.start, p.dimension_list(allow_dynamic=False)
        if len(sizes) != 2:
            raise p.error("expected row and column count", start)
        element = _parse_member(p)
        p.expect(",")
        scope = str(SCOPE.parse(p))
        p.expect(",")
        use = str(MATRIX_USE.parse(p))
        p.expect(">")
        return cls(sizes[0], sizes[1], element, scope, use)

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f"<{self.rows}x{self.columns}x{self.element}, {self.scope}, {self.use}>")

    def problem(self) -> str | None:
        return None if is_scalar(self.element) else "a cooperative matrix must be of scalars"


def is_scalar(type: Type) -> bool:
    if isinstance(type, IntegerType):
        return type.width in (1, 8, 16, 32, 64)
    return type in (F16, BF16, F32, F64)


def is_vector(type: Type) -> bool:
    if not isinstance(type, VectorType) or type.rank != 1 or type.is_scalable:
        return False
    return type.shape[0] in (2, 3, 4, 8, 16) and is_scalar(type.element_type)


def is_composite(type: Type) -> bool:
    return is_vector(type) or isinstance(type, BaseArrayType | StructType | MatrixType)


def is_valid(type: Type) -> bool:
    return is_scalar(type) or is_composite(type) or isinstance(type, PointerType)


def member_count(type: Type) -> int | None:
    """Of a composite; None if it is known only when the program runs."""
    if isinstance(type, StructType):
        return len(type.members)
    if isinstance(type, ArrayType):
        return type.length
    return type.num_elements if isinstance(type, VectorType) else None


def lane_count(type: Type) -> int:
    """The length of a vector, and 1 for any other type."""
    return type.num_elements if isinstance(type, VectorType) else 1


def member_type(type: Type, index: int) -> Type:
    if isinstance(type, StructType):
        return type.members[index]
    return type.element if isinstance(type, BaseArrayType | MatrixType) else type.element_type


def pointer_of(type: Type) -> PointerType:
    assert isinstance(type, PointerType)
    return type


def _or_vector(scalar: TypeConstraint) -> TypeConstraint:
    name = scalar.summary
    return TypeConstraint(
        f"{name} or fixed-length vector of {name} values of length 2/3/4/8/16",
        lambda type: scalar.accepts(type.element_type if is_vector(type) else type),
    )


def or_matrix(scalar: TypeConstraint) -> TypeConstraint:
    """What arithmetic accepts."""
    plain = _or_vector(scalar)
    return TypeConstraint(
        f"{plain.summary} or Cooperative Matrix of {scalar.summary} values",
        lambda t: scalar.accepts(t.element) if isinstance(t, MatrixType) else plain.accepts(t),
    )


def vector_of(element: TypeConstraint, *lengths: int) -> TypeConstraint:
    lengths = lengths or (2, 3, 4, 8, 16)
    return TypeConstraint(
        f"vector of {element.summary} values of length {'/'.join(map(str, lengths))}",
        lambda t: is_vector(t) and t.num_elements in lengths and element.accepts(t.element_type),
    )


boolean = exactly(I1, "bool")
integer = TypeConstraint(
    "8/16/32/64-bit integer", lambda t: t.width in (8, 16, 32, 64), IntegerType
)
real = TypeConstraint("16/32/64-bit float", lambda type: type in (F16, F32, F64))
any_real = TypeConstraint("16/32/64-bit float or BFloat16", lambda t: t in (F16, BF16, F32, F64))
booleans = _or_vector(boolean)
integers = _or_vector(integer)
reals = _or_vector(real)
short_reals = _or_vector(TypeConstraint("16/32-bit float", lambda type: type in (F16, F32)))
integers_of_32_bits = _or_vector(
    TypeConstraint("Int32", lambda type: type.width == 32, IntegerType)
)
scalar = TypeConstraint(any_of(integer, any_real, boolean).summary, is_scalar)
scalars = _or_vector(scalar)
vector = vector_of(scalar)
matrix = TypeConstraint(
    "any SPIR-V cooperative matrix type", lambda type: isinstance(type, MatrixType)
)
pointer = TypeConstraint("any SPIR-V pointer type", lambda type: isinstance(type, PointerType))
composite = TypeConstraint("any SPIR-V composite type", is_composite)
any_value = TypeConstraint("any SPIR-V type", lambda type: type is NONE or is_valid(type))
