"""The types of the llvm dialect, and which builtin types go with them."""

from __future__ import annotations

from pyopt.define.terms import BOOLEAN, INTEGER, STRING, TYPE, DialectType, list_of, parameter
from pyopt.hints import TYPE_CHECKING, Self, Sequence
from pyopt.ir import FloatType, IntegerType, Type, VectorType, current_context
from pyopt.ir.term import Term

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter

_FLOAT_NAMES = ("bf16", "f16", "f32", "f64", "f80", "f128")


class LLVMType(DialectType):
    """A type of this dialect. Their syntax is in `type_syntax`."""

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        from pyopt.dialects.llvm.type_syntax import parse_body

        type = parse_body(p, cls)
        assert isinstance(type, cls)
        return type

    def print_body(self, p: AttributePrinter) -> None:
        from pyopt.dialects.llvm.type_syntax import print_body

        print_body(p, self)


class VoidType(LLVMType, name="llvm.void"):
    """What a function without a result returns."""


class TokenType(LLVMType, name="llvm.token"):
    """A value that cannot be inspected, stored or selected."""


class LabelType(LLVMType, name="llvm.label"):
    """The type of a block."""


class MetadataType(LLVMType, name="llvm.metadata"):
    """Metadata as an argument of an intrinsic."""


class PPCFP128Type(LLVMType, name="llvm.ppc_fp128"):
    """PowerPC's pair of doubles."""

    def is_vector_element(self) -> bool:
        return True


class X86AMXType(LLVMType, name="llvm.x86_amx"):
    """A tile register of x86."""


class PointerType(LLVMType, name="llvm.ptr"):
    """`!llvm.ptr` or `!llvm.ptr<3>`. It does not say what it points to."""

    address_space: int = parameter(INTEGER, default=0)

    def is_vector_element(self) -> bool:
        return True


class ArrayType(LLVMType, name="llvm.array"):
    """`!llvm.array<4 x i32>`."""

    element: Type = parameter(TYPE)
    size: int = parameter(INTEGER)


class FunctionType(LLVMType, name="llvm.func"):
    """`!llvm.func<i32 (ptr, ...)>`."""

    result: Type = parameter(TYPE)
    inputs: Sequence[Type] = parameter(list_of(TYPE))
    is_variadic: bool = parameter(BOOLEAN, default=False)

    @property
    def results(self) -> tuple[Type, ...]:
        """The result, unless it is void."""
        return () if self.result is VOID else (self.result,)


class StructType(LLVMType, name="llvm.struct"):
    """A literal struct, `!llvm.struct<(i32, f32)>`, or one that `named` gives.

    A named struct is the same type wherever its name appears, and is opaque until it has a body.
    """

    fields: Sequence[Type] = parameter(list_of(TYPE))
    is_packed: bool = parameter(BOOLEAN, default=False)
    if TYPE_CHECKING:
        name: str | None = parameter(STRING, default=None, kw_only=True)
        is_opaque: bool = parameter(BOOLEAN, default=False, kw_only=True)
    else:
        name = None
        is_opaque = False

    @staticmethod
    def named(name: str) -> StructType:
        """The current context's struct of this name."""
        structs = current_context().table("llvm structs")
        struct = structs.get(name)
        if not isinstance(struct, StructType):
            struct = structs[name] = Type.__new__(StructType)
            vars(struct).update(fields=(), is_packed=False, name=name, is_opaque=True)
        return struct

    def set_body(self, fields: Sequence[Type], is_packed: bool = False) -> bool:
        """Defines a named struct. Tells whether that agrees with any earlier definition."""
        if self.is_opaque:
            self.fields, self.is_packed, self.is_opaque = tuple(fields), is_packed, False
            self.plain_text = ""
        return (self.fields, self.is_packed) == (tuple(fields), is_packed)

    def with_parts(self, parts: list[Term]) -> Term:
        rebuilt: Term = super().with_parts(parts) if self.name is None else self
        return rebuilt


class TargetExtType(LLVMType, name="llvm.target"):
    """`!llvm.target<"spirv.Image", f32, 1>`: a type that only a target understands."""

    name: str = parameter(STRING)
    type_parameters: Sequence[Type] = parameter(list_of(TYPE), default=())
    integer_parameters: Sequence[int] = parameter(list_of(INTEGER), default=())

    @property
    def is_storable(self) -> bool:
        return self.name.startswith("spirv.") or self.name == "aarch64.svcount"

    @property
    def can_be_global(self) -> bool:
        """Such a type also has a zero."""
        return self.name.startswith("spirv.")


VOID = VoidType()
TOKEN = TokenType()
PTR = PointerType()

_compatible: dict[Type, bool] = {}


def is_float(type: Type) -> bool:
    """Whether LLVM has this floating-point type."""
    return type.name in _FLOAT_NAMES if isinstance(type, FloatType) else type is PPCFP128Type()


def is_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) and not type.signedness


def is_vector(type: Type) -> bool:
    """Whether LLVM has this vector type."""
    if not isinstance(type, VectorType) or type.rank != 1:
        return False
    element = type.element_type
    if isinstance(element, FloatType):
        return is_float(element)
    return is_integer(element) or isinstance(element, PointerType)


def is_scalable(type: Type) -> bool:
    return isinstance(type, VectorType) and type.is_scalable


def is_compatible_outside(type: Type) -> bool:
    """As `is_compatible`, without looking at the types inside `type`."""
    if isinstance(type, VectorType):
        return type.rank == 1
    return isinstance(type, LLVMType) or is_integer(type) or is_float(type)


def is_compatible(type: Type) -> bool:
    """Whether LLVM IR can express `type`."""
    known = _compatible.get(type)
    if known is None:
        _compatible[type] = True  # a named struct may contain itself
        known = _compatible[type] = is_compatible_outside(type) and all(
            isinstance(part, Type) and is_compatible(part) for part in type.parts()
        )
    return known


def is_loadable(type: Type) -> bool:
    """Whether values of `type` have a size, so that memory can hold them."""
    if isinstance(type, StructType):
        return not type.is_opaque
    if isinstance(type, TargetExtType):
        return type.is_storable
    return is_compatible_outside(type) and not isinstance(type, VoidType | FunctionType)
