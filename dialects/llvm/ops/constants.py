"""Constants, which in LLVM IR are operands and not instructions."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, result
from pyopt.define.terms import DialectAttribute
from pyopt.dialects.llvm.constraints import compatible, pointer, token
from pyopt.dialects.llvm.types import (
    PTR,
    ArrayType,
    PointerType,
    StructType,
    TargetExtType,
    is_integer,
    is_scalable,
)
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import (
    CONSTANT,
    I8,
    INDEX,
    ISOLATED,
    PURE,
    SYMBOL_TABLE,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    ElementsAttr,
    Float,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    StringAttr,
    SymbolTables,
    Type,
    Value,
    VectorType,
)

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class UndefAttr(DialectAttribute, name="llvm.undef"):
    """The value of `llvm.mlir.undef`."""


class PoisonAttr(DialectAttribute, name="llvm.poison"):
    """The value of `llvm.mlir.poison`."""


class ZeroAttr(DialectAttribute, name="llvm.zero"):
    """The value of `llvm.mlir.zero`."""


UNDEF = UndefAttr()
POISON = PoisonAttr()
ZERO = ZeroAttr()


class _Typed(Op, traits=PURE | CONSTANT):
    """A constant that its op's name and its type say all about."""

    result: Value = result(compatible, name="res")
    syntax = "attr-dict `:` type($result)"


class Undef(_Typed, name="llvm.mlir.undef"):
    """Any value, which may be another at each use."""

    def constant_value(self) -> Attribute:
        return UNDEF


class Poison(_Typed, name="llvm.mlir.poison"):
    """The result of an undefined computation."""

    def constant_value(self) -> Attribute:
        return POISON


class Zero(_Typed, name="llvm.mlir.zero"):
    """All bits clear: zero, a null pointer, or an aggregate of those."""

    def constant_value(self) -> Attribute:
        type = self.type
        return _number(0, type) if type.element_type.width else ZERO

    def verify_types(self) -> None:
        type = self.type
        if isinstance(type, TargetExtType) and not type.can_be_global:
            raise self.error("target extension type does not support zero-initializer")


class NoneToken(Op, name="llvm.mlir.none", traits=PURE):
    """The token that stands for none."""

    result: Value = result(token, name="res")
    syntax = "attr-dict `:` type($result)"


class Constant(Op, name="llvm.mlir.constant", traits=PURE | CONSTANT):
    """A number, a string or an aggregate. An integer's attribute may have any integer type."""

    value: Attribute = attribute(attrs.any_attribute)
    result: Value = result(compatible, name="res")
    syntax = "`(` $value `)` attr-dict `:` type($result)"

    def infer_types(self) -> list[Type]:
        type = self.value.type
        if type is None:
            raise TypeError(f"the type of the constant {self.value} must be given")
        return [type]

    def verify_types(self) -> None:
        value, type = self.value, self.type
        if not (isinstance(value, IntegerAttr) and isinstance(type, IntegerType)):
            problem = _constant_problem(value, type)
            if problem:
                raise self.error(problem)


def _number(value: int | float | Float, type: Type) -> Attribute:
    element = type.element_type
    scalar: FloatAttr | IntegerAttr
    if isinstance(element, FloatType):
        scalar = FloatAttr(value if isinstance(value, Float) else float(value), element)
    else:
        assert isinstance(value, int)
        scalar = IntegerAttr(value, element)
    return scalar if type is element else DenseElementsAttr.splat(type, scalar.value)


def constant(b: Builder, value: int | float | Float | Attribute, type: Type) -> Value:
    """Emits a constant of `type`. A number fills a vector."""
    return b.emit(
        Constant(value if isinstance(value, Attribute) else _number(value, type), type=type)
    )


def string_type(text: str) -> ArrayType:
    """The array of the bytes of `text`."""
    return ArrayType(I8, len(text.encode(errors="surrogateescape")))


def _constant_problem(value: Attribute, type: Type) -> str | None:
    if isinstance(value, StringAttr):
        due = string_type(value.value)
        if type is not due:
            return f"expected array type of {due.size} i8 elements for the string constant"
        return None
    if isinstance(type, StructType):
        return _struct_problem(value, type)
    if isinstance(type, TargetExtType):
        return "does not support target extension type."
    if isinstance(value, IntegerAttr):
        return "expected integer type"
    if isinstance(value, FloatAttr):
        return _float_problem(value.type, type)
    if isinstance(value, ElementsAttr):
        return _elements_problem(value, type)
    if not isinstance(value, ArrayAttr):
        return "only supports integer, float, string or elements attributes"
    if not isinstance(type, ArrayType):
        return "expected array or struct type for array attribute"
    return _array_problem(value, type, 0)


