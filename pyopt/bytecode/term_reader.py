"""Reads the tables of strings, dialects, types and attributes. A term is decoded on first use."""

from __future__ import annotations

from pyopt.bytecode.encodings import EncodingError, encodings_of
from pyopt.bytecode.format import DIALECT_VERSIONS_SINCE, LATEST_VERSION, PRODUCER, Cursor
from pyopt.hints import Final, final, i64
from pyopt.ir.attributes import Attribute, DistinctAttr, StringAttr
from pyopt.ir.context import MAX_NESTING
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.dialect import find_dialect
from pyopt.ir.elements import ElementsAttr, Resource
from pyopt.ir.locations import FileLocation, Location
from pyopt.ir.source import BYTECODE_MAGIC, Source
from pyopt.ir.term import Term, Type
from pyopt.syntax.attribute_parser import AttributeParser, expansion_limit
from pyopt.syntax.foreign import explain_missing_dialect
from pyopt.syntax.lexer import END, decode

POSITION_CODE: Final = 11  # of a location with a file, a line and a column


@final
class _Entry:
    def __init__(self, dialect: str, start: i64, end: i64, is_text: bool) -> None:
        self.dialect = dialect
        self.start = start
        self.end = end
        self.is_text = is_text
        self.term: Term | None = None
        self.height = 0  # how deep it nests
        self.weight = 0  # about how much it adds to the text of a term that contains it


