"""Reads types, attributes and locations, and the aliases and resources of a file."""

from __future__ import annotations

from pyopt.hints import Callable, Final, final, i64
from pyopt.ir.affine import AffineExpr, AffineMap, IntegerSet
from pyopt.ir.attributes import (
    UNIT,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    IntegerSetAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    bool_attr,
)
from pyopt.ir.elements import ExternalResources, Resource, declare_resource
from pyopt.ir.locations import Location
from pyopt.ir.purity import CACHES
from pyopt.ir.source import Source
from pyopt.ir.term import Term, as_attribute, as_type
from pyopt.ir.types import (
    DYNAMIC,
    F64,
    I64,
    INDEX,
    FloatType,
    FunctionType,
    IntegerType,
    Type,
    is_unsigned,
)
from pyopt.syntax.affine_parser import AffineParser
from pyopt.syntax.dialect_terms import end_of_body, parse_dialect_term
from pyopt.syntax.elements_parser import (
    literal_fits,
    parse_dense,
    parse_dense_array,
    parse_dense_resource,
    parse_sparse,
)
from pyopt.syntax.lexer import ATTRIBUTE_ID, END, FLOAT, INTEGER, STRING, SYMBOL_ID, TYPE_ID, WORD
from pyopt.syntax.location_parser import parse_location
from pyopt.syntax.metadata_parser import parse_file_metadata
from pyopt.syntax.primitives import INT64_MAX, PrimitiveParser
from pyopt.syntax.type_parser import (
    composite_type,
    is_composite_keyword,
    is_scalar_keyword,
    scalar_type,
)

# Aliases and wide elements may make a file stand for this many bytes, plus a multiple of its size.
_FREE_EXPANSION: Final = 32 * 2**20
_EXPANSION_FACTOR: Final = 64
_LONGEST_KNOWN_TEXT: Final = 500

_SCALAR_TYPES: Final[dict[str, Type]] = {}
_ATTRIBUTE_STARTS: Final = frozenset(
    ["affine_map", "affine_set", "dense", "dense_resource", "sparse", "loc"]
    + ["true", "false", "unit", "{", "[", "-"]
)


def expansion_limit(file_size: int) -> int:
    return _FREE_EXPANSION + _EXPANSION_FACTOR * file_size


@final
class _Known:
    """A term that an alias or earlier text stands for, and what it counts towards the limits."""

    def __init__(self, term: Term, depth: int, expansion: int) -> None:
        self.term = term
        self.depth = depth
        self.expansion = expansion


