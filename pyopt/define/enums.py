"""Enumerations. In Python a case is its keyword, and a set of flags is a frozenset of keywords."""

from __future__ import annotations

from pyopt.define.terms import Codec, DialectAttribute, parameter
from pyopt.hints import TYPE_CHECKING, Any, Iterable
from pyopt.ir.attributes import Attribute, IntegerAttr
from pyopt.ir.constraints import AttrConstraint
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.types import I64, Type
from pyopt.syntax import versions

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter


class Enum(Codec):
    """One of several keywords, given in order from 0 or with their numbers.

    `name` is what diagnostics call the enumeration. One that `is_parameter` of a larger attribute
    may also be written as a string, and is if it has to be.
    """

    def __init__(self, name: str, cases: str | dict[str, int], is_parameter: bool = False) -> None:
        super().__init__(self._parse, self._print)
        self.is_parameter = is_parameter
        self.name = name
        self.cases = (
            {c: n for n, c in enumerate(cases.split())} if isinstance(cases, str) else cases
        )

    def checked(self, value: Any) -> object:
        if value not in self.cases:
            raise ValueError(f"{value!r} is not one of {', '.join(self.cases)}")
        return value

    def text(self, value: Any) -> str:
        return str(value)

    def encode(self, value: Any) -> int:
        return self.cases[value]

    def decode(self, number: int) -> object:
        """The value that `number` stands for, or None."""
        return next((case for case, code in self.cases.items() if code == number), None)

    def _keyword(self, p: AttributeParser, allowed: Iterable[str]) -> str:
        start = p.start
        keyword = p.optional_keyword_or_string() if self.is_parameter else p.keyword()
        if keyword is None:
            raise p.error(f"expected keyword for {self.name}", start)
        if keyword not in allowed:
            keyword = versions.current_keyword(self.name, keyword, p.location_at(start))
        if keyword not in allowed:
            raise self.unknown_case(p, keyword, allowed, start)
        return keyword

    def unknown_case(
        self, p: AttributeParser, written: str, allowed: Iterable[str], offset: int
    ) -> CompileError:
        cases = ", ".join(allowed)
        if self.is_parameter:
            return p.error(f"expected one of [{cases}] for {self.name}, got: {written}", offset)
        return p.error(f"expected {self.name} to be one of: {cases}", offset)

    def _parse(self, p: AttributeParser) -> object:
        return self._keyword(p, self.cases)

    def _print(self, p: AttributePrinter, value: object) -> None:
        (p.keyword_or_string if self.is_parameter else p.write)(self.text(value))

    def as_integer(self, field: str, type: Type = I64, summary: str = "") -> AttrConstraint:
        """For the attribute `field`: an integer in generic form, and a keyword in a format."""

        def wrap(value: object) -> Attribute:
            return IntegerAttr(self.encode(self.checked(value)), type)

        def parse(p: AttributeParser) -> Attribute:
            start = p.start
            keyword = p.keyword() if p.word in self.cases else p.optional_string()
            if keyword not in self.cases:
                written = p.optional_keyword() if keyword is None else keyword
                renamed = versions.current_keyword(self.name, written or "", p.location_at(start))
                keyword = renamed if renamed in self.cases else keyword
            if keyword is None:
                raise p.error(
                    "expected string or keyword containing one of the following enum values for "
                    f"attribute '{field}' [{', '.join(self.cases)}]",
                    start,
                )
            if keyword not in self.cases:
                raise p.error(f'invalid {field} attribute specification: "{keyword}"', start)
            return constraint.to_attribute(keyword)

        def print(p: AttributePrinter, attribute: Attribute) -> None:
            text = self.text(constraint.to_value(attribute))
            p.write(f'"{text}"' if "-" in text else text)

        numbers = ", ".join(map(str, self.cases.values()))
        constraint: AttrConstraint = AttrConstraint(
            summary or f"allowed {type.width}-bit signless integer cases: {numbers}",
            IntegerAttr,
            lambda attribute: attribute.type is type and self.decode(attribute.value) is not None,
            wrap=wrap,
            unwrap=lambda attribute: self.decode(attribute.value),
            parse=parse,
            print=print,
            is_next=lambda p: p.word in self.cases,
            convert=lambda attribute: attribute if constraint.accepts(attribute) else None,
        )
        return constraint

    def as_attribute(
        self, name: str, summary: str, syntax: str = "`<` $value `>`"
    ) -> AttrConstraint:
        """Declares the attribute `#dialect.mnemonic<keyword>`, and returns its constraint."""
        members = {"value": parameter(self), "syntax": syntax}
        kind: Any = type(name, (DialectAttribute,), members, name=name)
        constraint: AttrConstraint = kind.constraint(summary, "value")
        constraint.wrap = lambda value: kind(self.checked(value))
        if not syntax.startswith("`"):
            constraint.is_next = lambda p: p.word in self.cases
        elif syntax.startswith("`(`"):
            constraint.is_next = lambda p: p.at("(")
        return constraint


class Flags(Enum):
    """Any set of keywords, one bit each. `groups` are keywords for several at once."""

    def __init__(
        self,
        name: str,
        cases: str | dict[str, int],
        groups: dict[str, str] | None = None,
        separator: str = ", ",
        none: str = "none",
        is_parameter: bool = False,
    ) -> None:
        if isinstance(cases, str):
            cases = {case: 1 << bit for bit, case in enumerate(cases.split())}
        super().__init__(name, cases, is_parameter)
        self.separator = separator
        self.none = none
        self.groups = {group: frozenset(flags.split()) for group, flags in (groups or {}).items()}

    def checked(self, value: Any) -> frozenset[str]:
        return frozenset([str(Enum.checked(self, case)) for case in value])

    def text(self, value: Any) -> str:
        groups, rest = [], set(value)
        for group, flags in self.groups.items():
            if flags <= rest:
                groups.append(group)
                rest -= flags
        return self.separator.join(groups + [c for c in self.cases if c in rest]) or self.none

    def encode(self, value: Any) -> int:
        return sum({self.cases[case] for case in value})  # several cases may name one bit

    def decode(self, number: int) -> object:
        flags = frozenset([case for case, bit in self.cases.items() if number & bit])
        return flags if self.encode(flags) == number else None

    def _parse(self, p: AttributeParser) -> object:
        flags: set[str] = set()
        while True:
            keyword = self._keyword(p, [self.none, *self.cases, *self.groups])
            flags |= self.groups.get(keyword, {keyword})
            if not p.accept(self.separator.strip()):
                return frozenset(flags - {self.none})