def _float_problem(written: Type, type: Type) -> str | None:
    """A float has its own type, or stands for its bits."""
    if isinstance(type, FloatType) and type is not written:
        return "attribute and type have different float semantics"
    if isinstance(type, IntegerType) and type.width != written.width:
        return f"expected integer type of width {written.width}"
    return None


def _struct_problem(value: Attribute, struct: StructType) -> str | None:
    if not isinstance(value, ArrayAttr):
        return "expected array attribute for struct type"
    if len(value.items) != len(struct.fields):
        return f"expected array attribute of size {len(struct.fields)}"
    for index, (item, field) in enumerate(zip(value.items, struct.fields)):
        if not (is_integer(field) or field is INDEX or isinstance(field, FloatType)):
            return "expected struct element types to be floating point type or integer type"
        if not isinstance(item, FloatAttr | IntegerAttr):
            return "expected element of array attribute to be floating point or integer"
        if item.type is not field:
            return f"struct element at index {index} is of wrong type"
    return None


def _elements_problem(value: ElementsAttr, type: Type) -> str | None:
    inner, count = type, 1
    while isinstance(inner, ArrayType):
        count *= inner.size
        inner = inner.element
    if is_scalable(inner):
        is_splat = isinstance(value, DenseElementsAttr) and value.is_splat
        return None if is_splat else "scalable vector type requires a splat attribute"
    if not isinstance(type, VectorType | ArrayType):
        return "expected vector or array type"
    count *= inner.num_elements
    if count != value.type.num_elements:
        return (
            "type and attribute have a different number of elements: "
            f"{count} vs. {value.type.num_elements}"
        )
    written = value.type.element_type
    if isinstance(written, FloatType):
        return _float_problem(written, inner.element_type)
    if isinstance(written, IntegerType) and not isinstance(inner.element_type, IntegerType):
        return "expected integer element type for integer elements attribute"
    return None


def _array_problem(value: ArrayAttr, array: ArrayType, dimension: int) -> str | None:
    """An array of structs, of any rank."""
    if len(value.items) != array.size:
        return (
            f"array attribute size does not match array type size in dimension {dimension}: "
            f"{len(value.items)} vs. {array.size}"
        )
    element = array.element
    if not isinstance(element, ArrayType | StructType):
        return "for array with an array attribute must have a struct element type"
    what = (
        f"sub-array in dimension {dimension}"
        if isinstance(element, ArrayType)
        else "struct element"
    )
    checked: set[Attribute] = {ZERO, UNDEF}
    for index, item in enumerate(value.items):
        if item in checked:
            continue
        checked.add(item)
        if not isinstance(item, ArrayAttr):
            return (
                f"nested attribute for {what} at index {index} must be a zero, or undef, or "
                "array attribute"
            )
        if isinstance(element, ArrayType):
            problem = _array_problem(item, element, dimension + 1)
            if problem:
                return problem
        elif len(item.items) != len(element.fields):
            return (
                f"nested array attribute size for struct element at index {index} must match "
                f"struct size: {len(item.items)} vs. {len(element.fields)}"
            )
    return None


def is_module(op: Operation) -> bool:
    """Whether `op` can stand for an LLVM module."""
    return op.has_trait(SYMBOL_TABLE) and op.has_trait(ISOLATED)


def find_global(user: Operation, name: str, symbols: SymbolTables) -> Operation | None:
    """The function, variable or other symbol called `name` in the module around `user`."""
    module = user.parent_op
    while module is not None and not is_module(module):
        module = module.parent_op
    return None if module is None else symbols.table(module).get(name)


class AddressOf(Op, name="llvm.mlir.addressof", traits=PURE | CONSTANT):
    """The address of a global variable, function, alias or ifunc."""

    global_name: str = attribute(attrs.flat_symbol_ref)
    result: Value = result(pointer, name="res")
    syntax = "$global_name attr-dict `:` qualified(type($result))"

    def infer_types(self) -> list[Type]:
        return [PTR]

    def constant_value(self) -> Attribute | None:
        return self.attr("global_name")

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        target = find_global(self, self.global_name, symbols)
        kinds = ("llvm.mlir.global", "llvm.mlir.alias", "llvm.func", "llvm.mlir.ifunc")
        if target is None or target.name not in kinds:
            raise self.error(
                "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or "
                "'llvm.func' or 'llvm.mlir.ifunc'"
            )
        space: int | None = getattr(target, "addr_space", None)
        if space is not None and self.type is not PointerType(space):
            raise self.error(
                "pointer address space must match address space of the referenced global or alias"
            )
