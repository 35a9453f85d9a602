"""What an op demands of the types of its values and of its attributes.

Tests and conversions are interpreted functions of one term, so constraints remember their answers.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, final
from pyopt.ir.attributes import Attribute
from pyopt.ir.purity import CACHES
from pyopt.ir.term import Term
from pyopt.ir.types import Type

if TYPE_CHECKING:
    from pyopt.syntax.attribute_parser import AttributeParser
    from pyopt.syntax.attribute_printer import AttributePrinter


@final
class TypeConstraint:
    """A set of types. `summary` completes "operand #0 must be ...".

    `only` is the set's one member, which a syntax may then leave out. `kind` is a class that all
    members have: the parser refuses any other at once.
    """

    def __init__(
        self,
        summary: str,
        test: Callable[[Any], object] | None = None,
        kind: type[Type] = Type,
        only: Type | None = None,
    ) -> None:
        self.summary = summary
        self.test = test
        self.kind = kind
        self.only = only
        self._accepted: set[Type] = set()

    def accepts(self, type: Type) -> bool:
        if type in self._accepted:
            return True
        if not isinstance(type, self.kind) or (self.only is not None and type is not self.only):
            return False
        if self.test is not None and not self.test(type):
            return False
        if CACHES:
            self._accepted.add(type)
        return True


@final
class Same:
    """A type variable: all operands and results that name it have one type.

    `message` replaces the verifier's standard complaint. With `pairwise` the fields are variadic,
    and have one list of types.
    """

    def __init__(
        self, constraint: TypeConstraint, message: str = "", pairwise: bool = False
    ) -> None:
        self.constraint = constraint
        self.message = message
        self.pairwise = pairwise


@final
class Derived:
    """The type that `rule` makes of the type of the field `source`.

    `summary` completes "failed to verify that ...".
    """

    def __init__(
        self, constraint: TypeConstraint, source: str, rule: Callable[[Any], Type], summary: str
    ) -> None:
        self.constraint = constraint
        self.source = source
        self.rule = rule
        self.summary = summary
        self._derived: dict[Type, Type] = {}

    def derive(self, source: Type) -> Type:
        type = self._derived.get(source)
        if type is None or not CACHES:
            type = self._derived[source] = self.rule(source)
        return type


@final
class AttrConstraint:
    """A set of attributes, the Python values that stand for them, and their short syntax.

    `summary` completes "failed to satisfy constraint: ...". `unwrap` gives the (immutable) value
    that an op's field shows for an attribute, and `wrap` is its inverse; without them the field
    shows the attribute itself. `value_type` is a type that the syntax leaves out. `parse`, `print`
    and `is_next` replace the attribute's ordinary syntax inside an assembly format. `convert`
    gives the attribute to store for a property in generic form, or None to refuse it at once.
    A plain property is a number or a flag with a default, which bytecode stores as such.
    """

    def __init__(
        self,
        summary: str,
        kind: type[Attribute] = Attribute,
        test: Callable[[Any], object] | None = None,
        *,
        wrap: Callable[[Any], Attribute] | None = None,
        unwrap: Callable[[Any], object] | None = None,
        value_type: Type | None = None,
        parse: Callable[[AttributeParser], Attribute] | None = None,
        print: Callable[[AttributePrinter, Any], None] | None = None,
        is_next: Callable[[AttributeParser], bool] | None = None,
        convert: Callable[[Attribute], Attribute | None] | None = None,
        is_plain_property: bool = False,
    ) -> None:
        self.summary = summary
        self.kind = kind
        self.test = test
        self.convert = convert
        self.wrap = wrap
        self.unwrap = unwrap
        self.value_type = value_type
        self.parse = parse
        self.print = print
        self.is_next = is_next
        self.is_plain_property = is_plain_property
        self._accepted: set[Attribute] = set()
        self._values: dict[Attribute, object] = {}
        self._attributes: dict[object, Attribute] = {}

    def where(self, summary: str, test: Callable[[Any], object]) -> AttrConstraint:
        """The members whose value passes `test`. `summary` is appended: "whose value is even"."""
        return AttrConstraint(
            f"{self.summary} {summary}",
            self.kind,
            lambda attribute: self.accepts(attribute) and test(self.to_value(attribute)),
            wrap=self.wrap,
            unwrap=self.unwrap,
            value_type=self.value_type,
            parse=self.parse,
            print=self.print,
            is_next=self.is_next,
        )

    def accepts(self, attribute: Attribute) -> bool:
        if attribute in self._accepted:
            return True
        if not isinstance(attribute, self.kind):
            return False
        if self.test is not None:
            if not self.test(attribute):
                return False
            if CACHES and not attribute.is_bulky:
                self._accepted.add(attribute)
        return True

    def as_property(self, attribute: Attribute) -> Attribute | None:
        if self.convert is not None:
            return self.convert(attribute)
        return attribute if isinstance(attribute, self.kind) else None

    def to_value(self, attribute: Attribute) -> object:
        if self.unwrap is None:
            return attribute
        value = self._values.get(attribute)
        if value is None or not CACHES:
            value = self._values[attribute] = self.unwrap(attribute)
        return value

    def to_attribute(self, value: object) -> Attribute:
        if isinstance(value, Attribute) and (self.wrap is None or isinstance(value, self.kind)):
            return value
        if self.wrap is None:
            raise TypeError(f"expected {self.summary}, not {value!r}")
        key = tuple(value) if isinstance(value, list) else value
        if not CACHES or not _is_exact_key(key):
            return self.wrap(value)
        attribute = self._attributes.get(key)
        if attribute is None:
            attribute = self._attributes[key] = self.wrap(value)
        return attribute


def _is_exact_key(value: object) -> bool:
    """Whether whatever equals `value` means the same, as 0.0 and -0.0 do not."""
    if isinstance(value, tuple):
        return all(_is_exact_key(item) for item in value)
    return isinstance(value, (int, str, frozenset, Term))
