"""What the dialect's attributes share: their syntax, and the kinds of their parameters."""

from __future__ import annotations

from pyopt.define import AttrConstraint, attrs
from pyopt.define.terms import BOOLEAN, Codec, DialectAttribute, list_of, parameter
from pyopt.dialects.llvm.constraints import named
from pyopt.hints import TYPE_CHECKING, Any, ClassVar
from pyopt.ir import Attribute, IntegerAttr, SymbolRefAttr
from pyopt.ir.attributes import DistinctAttr

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser


class Record(DialectAttribute):
    """An attribute written `<key = value, ...>`. By default its keys are in camel case."""

    syntax = "`<` struct(params) `>`"
    has_alias: ClassVar[bool] = False
    has_camel_case_keys: ClassVar[bool] = True
    newer_parameters: ClassVar[tuple[str, ...]] = ()
    """Those that MLIR 22 lacks. They are not imported, and have no place in its bytecode."""

    def __init_subclass__(cls, name: str = "") -> None:
        super().__init_subclass__(name)
        for field, declared in cls.parameters.items():
            if cls.has_camel_case_keys and not declared.key:
                first, *rest = field.split("_")
                declared.key = first + "".join([word.capitalize() for word in rest])

    @property
    def is_newer(self) -> bool:
        """Whether MLIR 22 cannot hold this record."""
        return any(getattr(self, name) for name in self.newer_parameters)

    def alias_name(self) -> str:
        return self.mnemonic if self.has_alias else ""


class Metadata(Record):
    """A record that is printed once, as an alias named after its kind."""

    has_alias = True


def of_kind(*kinds: type[Attribute]) -> Codec:
    """An attribute of one of these classes, written in full."""

    def parse(p: AttributeParser) -> Attribute:
        start = p.start
        attribute = p.attribute()
        if not isinstance(attribute, kinds):
            raise p.error("invalid kind of attribute specified", start)
        return attribute

    return Codec(parse, lambda p, attribute: p.attribute(attribute))


def nested(mnemonic: str) -> Codec:
    """An `#llvm.mnemonic`, written without that prefix."""
    constraint = named(mnemonic)
    assert constraint.parse is not None
    assert constraint.print is not None
    return Codec(constraint.parse, constraint.print)


def one_or_more(item: Codec, brackets: str) -> Codec:
    """A list in brackets that may not be empty."""

    def parse(p: AttributeParser) -> object:
        p.expect(brackets[0])
        items = list_of(item).parse(p)
        p.expect(brackets[1])
        return items

    return Codec(parse, list_of(item, brackets).print)


def _value_of(constraint: AttrConstraint) -> Codec:
    """An attribute that stands for its Python value."""

    def parse(p: AttributeParser) -> object:
        start = p.start
        attribute = p.attribute()
        if not constraint.accepts(attribute):
            raise p.error("invalid kind of attribute specified", start)
        return constraint.to_value(attribute)

    return Codec(parse, lambda p, value: p.attribute(constraint.to_attribute(value)))


def _unsigned(width: int) -> Codec:
    def parse(p: AttributeParser) -> int:
        start = p.start
        number = p.integer(0)
        if not -(1 << width - 1) <= number < 1 << width:
            raise p.error("integer value too large", start)
        return number % (1 << width)

    return Codec(parse, lambda p, number: p.write(str(number)))


UINT32 = _unsigned(32)
UINT64 = _unsigned(64)
TEXT = _value_of(attrs.string)
TRUTH = _value_of(attrs.boolean)
DISTINCT = of_kind(DistinctAttr)
INTEGER_ATTRIBUTE = of_kind(IntegerAttr)
SYMBOL = of_kind(SymbolRefAttr)


# Parameters that may be left out.


def optional(codec: Codec, name: str = "") -> Any:
    return parameter(codec, name=name, default=None)


def several(item: Codec) -> Any:
    return parameter(list_of(item), default=())


def number(codec: Codec = UINT32) -> Any:
    return parameter(codec, default=0)


def switch() -> Any:
    return parameter(BOOLEAN, default=False)


def text() -> Any:
    return optional(TEXT)
