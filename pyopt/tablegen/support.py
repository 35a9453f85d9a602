"""What the Python that is written for a TableGen file needs besides `pyopt.define`."""

from __future__ import annotations

from pyopt.define import AttrConstraint, Op, attrs
from pyopt.define.enums import Enum, Flags
from pyopt.define.terms import Codec, DialectAttribute
from pyopt.hints import TYPE_CHECKING, Any, Callable, Iterable, Sequence
from pyopt.ir import (
    DYNAMIC,
    F64,
    NONE,
    ArrayAttr,
    Attribute,
    BaseTensorType,
    DenseArrayAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    ShapedType,
    Source,
    TupleType,
    Type,
    Value,
    VectorType,
    unsigned,
)
from pyopt.ir.dialect import find_dialect, find_op
from pyopt.ir.term import Term
from pyopt.ir.types import OpaqueType
from pyopt.syntax import AttributeParser, AttributePrinter
from pyopt.syntax.dialect_terms import end_of_body

if TYPE_CHECKING:
    from pyopt.ir.fields import AttributeField

# What other files and the built-in dialects define


def defined(name: str) -> Any:
    """The class of the op "d.x", the type "!d.x" or the attribute "#d.x"."""
    found: object = None
    if name.startswith(("!", "#")):
        prefix, _, mnemonic = name[1:].partition(".")
        if dialect := find_dialect(prefix):
            found = getattr(dialect.find_term(name[0], mnemonic), "__self__", None)
    elif definition := find_op(name):
        found = definition.op_class
    if found is None:
        raise ValueError(f"pyopt does not define '{name}'")
    return found


def parse_type(text: str) -> Type:
    data = text.encode()
    p = AttributeParser(Source("<type>", data), 0, len(data))
    p.advance()
    return p.type()


# Tests of types and attributes


def is_integer(type: Type, signedness: str) -> bool:
    return isinstance(type, IntegerType) and type.signedness == signedness


def is_ranked(type: Type) -> bool:
    return isinstance(type, ShapedType) and type.has_rank


def is_static(type: Type) -> bool:
    return isinstance(type, ShapedType) and type.has_static_shape


def has_value_semantics(type: Type) -> bool:
    return isinstance(type, VectorType | BaseTensorType)


def scalable_dims(type: Type) -> tuple[bool, ...]:
    return type.scalable if isinstance(type, VectorType) else ()


def is_from_dialect(term: Term) -> bool:
    """As much as can be told of a class that only C++ defines."""
    return term.dialect_name != "builtin" or isinstance(term, OpaqueType)


def type_of(attribute: Attribute) -> Type:
    return attribute.type or NONE


def items(sequence: object) -> Sequence[Any]:
    """The elements of an array attribute or of a tuple type."""
    if isinstance(sequence, ArrayAttr):
        return sequence.items
    if isinstance(sequence, DenseArrayAttr):
        is_float = isinstance(sequence.element_type, FloatType)
        return [float(number) for number in sequence.floats()] if is_float else sequence.values
    return sequence.types if isinstance(sequence, TupleType) else ()


def leaves(type: Type) -> list[Type]:
    """The types in nested tuples."""
    if not isinstance(type, TupleType):
        return [type]
    return [leaf for inner in type.types for leaf in leaves(inner)]


def is_sorted(numbers: Sequence[int], strictly: bool = False) -> bool:
    return list(numbers) == sorted(set(numbers) if strictly else numbers)


# Relations between types


def types_of(*subjects: object) -> list[Type]:
    """The types of values, of lists of values and of attributes. What is absent has none."""
    types: list[Type] = []
    for subject in subjects:
        if isinstance(subject, list):
            types += types_of(*subject)
        elif isinstance(subject, Value | Attribute):
            types.append(subject.type or NONE)
    return types


def alike(aspect: str, *subjects: object) -> bool:
    """Whether the types of `subjects` agree in a property, such as "rank"."""
    return len({getattr(type, aspect) for type in types_of(*subjects)}) <= 1


def are_broadcastable(types: Iterable[Type]) -> bool:
    return broadcast_shape(types) is not None


def broadcast_shape(types: Iterable[Type]) -> list[int] | None:
    """The shape that the ranked ones of `types` broadcast to, if there is one."""
    shapes = [type.shape for type in types if type.has_rank]
    rank = max(map(len, shapes), default=0)
    shape: list[int] = []
    for sizes in zip(*[(1,) * (rank - len(each)) + each for each in shapes]):
        known = set(sizes) - {1, DYNAMIC}
        if len(known) > 1:
            return None
        shape.append(known.pop() if known else min(sizes))
    return shape


def holds_elements(shaped: Value, elements: Sequence[Value]) -> bool:
    type = shaped.type
    fits = is_static(type) and type.num_elements == len(elements)
    return fits and all(element.type is type.element_type for element in elements)


# Attribute constraints


def narrowed(
    base: AttrConstraint, summary: str, test: Callable[[Any], object] | None = None
) -> AttrConstraint:
    """The members of `base` that pass `test`, which sees the attribute itself."""
    narrow = base.where("", lambda _: True)
    narrow.summary, narrow.convert = summary, base.convert
    narrow.test = lambda attribute: base.accepts(attribute) and (test is None or test(attribute))
    return narrow