class AttributeParser(PrimitiveParser):
    """The parser that dialects' types and attributes are given."""

    def __init__(self, source: Source, start: int, limit: int) -> None:
        super().__init__(source, start, limit)
        self.attribute_aliases: dict[str, Attribute] = {}
        self.type_aliases: dict[str, Type] = {}
        self.external_resources: ExternalResources = {}
        self.attribute_type: Type | None = None  # of the dialect attribute being read
        self.dialect_depth = 0  # how many dialect types and attributes are being read
        self._known: dict[bytes, _Known] = {}  # by source text
        self.opaque_dialects: tuple[str, ...] = ()  # to be read as if they were unregistered
        self.expansion = 0
        self.resources: dict[str, Resource] = {}
        self.distinct_attributes: dict[int, DistinctAttr] = {}

    # Types

    def recognize_all_dialects(self) -> None:
        self.opaque_dialects = ()
        self._known.clear()

    def at_type(self) -> bool:
        word = self.word
        if self.kind != WORD:
            return self.kind == TYPE_ID or word == "("
        return word in _SCALAR_TYPES or is_composite_keyword(word) or is_scalar_keyword(word)

    def type(self) -> Type:
        scalar = _SCALAR_TYPES.get(self.word)
        if scalar is not None:
            self.advance()
            return scalar
        if self.kind == TYPE_ID:
            return as_type(self._alias_or_dialect_term(None))
        if is_composite_keyword(self.word):
            return as_type(self._known_by(self._bracketed_text(ord("<"), ord(">"))))
        if self.at("("):
            return as_type(self._known_by(self._rest_of_line()))
        if not is_scalar_keyword(self.word):
            raise self.wrong_token("expected non-function type")
        scalar = _SCALAR_TYPES[self.word] = scalar_type(self)
        self.advance()
        return scalar

    def optional_type(self) -> Type | None:
        return self.type() if self.at_type() else None

    def types(self) -> list[Type]:
        """One or more types between commas."""
        types = [self.type()]
        while self.accept(","):
            types.append(self.type())
        return types

    def parenthesized_types(self) -> list[Type]:
        self.expect("(")
        self.enter()
        types = [] if self.at(")") else self.types()
        self.leave()
        self.expect(")")
        return types

    def function_result_types(self) -> list[Type]:
        """What follows an arrow: one type, or any number in parentheses."""
        return self.parenthesized_types() if self.at("(") else [self.type()]

    def function_type(self) -> FunctionType:
        inputs = self.parenthesized_types()
        self.expect("->", " in function type")
        return FunctionType(inputs, self.function_result_types())

    def _bracketed_text(self, opener: i64, closer: i64) -> bytes:
        """From the current token to the bracket that seems to end it; empty if that is far off."""
        data = self.data
        at: i64 = self.start
        reach: i64 = min(self.start + _LONGEST_KNOWN_TEXT, self.limit)
        depth: i64 = 0
        while at < reach:
            byte: i64 = data[at]
            at += 1
            if byte == opener:
                depth += 1
            elif byte == closer and data[at - 2] != ord("-"):
                depth -= 1
                if depth == 0:
                    return data[self.start : at]
        return b""

    def _rest_of_line(self) -> bytes:
        data, at, reach = self.data, self.start, min(self.start + _LONGEST_KNOWN_TEXT, self.limit)
        while at < reach and data[at] != ord("\n"):
            at += 1
        return data[self.start : at] if at < reach else b""

    def _known_by(self, text: bytes) -> Term:
        """A composite type, an affine map or a dictionary: known again if `text` is all of it."""
        start = self.start
        if not CACHES or self.dialect_depth:
            text = b""
        known = self._known.get(text)
        if known is not None:
            return self._reuse(known, start + len(text))
        deepest, expansion = self._start_measuring()
        term: Term
        if self.at("{"):
            term = DictionaryAttr(self.attribute_dict())
        elif self.at("("):
            term = self.function_type()
        elif self.at("affine_map"):
            term = self._affine_attribute(True)
        else:
            self.enter()
            term = composite_type(self)
            self.leave()
        known = self._measured(term, deepest, expansion)
        if text and b"//" not in text and self.data[start : self.start].rstrip() == text:
            self._known[text] = known
        return term

    # Attributes

    def attribute(self, type: Type | None = None) -> Attribute:
        """Any attribute. With `type`, it is written without its `: type`."""
        kind = self.kind
        if kind in (INTEGER, FLOAT):
            return self._number(type, False)
        if kind == STRING:
            text = self.string()
            return StringAttr(text, self.type() if type is None and self.accept(":") else type)
        if kind == SYMBOL_ID:
            return self._symbol_reference()
        if kind == ATTRIBUTE_ID:
            return self._alias_or_dialect_attribute(type)
        if self.accept("-"):
            if self.kind != INTEGER and self.kind != FLOAT:
                raise self.wrong_token("expected constant integer or floating point value")
            return self._number(type, True)
        if self.at("["):
            return self._array()
        if self.at("{"):
            return as_attribute(self._known_by(self._bracketed_text(ord("{"), ord("}"))))
        return self._keyword_attribute(type)

    def at_attribute(self) -> bool:
        if self.kind in (INTEGER, FLOAT, STRING, SYMBOL_ID, ATTRIBUTE_ID):
            return True
        return self.word in _ATTRIBUTE_STARTS or self.at_type()

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        return self.attribute(type) if self.at_attribute() else None

    def attribute_dict(self) -> dict[str, Attribute]:
        """`{name = value, flag}`."""
        entries: dict[str, Attribute] = {}
        self.expect("{", " in attribute dictionary")
        self.enter()
        more = not self.at("}")
        while more:
            if self.kind != WORD and self.kind != STRING:
                raise self.wrong_token("expected attribute name")
            name = self.word or self.string_value()
            if not name:
                raise self.plain_error("expected valid attribute name")
            if name in entries:
                raise self.plain_error(f"duplicate key '{name}' in dictionary attribute")
            self.advance()
            entries[name] = self.attribute() if self.accept("=") else UNIT
            more = self.accept(",")
        self.leave()
        self.expect("}", " in attribute dictionary")
        return entries

    def optional_attribute_dict(self) -> dict[str, Attribute]:
        """As `attribute_dict`; empty if there is none."""
        return self.attribute_dict() if self.at("{") else {}

    def _keyword_attribute(self, type: Type | None) -> Attribute:
        word = self.word
        if word == "true" or word == "false" or word == "unit":
            self.advance()
            return UNIT if word == "unit" else bool_attr(word == "true")
        if word == "dense":
            return parse_dense(self, type)
        if word == "array":
            return parse_dense_array(self)
        if word == "dense_resource":
            return parse_dense_resource(self, type)
        if word == "sparse":
            return parse_sparse(self, type)
        if word == "affine_map":
            return as_attribute(self._known_by(self._bracketed_text(ord("<"), ord(">"))))
        if word == "affine_set":
            return self._affine_attribute(False)
        if word == "strided":
            return self._strided_layout()
        if word == "distinct":
            return self._distinct_attribute(type)
        if self.accept("loc"):
            self.expect("(", " in inline location")
            location = self.location_instance()
            self.expect(")", " in inline location")
            return location
        if not self.at_type():
            raise self.wrong_token("expected attribute value")
        return TypeAttr(self.type())

    def _number(self, type: Type | None, negative: bool) -> Attribute:
        kind, start, end = self.kind, self.start, self.end
        self.advance()
        if type is None:
            type = self.type() if self.accept(":") else F64 if kind == FLOAT else I64
        if isinstance(type, FloatType):
            return FloatAttr(self.float_at(kind, start, end, negative, type.format), type)
        if kind == FLOAT:
            raise self.plain_error("floating point value not valid for specified type")
        if type is not INDEX and not isinstance(type, IntegerType):
            raise self.plain_error("integer literal not valid for specified type", start)
        if negative and is_unsigned(type):
            message = "negative integer literal not valid for unsigned integer type"
            raise self.plain_error(message, start)
        magnitude = self.integer_at(start, end)
        if not literal_fits(magnitude, negative, type):
            raise self.plain_error("integer constant out of range for attribute", start)
        return IntegerAttr(-magnitude if negative else magnitude, type)

    def _array(self) -> Attribute:
        items: list[Attribute] = []
        self.enter()
        self.advance()
        more = not self.accept("]")
        while more:
            items.append(self.attribute())
            more = self.more_until("]")
        self.leave()
        return ArrayAttr(items)

    def _symbol_reference(self) -> Attribute:
        root = self.symbol_name()
        nested: list[str] = []
        while self.at(":"):
            colon = self.start
            self.advance()
            if not self.accept(":"):
                if self.kind != END:
                    self.rescan_from(colon)
                break
            if self.kind != SYMBOL_ID:
                raise self.plain_error("expected nested symbol reference identifier", self.start)
            nested.append(self.symbol_name())
        return SymbolRefAttr(root, nested)

    def _strided_layout(self) -> Attribute:
        self.advance()
        self.expect("<", " after 'strided'")
        strides = self.list_of(self._stride, "[]")
        offset = 0
        if not self.at(">"):
            self.expect(",")
            self.require("offset", "expected 'offset' after comma")
            self.expect(":", " after 'offset'")
            offset = self._stride()
        self.expect(">")
        return StridedLayoutAttr(strides, offset)

    def _stride(self) -> int:
        start = self.start
        if self.accept("?"):
            return DYNAMIC
        negative = self.accept("-")
        if self.kind != INTEGER or self.integer_value() > INT64_MAX:
            raise self.plain_error("expected a 64-bit signed integer or '?'", start)
        return -self.integer() if negative else self.integer()

    def _distinct_attribute(self, type: Type | None) -> Attribute:
        start = self.start
        self.advance()
        self.expect("[", " after 'distinct'")
        if self.kind != INTEGER:
            raise self.wrong_token("expected distinct ID")
        number = self.integer(0)
        if number.bit_length() > 64:
            raise self.plain_error("expected an unsigned 64-bit integer")
        self.expect("]", " to close distinct ID")
        self.expect("<", " after distinct ID")
        self.enter()
        referenced = UNIT if self.at(">") else self.attribute(type)
        self.leave()
        self.expect(">", " to close distinct attribute")
        distinct = self.distinct_attributes.setdefault(number, DistinctAttr(referenced))
        if distinct.referenced is not referenced:
            message = "referenced attribute does not match previous definition"
            raise self.plain_error(f"{message}: {distinct.referenced}", start)
        return distinct

    def location_instance(self) -> Location:
        """What is inside `loc(...)`."""
        return parse_location(self)

    # Affine structures

    def _affine_attribute(self, is_map: bool) -> Attribute:
        context = " in affine map" if is_map else " in integer set"
        self.advance()
        self.expect("<", context)
        attribute = (
            AffineMapAttr(self.affine_map()) if is_map else IntegerSetAttr(self.integer_set())
        )
        self.expect(">", context)
        return attribute

    def affine_map(self) -> AffineMap:
        """`(d0)[s0] -> (d0 + s0)`, without a keyword around it."""
        start = self.start
        parsed = AffineParser(self).map_or_set()
        if not isinstance(parsed, AffineMap):
            raise self.plain_error("expected AffineMap, but got IntegerSet", start)
        return parsed

    def integer_set(self) -> IntegerSet:
        """`(d0) : (d0 >= 0)`, without a keyword around it."""
        start = self.start
        parsed = AffineParser(self).map_or_set()
        if not isinstance(parsed, IntegerSet):
            raise self.plain_error("expected IntegerSet, but got AffineMap", start)
        return parsed

    def affine_map_of_values(
        self, parse_value: Callable[[bool], None], brackets: str = "[]"
    ) -> AffineMap:
        """`[%i + 1, symbol(%n)]`. `parse_value(is_symbol)` consumes each value that is new."""
        return AffineParser(self, parse_value).results(brackets, " in affine map")

    def affine_expr_of_values(self, parse_value: Callable[[bool], None]) -> AffineExpr:
        """As `affine_map_of_values`, for one expression."""
        return AffineParser(self, parse_value).expression()

    # Aliases, and terms of dialects

    def alias_definition(self) -> None:
        """`#name = attribute` or `!name = type`."""
        spelling, name = self.data[self.start : self.end], self.spelling()[1:]
        is_type = self.kind == TYPE_ID
        what = "type" if is_type else "attribute"
        if name in (self.type_aliases if is_type else self.attribute_aliases):
            raise self.plain_error(f"redefinition of {what} alias id '{name}'")
        if "." in name:
            message = f"{what} names with a '.' are reserved for dialect-defined names"
            raise self.plain_error(message)
        self.advance()
        self.expect("=", f" in {what} alias definition")
        start = self.start
        deepest, expansion = self._start_measuring()
        term: Term = self.type() if is_type else self.attribute()
        known = self._known[spelling] = self._measured(term, deepest, expansion)
        # What the printer gives an alias of its own is never written out in full again.
        known.expansion = 0 if term.alias_name() else known.expansion + self.start - start
        if isinstance(term, Type):
            self.type_aliases[name] = term
        else:
            self.attribute_aliases[name] = as_attribute(term)

    def _alias_or_dialect_attribute(self, type: Type | None) -> Attribute:
        attribute = as_attribute(self._alias_or_dialect_term(type))
        actual = attribute.type
        if type is not None and actual is not None and actual is not type:
            raise self.plain_error(
                f"attribute type different than expected: expected '{type}', but got '{actual}'"
            )
        return attribute

    def _alias_or_dialect_term(self, type: Type | None) -> Term:
        start, is_attribute = self.start, self.kind == ATTRIBUTE_ID
        has_body = self.byte_at(self.end) == ord("<")
        end = end_of_body(self, self.end) if has_body else self.end
        text = self.data[start:end]
        known = self._known.get(text)
        if not has_body and b"." not in text:
            if known is not None:
                return self._reuse(known, end)
            name = self.spelling()[1:]
            self.advance()
            raise self.wrong_token(f"undefined symbol alias id '{name}'")
        self.rescan_from(end)
        self.enter()
        if is_attribute and self.accept(":"):
            type = self.type()
        self.leave()
        resume = self.start
        # Inside a dialect's term, the same text may be a reference to a recursive type.
        is_reusable = type is None and self.dialect_depth == 0
        if known is not None and is_reusable:
            return self._reuse(known, -1)
        self.rescan_from(start)
        deepest, expansion = self._start_measuring()
        self.enter()
        term = parse_dialect_term(self, end, type)
        self.leave()
        known = self._measured(term, deepest, expansion)
        if is_reusable:
            self._known[text] = known
        self.rescan_from(resume)
        return term

    def _start_measuring(self) -> tuple[int, int]:
        """The state that `_measured` needs to tell how deep and large the next term is."""
        deepest = self.deepest
        self.deepest = self.depth
        return deepest, self.expansion

    def _measured(self, term: Term, deepest: int, expansion: int) -> _Known:
        known = _Known(term, self.deepest - self.depth, self.expansion - expansion)
        self.deepest = max(self.deepest, deepest)
        return known

    def _reuse(self, known: _Known, end: int) -> Term:
        """Counts `known` as if it were read here, and skips to `end` unless that is negative."""
        self.reach_depth(self.depth + known.depth)
        self.expand(known.expansion)
        if end >= 0:
            self.rescan_from(end)
        return known.term

    def expand(self, size: int) -> None:
        """Notes that the text stands for `size` more bytes, and refuses if that is too many."""
        self.expansion += size
        allowed = expansion_limit(self.limit - self.origin)
        if self.expansion > allowed:
            raise self.plain_error(
                f"aliases and constants expand to more than {allowed // 2**20} MiB, "
                "the limit for a file of this size"
            )

    # Resources

    def resource(self) -> Resource:
        """The resource that the next name stands for in this file."""
        name = self.optional_keyword_or_string()
        if name is None:
            raise self.plain_error("expected identifier key for 'resource' entry")
        if name not in self.resources:
            self.resources[name] = declare_resource(name)
        return self.resources[name]

    def file_metadata(self) -> None:
        """`{-# ... #-}`."""
        parse_file_metadata(self)
