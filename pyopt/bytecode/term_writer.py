"""Builds the tables of strings, dialects, types and attributes, in the order of first use."""

from __future__ import annotations

from pyopt.bytecode.encodings import Encoding, encodings_of
from pyopt.bytecode.format import Sink
from pyopt.bytecode.term_reader import POSITION_CODE
from pyopt.hints import final
from pyopt.ir.attributes import Attribute, StringAttr
from pyopt.ir.elements import Resource
from pyopt.ir.locations import Location, SourceOffset
from pyopt.ir.source import Source
from pyopt.ir.term import Term, Type
from pyopt.syntax.attribute_printer import describe
from pyopt.syntax.placeholders import Identities


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


@final
class Table:
    """Entries that each belong to a dialect. They are listed in runs of one dialect."""

    def __init__(self) -> None:
        self.count = 0
        self.data = Sink()
        self._runs = Sink()  # all but the last
        self._run = Sink()
        self._run_start = 0
        self._dialect = -1

    def add(self, dialect: int, number: int) -> int:
        """Adds an entry, which `number` stands for in the list, and returns its index."""
        if dialect != self._dialect:
            self._end_run()
            self._dialect = dialect
        self._run.number(number)
        self.count += 1
        return self.count - 1

    def _end_run(self) -> None:
        if self.count > self._run_start:
            self._runs.number(self._dialect)
            self._runs.number(self.count - self._run_start)
            self._runs.blob(self._run.take())
            self._run_start = self.count

    def write_list(self, sink: Sink) -> None:
        self._end_run()
        sink.append(self._runs)


@final
class TermWriter:
    """What the parts of an `Encoding` are given. They write to `sink`."""

    def __init__(self) -> None:
        self.sink: Sink = Sink()
        self.dialects: dict[str, int] = {"builtin": 0}
        self.identities = Identities()
        self.attributes = Table()
        self.types = Table()
        self._strings: dict[str, int] = {}
        self._indices: dict[Term, int] = {}
        self._encodings: dict[object, list[tuple[int, Encoding]]] = {}
        self._source: Source | None = None
        self._source_name = 0

    def index_of_string(self, text: str) -> int:
        return self._strings.setdefault(text, len(self._strings))

    def index_of_dialect(self, name: str) -> int:
        return self.dialects.setdefault(name, len(self.dialects))

    def index_of_resource(self, resource: Resource) -> int:
        resources = self.identities.resources
        return resources.setdefault(resource, len(resources))

    def index_of_location(self, location: Location) -> int:
        """Most ops have a position of their own in the input, which is not worth interning."""
        if not isinstance(location, SourceOffset):
            return self.index_of(location)
        if location.source is not self._source:
            self._source = location.source
            self._source_name = self.index_of(StringAttr(location.source.name))
        line, column = location.source.position(location.offset)
        data = self.attributes.data
        start = data.size
        data.number(POSITION_CODE)
        data.number(self._source_name)
        data.number(line)
        data.number(column)
        return self.attributes.add(0, (data.size - start) << 1 | 1)

    def index_of(self, term: Term) -> int:
        if isinstance(term, Location):
            term = term.resolved()
        index = self._indices.get(term, -1)
        if index < 0:
            outer, entry = self.sink, Sink()
            self.sink = entry
            is_encoded = self._encode(term)
            if not is_encoded:
                entry.blob(encode(describe(term, self.identities)))
                entry.byte(0)
            self.sink = outer
            table = self.types if isinstance(term, Type) else self.attributes
            table.data.append(entry)
            dialect = self.index_of_dialect(term.dialect_name)
            index = self._indices[term] = table.add(dialect, entry.size << 1 | int(is_encoded))
        return index

    def optional_attribute(self, attribute: Attribute | None) -> None:
        index = 0 if attribute is None else self.index_of(attribute)
        self.sink.flagged(index, attribute is not None)

    def _encode(self, term: Term) -> bool:
        kind = type(term)
        if kind not in self._encodings:
            known = encodings_of(term.dialect_name, isinstance(term, Type))
            self._encodings[kind] = [(n, e) for n, e in enumerate(known) if e and e.kind is kind]
        for code, encoding in self._encodings[kind]:
            values = encoding.take(term)
            if values is not None:
                self.sink.number(code)
                for part, value in zip(encoding.parts, values):
                    part.write(self, value)
                return True
        return False

    def string_section(self) -> Sink:
        strings, sink = [encode(text) + b"\0" for text in self._strings], Sink()
        sink.number(len(strings))
        for string in reversed(strings):
            sink.number(len(string))
        sink.blob(b"".join(strings))
        return sink