@final
class TermReader(Cursor):
    """The cursor that the parts of an `Encoding` are given."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.skip(len(BYTECODE_MAGIC))
        self.version = self.number()
        if self.version > LATEST_VERSION:
            raise self.refusal(
                f"bytecode version {self.version} is newer than the current version "
                f"{LATEST_VERSION}"
            )
        length = self.data.find(b"\0", int(self.at)) - int(self.at)
        start, end = self.skip(length + 1 if length >= 0 else len(self.data))
        self.producer = decode(self.data[start : end - 1])
        self.dialects: list[str] = []
        self.resources: list[Resource] = []
        self.resources_by_name: dict[str, Resource] = {}
        self._strings: list[str] = []
        self._attributes: list[_Entry] = []
        self._types: list[_Entry] = []
        self._distinct: dict[int, DistinctAttr] = {}
        self._depth = 0
        self._height = 0  # of the parts of the term being read
        self._weight = 0
        self._allowance = expansion_limit(len(self.data))

    # Tables

    def read_strings(self) -> None:
        sizes = [self.number() for _ in range(self.count())]
        for size in reversed(sizes):
            start, end = self.skip(size)
            self._strings.append(decode(self.data[start : end - 1] if size else b""))
        self.expect_end("the strings")

    def read_dialects(self) -> None:
        has_flag = int(self.version >= DIALECT_VERSIONS_SINCE)
        for _ in range(self.count()):
            number = self.number()
            self.dialects.append(self.string(number >> has_flag))
            if number & has_flag:
                self.section()  # its version, which no dialect of MLIR's own has

    def read_entries(self, terms: tuple[int, int]) -> None:
        """Reads the sizes of the entries in the stretch `terms`."""
        attribute_count, type_count = self.count(), self.count()
        entries: list[_Entry] = []
        start, limit = terms
        while self.at < self.limit:
            dialect = self.dialect()
            for _ in range(self.count()):
                number = self.number()
                end = start + (number >> 1)
                if end > limit:
                    raise self.error("a type or attribute overruns its section")
                entries.append(_Entry(dialect, start, end, not number & 1))
                start = end
        if len(entries) != attribute_count + type_count:
            raise self.error("the types and attributes are miscounted")
        self._attributes, self._types = entries[:attribute_count], entries[attribute_count:]

    # References

    def dialect(self) -> str:
        return self.dialects[self.checked(self.number(), len(self.dialects), "dialect")]

    def string(self, index: int) -> str:
        text = self._strings[self.checked(index, len(self._strings), "string")]
        self._weight += len(text)
        return text

    def resource(self) -> Resource:
        return self.resources[self.checked(self.number(), len(self.resources), "resource")]

    def attribute(self, index: int) -> Attribute:
        entry = self._attributes[self.checked(index, len(self._attributes), "attribute")]
        attribute = self._term(entry, False)
        assert isinstance(attribute, Attribute)
        return attribute

    def optional_attribute(self) -> Attribute | None:
        number = self.number()
        return self.attribute(number >> 1) if number & 1 else None

    def location(self, index: int) -> Location:
        location = self.attribute(index)
        if not isinstance(location, Location):
            raise self.error("expected a location")
        return location

    def type(self, index: int) -> Type:
        type = self._term(self._types[self.checked(index, len(self._types), "type")], True)
        assert isinstance(type, Type)
        return type

    # Terms

    def expand(self, size: int) -> None:
        """Notes that the file stands for `size` more bytes, and refuses if that is too many."""
        self._allowance -= size
        if self._allowance < 0:
            limit = expansion_limit(len(self.data)) // 2**20
            raise self.refusal(
                f"types and attributes expand to more than {limit} MiB, "
                "the limit for a file of this size"
            )

    def _term(self, entry: _Entry, is_type: bool) -> Term:
        term = entry.term
        if term is None:
            term = entry.term = self._read(entry, is_type)
        self._weight += entry.weight
        self._height = max(self._height, entry.height)
        return term

    def _read(self, entry: _Entry, is_type: bool) -> Term:
        at, limit, height, weight = self.at, self.limit, self._height, self._weight
        self.at, self.limit, self._height, self._weight = entry.start, entry.end, 0, 0
        self._depth += 1
        self._check_nesting(self._depth)  # which also ends a term that contains itself
        term = self._parse(is_type) if entry.is_text else self._decode(entry.dialect, is_type)
        self._depth -= 1
        entry.height = self._height + 1
        self._check_nesting(entry.height)
        if not isinstance(term, (Location, ElementsAttr)) and not term.alias_name():
            entry.weight = self._weight + int(entry.end - entry.start)
            self.expand(entry.weight)
        self.at, self.limit, self._height, self._weight = at, limit, height, weight
        return term

    def _check_nesting(self, levels: int) -> None:
        if levels > MAX_NESTING:
            raise self.refusal(f"nesting is limited to {MAX_NESTING} levels")

    def _decode(self, dialect: str, is_type: bool) -> Term:
        code = self.number()
        if code == POSITION_CODE and dialect == "builtin" and not is_type:  # one for every op
            name = self.attribute(self.number())
            if not isinstance(name, StringAttr):
                raise self.error("expected the name of a file")
            return FileLocation(name.value, self.number(), self.number())
        what, encodings = "type" if is_type else "attribute", encodings_of(dialect, is_type)
        encoding = encodings[code] if code < len(encodings) else None
        if encoding is None:
            error = self.refusal(f"cannot read {what} #{code} of the dialect '{dialect}'")
            raise error if find_dialect(dialect) else error.advise(explain_missing_dialect(dialect))
        try:
            term = encoding.build(*[part.read(self) for part in encoding.parts])
        except EncodingError as problem:
            raise self.error(str(problem)) from None
        self.expect_end(f"a {what}" if is_type else f"an {what}")
        return term

    def _parse(self, is_type: bool) -> Term:
        start, end = self.skip(max(int(self.limit - self.at), 1))
        parser = AttributeParser(self.source, start, end - 1)
        parser.resources = self.resources_by_name
        if self.producer == PRODUCER:  # MLIR numbers them afresh in each entry
            parser.distinct_attributes = self._distinct
        try:
            parser.advance()
            term: Term = parser.type() if is_type else parser.attribute()
            if parser.kind != END:
                raise parser.plain_error("expected the end of the type or attribute")
        except CompileError as error:
            first = error.diagnostics[0]
            text = decode(self.data[start : min(end - 1, start + 200)])
            refusal = self.refusal(first.message).note(f"while reading {text!r}")
            raise refusal.advise(first.advice) from None
        self._height = parser.deepest - 1
        self.expand(parser.expansion)
        return term
