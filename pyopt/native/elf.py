"""Joins 64-bit ELF objects into one, as `ld -r` does, so that no linker is needed.

It takes what LLVM writes for a module that can be divided: no groups, and no debug information.
"""

from __future__ import annotations

import struct
from dataclasses import dataclass, field

from pyopt.hints import Collection, Iterable
from pyopt.native.data import Data

_HEADER = struct.Struct("<40sQ12sHH")  # of which we set the sections' place, count and names
_SECTION = struct.Struct("<IIQQQQIIQQ")
_SYMBOL = struct.Struct("<IBBHQQ")
_RELOCATION = struct.Struct("<QIIq")

_PROGBITS, _SYMTAB, _STRTAB, _RELA, _NOTE, _NOBITS = 1, 2, 3, 4, 7, 8  # types of sections
_WRITE, _ALLOC, _INFO_LINK = 0x1, 0x2, 0x40  # their flags
_LOCAL, _GLOBAL = 0, 1  # bindings of symbols
_OBJECT, _SECTION_START = 1, 3  # their types


@dataclass(eq=False)
class _Section:
    name: bytes
    type: int
    flags: int = 0
    entry_size: int = 0
    link: int = 0
    info: int = 0
    alignment: int = 1
    size: int = 0
    parts: list[bytes | memoryview] = field(default_factory=list)
    relocations: list[tuple[int, int, _Symbol, int]] = field(default_factory=list)

    def append(self, contents: bytes | memoryview, alignment: int = 1, size: int = 0) -> int:
        """Returns its offset. `size` is for zeros, which are not stored."""
        gap = -self.size % alignment
        offset = self.size + gap
        if self.type != _NOBITS:
            self.parts += bytes(gap), contents
        self.size, self.alignment = offset + (size or len(contents)), max(self.alignment, alignment)
        return offset

    def add_name(self, name: bytes) -> int:
        return self.append(name + b"\0")


@dataclass(eq=False)
class _Symbol:
    name: bytes
    binding: int = _GLOBAL
    type: int = 0
    visibility: int = 0
    section: _Section | int = 0  # a number says that it is undefined (0), or absolute
    value: int = 0
    size: int = 0


class JoinedObject:
    """The sum of `objects`. Of several definitions of a weak symbol, the first holds."""

    def __init__(self, objects: Iterable[bytes]) -> None:
        self._sections: dict[tuple[bytes, int, int, int], _Section] = {}
        self._locals: list[_Symbol] = []
        self._globals: dict[bytes, _Symbol] = {}
        for file in objects:
            self._add(file)

    def add_data(self, data: Data) -> None:
        """Defines it, if it is public or in use."""
        name = data.name.encode()
        if data.linkage == "external" or name in self._globals:
            kind = (b".rodata", _ALLOC) if data.is_constant else (b".data", _ALLOC | _WRITE)
            section = self._section(kind[0], _PROGBITS, kind[1], 0)
            offset = section.append(data.contents, data.alignment)
            self._resolve(_Symbol(name, _GLOBAL, _OBJECT, 0, section, offset, data.size))

    def make_local(self, names: Collection[str]) -> None:
        for name in names:
            if symbol := self._globals.pop(name.encode(), None):
                symbol.binding = _LOCAL
                self._locals.append(symbol)

    def _section(self, *kind: *tuple[bytes, int, int, int]) -> _Section:
        return self._sections.setdefault(kind, _Section(*kind))

    def _resolve(self, symbol: _Symbol) -> _Symbol:
        known = self._globals.setdefault(symbol.name, symbol)
        if symbol.section and not known.section:
            vars(known).update(vars(symbol))
        return known

    def _add(self, file: bytes) -> None:
        self._header = _, table, _, count, names = _HEADER.unpack_from(file)
        headers = list(_SECTION.iter_unpack(file[table : table + count * _SECTION.size]))
        contents = [
            memoryview(file)[start : start + size] for *_, start, size, _, _, _, _ in headers
        ]

        def name_at(strings: int, offset: int) -> bytes:
            start = headers[strings][4] + offset
            return file[start : file.index(0, start)]

        places: dict[int, tuple[_Section, int]] = {}
        for index, (name, type, flags, _, _, size, _, _, alignment, entry) in enumerate(headers):
            if index and type not in (_SYMTAB, _STRTAB, _RELA):
                section = self._section(name_at(names, name), type, flags, entry)
                # What is said of the object as a whole is the same in each.
                if not section.size or (flags & _ALLOC and type != _NOTE):
                    places[index] = section, section.append(contents[index], alignment or 1, size)

        symbols: list[tuple[_Symbol, int]] = []  # with what to add to an offset from it
        symtab = next(index for index, header in enumerate(headers) if header[1] == _SYMTAB)
        for name, info, visibility, index, value, size in _SYMBOL.iter_unpack(contents[symtab]):
            home, start = places.get(index, (index if index >= count else 0, 0))
            binding, type = divmod(info, 16)
            moved = start * (type == _SECTION_START)
            text = name_at(headers[symtab][6], name)
            symbol = _Symbol(text, binding, type, visibility, home, value + start - moved, size)
            if binding != _LOCAL:
                symbol = self._resolve(symbol)
            elif home or not self._locals:  # the table starts with a symbol that is nowhere
                self._locals.append(symbol)
            symbols.append((symbol, moved))

        for (_, type, *_, patched, _, _), entries in zip(headers, contents):
            if type == _RELA and patched in places:
                section, start = places[patched]
                for offset, kind, index, addend in _RELOCATION.iter_unpack(entries):
                    symbol, moved = symbols[index]
                    section.relocations.append((start + offset, kind, symbol, addend + moved))

    def __bytes__(self) -> bytes:
        strings = _Section(b".strtab", _STRTAB)
        symtab = _Section(b".symtab", _SYMTAB, 0, _SYMBOL.size, link=1, info=len(self._locals))
        sections = [strings, symtab, *self._sections.values()]
        numbers = {section: number for number, section in enumerate(sections, 1)}
        symbols = {x: index for index, x in enumerate([*self._locals, *self._globals.values()])}
        for x in symbols:
            home = x.section if isinstance(x.section, int) else numbers[x.section]
            entry = strings.add_name(x.name), x.binding * 16 + x.type, x.visibility, home
            symtab.append(_SYMBOL.pack(*entry, x.value, x.size), 8)
        for section in (x for x in self._sections.values() if x.relocations):
            links = numbers[symtab], numbers[section]
            table = _Section(b".rela" + section.name, _RELA, _INFO_LINK, _RELOCATION.size, *links)
            for offset, kind, symbol, addend in section.relocations:
                table.append(_RELOCATION.pack(offset, kind, symbols[symbol], addend), 8)
            sections.append(table)
        return self._file(sections, [strings.add_name(section.name) for section in sections])

    def _file(self, sections: list[_Section], names: list[int]) -> bytes:
        """The first of `sections` holds their `names`."""
        file, headers = _Section(b"", _PROGBITS, size=_HEADER.size), [bytes(_SECTION.size)]
        for x, name in zip(sections, names):
            offset = file.append(b"", x.alignment)
            for part in x.parts:
                file.append(part)
            rest = x.size, x.link, x.info, x.alignment, x.entry_size
            headers.append(_SECTION.pack(name, x.type, x.flags, 0, offset, *rest))
        table = file.append(b"".join(headers), 8)
        before, _, between, _, _ = self._header
        return b"".join([_HEADER.pack(before, table, between, len(headers), 1), *file.parts])