def float_attribute(type: Type, summary: str) -> AttrConstraint:
    """A `float`."""
    return AttrConstraint(
        summary,
        FloatAttr,
        lambda attribute: attribute.type is type,
        wrap=lambda value: FloatAttr(value, type),
        unwrap=lambda attribute: float(attribute.value),
        value_type=type,
    )


def float_array(element: FloatType) -> AttrConstraint:
    """A `Sequence[float]`, written `[1.0, 2.0]`."""

    def parse(p: AttributeParser) -> Attribute:
        return DenseArrayAttr(p.list_of(lambda: p.float_literal(element.format), "[]"), element)

    def print(p: AttributePrinter, array: DenseArrayAttr) -> None:
        p.write(f"[{', '.join([number.text() for number in array.floats()])}]")

    array = attrs.dense_array(element)
    array.parse, array.print = parse, print
    array.wrap = lambda values: DenseArrayAttr([*map(element.format.from_python, values)], element)
    array.unwrap = lambda attribute: tuple(items(attribute))
    return array


def integer_enum(enum: Enum, field: str, type: Type, summary: str) -> AttrConstraint:
    """As `Enum.as_integer`, also for flags and for cases that are not keywords."""
    constraint = enum.as_integer(field, type, summary)
    parse_case = constraint.parse
    words = [*enum.cases, *([enum.none, *enum.groups] if isinstance(enum, Flags) else [])]

    def decode(attribute: IntegerAttr) -> object:
        return enum.decode(unsigned(attribute.value, type.width))

    def parse_flags(p: AttributeParser) -> Attribute:
        assert isinstance(enum, Flags)
        start, text = p.start, p.keyword_or_string()
        names = [name.strip() for name in text.split(enum.separator.strip())]
        if not set(names) <= set(words):
            raise p.error(f'invalid {field} attribute specification: "{text}"', start)
        flags = {flag for name in names for flag in enum.groups.get(name, [name])}
        return constraint.to_attribute(frozenset(flags - {enum.none}))

    constraint.test = lambda attribute: attribute.type is type and decode(attribute) is not None
    constraint.unwrap = decode
    constraint.parse = parse_flags if isinstance(enum, Flags) else parse_case
    constraint.print = lambda p, attribute: p.keyword_or_string(enum.text(decode(attribute)))
    constraint.is_next = lambda p: p.word in words or p.byte_at(p.start) == ord('"')
    return constraint


def enum_attribute(cls: type[DialectAttribute], summary: str) -> AttrConstraint:
    """For an attribute that holds an enum. The field shows the case."""
    constraint = cls.constraint(summary, "value")
    enum, is_qualified = cls.parameters["value"].codec, constraint.is_next
    assert isinstance(enum, Enum)
    assert is_qualified is not None
    constraint.wrap = lambda value: cls(enum.checked(value))  # type: ignore[call-arg]
    if not cls.syntax.startswith("`"):
        constraint.is_next = lambda p: p.word in enum.cases or is_qualified(p)
    return constraint


# Parameters of types and attributes

FLOAT = Codec(
    lambda p: FloatAttr(p.float_literal(F64.format), F64).value, AttributePrinter.float_literal
)
AFFINE_MAP = Codec(lambda p: p.affine_map(), lambda p, map: p.write(str(map)))


def term_of(kind: type[Term], stripped: bool = False) -> Codec:
    """A type or attribute of one class, which if `stripped` is written without its name."""
    is_type = issubclass(kind, Type)

    def parse(p: AttributeParser) -> Term:
        start = p.start
        if stripped and p.byte_at(start) not in b"!#":
            term: Term = getattr(kind, "parse_body")(p)  # noqa: B009
        else:
            term = p.type() if is_type else p.attribute()
        if not isinstance(term, kind):
            raise p.error(f"invalid kind of {'type' if is_type else 'attribute'} specified", start)
        return term

    if stripped:
        return Codec(parse, lambda p, term: p.stripped(term))
    return Codec(parse, lambda p, term: p.type(term) if is_type else p.attribute(term))


def unparsed_body(p: AttributeParser) -> str:
    """The `<...>` of a type or attribute whose syntax is not known, as it is written."""
    if not p.at("<"):
        return ""
    start, end = p.start, end_of_body(p, p.start)
    p.rescan_from(end)
    return p.data[start:end].decode("utf-8", "surrogateescape")


# Patterns. The ops of other dialects are known only by the order of their operands.


def operand_of(op: Operation, index: int) -> Any:
    return op.definition.layout.operands[index].get(op)


def attribute_of(op: Operation, name: str) -> Attribute | None:
    """The attribute, or else its default."""
    field: AttributeField | None = op.definition.layout.by_attribute_name.get(name)
    return op.attr(name) or (field.default if field else None)


def constant(cls: type[Op], name: str, value: object) -> Attribute | None:
    """The attribute `name` of an op whose field shows `value`."""
    return cls.op_definition.layout.by_attribute_name[name].to_attribute(value)


def build(cls: type[Op], operands: Sequence[object], given: dict[str, Any], **types: Any) -> Op:
    layout = cls.op_definition.layout
    fields: dict[str, Any] = {field.name: value for field, value in zip(layout.operands, operands)}
    fields |= {layout.by_attribute_name[name].name: value for name, value in given.items()}
    return cls(**fields, **types)
