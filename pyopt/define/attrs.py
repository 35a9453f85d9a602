"""Common attribute constraints. A comment gives the Python type that a field then has."""

from __future__ import annotations

from _operator import attrgetter  # `operator` itself is slow to import

from pyopt.hints import TYPE_CHECKING, Any, Callable, Sequence
from pyopt.ir.attributes import (
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    IntegerSetAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    bool_attr,
)
from pyopt.ir.constraints import AttrConstraint, TypeConstraint
from pyopt.ir.elements import ElementsAttr
from pyopt.ir.types import I1, I8, I32, I64, INDEX, NONE, FunctionType, Type

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter

_value = attrgetter("value")


def _holder(summary: str, kind: Any, **options: Any) -> AttrConstraint:
    """For an attribute class that holds one `value`."""
    return AttrConstraint(summary, kind, wrap=kind, unwrap=_value, **options)


def integer(type: Type, summary: str = "") -> AttrConstraint:
    """An `int`."""
    return AttrConstraint(
        summary or f"{type.width}-bit signless integer attribute",
        IntegerAttr,
        lambda attribute: attribute.type is type,
        wrap=lambda value: IntegerAttr(value, type),
        unwrap=_value,
        value_type=type,
    )


def non_negative(constraint: AttrConstraint) -> AttrConstraint:
    return constraint.where("whose value is non-negative", lambda value: value >= 0)


def at_least(constraint: AttrConstraint, minimum: int) -> AttrConstraint:
    return constraint.where(f"whose minimum value is {minimum}", lambda value: value >= minimum)


def dense_array(element: Type) -> AttrConstraint:
    """A `Sequence[int]`, written `[1, 2]`."""

    def parse(p: AttributeParser) -> Attribute:
        if not p.at("[") and p.at_attribute() and not p.at("array"):
            return p.attribute()
        p.expect("[")
        values = [] if p.at("]") else p.list_of(p.integer)
        p.expect("]")
        return DenseArrayAttr(values, element)

    def print(p: AttributePrinter, array: DenseArrayAttr) -> None:
        texts = [str(bool(v)).lower() if element is I1 else str(v) for v in array.values]
        p.write(f"[{', '.join(texts)}]")

    return AttrConstraint(
        f"{element} dense array attribute",
        DenseArrayAttr,
        lambda array: array.element_type is element,
        wrap=lambda values: DenseArrayAttr(values, element),
        unwrap=attrgetter("values"),
        parse=parse,
        print=print,
        is_next=lambda p: p.at("["),
    )


def array_of(element: AttrConstraint, summary: str) -> AttrConstraint:
    """A `Sequence` of what `element` shows."""

    def wrap(values: Sequence[object]) -> Attribute:
        return ArrayAttr([element.to_attribute(value) for value in values])

    return AttrConstraint(
        summary,
        ArrayAttr,
        lambda array: all(element.accepts(item) for item in array.items),
        wrap=wrap,
        unwrap=lambda array: tuple([element.to_value(item) for item in array.items]),
        is_next=lambda p: p.at("["),
    )


def type_of(constraint: TypeConstraint, summary: str = "") -> AttrConstraint:
    """A `Type`."""
    summary = summary or f"type attribute of {constraint.summary}"
    return _holder(summary, TypeAttr, test=lambda attribute: constraint.accepts(attribute.value))


def _starts_with(character: str) -> Callable[[AttributeParser], bool]:
    return lambda p: p.byte_at(p.start) == ord(character)


any_attribute = AttrConstraint("any attribute")  # Attribute
typed_attribute = AttrConstraint(
    "TypedAttr instance", test=lambda a: a.type is not None or isinstance(a, StringAttr)
)
any_array = AttrConstraint("array attribute", ArrayAttr, is_next=_starts_with("["))  # ArrayAttr
elements = AttrConstraint("constant vector/tensor attribute", ElementsAttr)  # ElementsAttr
dictionary = AttrConstraint("dictionary of named attribute values", DictionaryAttr)

i8 = integer(I8)
i32 = integer(I32)
i64 = integer(I64)
index = integer(INDEX, "index attribute")
boolean = AttrConstraint(  # bool
    "bool attribute",
    IntegerAttr,
    lambda attribute: attribute.type is I1,
    wrap=bool_attr,
    unwrap=lambda attribute: bool(attribute.value),
    value_type=I1,
)
string = _holder("string attribute", StringAttr, value_type=NONE, is_next=_starts_with('"'))  # str
any_type = _holder("any type attribute", TypeAttr)  # Type
function_type = type_of(TypeConstraint("function type", kind=FunctionType))  # FunctionType
affine_map = _holder("AffineMap attribute", AffineMapAttr)  # AffineMap
integer_set = _holder("IntegerSet attribute", IntegerSetAttr)  # IntegerSet

symbol_name = _holder(  # str, written @name
    "string attribute",
    StringAttr,
    parse=lambda p: StringAttr(p.symbol_name()),
    print=lambda p, name: p.symbol_name(name.value),
    is_next=_starts_with("@"),
)
symbol_ref = AttrConstraint("symbol reference attribute", SymbolRefAttr, is_next=_starts_with("@"))
flat_symbol_ref = AttrConstraint(  # str
    "flat symbol reference attribute",
    SymbolRefAttr,
    lambda reference: not reference.nested,
    wrap=SymbolRefAttr,
    unwrap=attrgetter("root"),
    is_next=_starts_with("@"),
)

dense_i32_array = dense_array(I32)
dense_i64_array = dense_array(I64)
dense_bool_array = dense_array(I1)
i64_array = array_of(i64, "64-bit integer array attribute")
bool_array = array_of(boolean, "1-bit boolean array attribute")
string_array = array_of(string, "string array attribute")
type_array = array_of(any_type, "type array attribute")
affine_map_array = array_of(affine_map, "AffineMap array attribute")
dictionary_array = array_of(dictionary, "Array of dictionary attributes")
