"""Text that is settled only when printing ends: aliases, `distinct` numbers and resources.

The printer makes one pass. For a term whose text depends on the rest of the file it writes a
marker, a number between two NULs, which cannot otherwise occur in the output.
"""

from __future__ import annotations

from pyopt.hints import Final, final
from pyopt.ir.attributes import DistinctAttr
from pyopt.ir.elements import ExternalResources, Resource
from pyopt.ir.term import Term, Type
from pyopt.syntax.literals import keyword_or_quoted, quoted
from pyopt.syntax.printout import Blob, PackedText, Printout

_MARK: Final = "\0"
_WORTH_PACKING: Final = 2000
LONG_TEXT: Final = 2**16
"""Text longer than this stays in pieces, to avoid copying it."""


@final
class Placeholder:
    """A term, a resource or a blob, and its text with markers for the placeholders inside it."""

    def __init__(self, subject: Term | Resource | Blob, number: int) -> None:
        self.subject = subject
        self.marker = f"{_MARK}{number}{_MARK}"
        self.pieces: list[str] = []
        self.children: list[Placeholder] = []
        self.size = 0  # of its text, with everything that has no alias written out
        self.stem = ""  # of its alias, if it gets one
        self.depth = 0  # aliases are defined in order of depth, so each follows those that it uses
        self.is_deferred = False  # whether its alias is defined after the operations
        self.visit = -1  # when it was first visited; without a visit it gets no alias
        self.text: str | None = None

    def define_early(self) -> None:
        pending = [self]
        while pending:
            placeholder = pending.pop()
            if placeholder.is_deferred:
                placeholder.is_deferred = False
                pending += placeholder.children


def _alias_order(placeholder: Placeholder) -> tuple[int, bool, str, int]:
    is_attribute = not isinstance(placeholder.subject, Type)
    return placeholder.depth, is_attribute, placeholder.stem, placeholder.visit


@final
class Identities:
    """The number of each distinct attribute and resource, which several texts may share."""

    def __init__(self) -> None:
        self.distinct: dict[DistinctAttr, int] = {}
        self.resources: dict[Resource, int] = {}


@final
class Resolver:
    """Replaces markers by text. `placeholders` are by number."""

    def __init__(self, placeholders: list[Placeholder | None], identities: Identities) -> None:
        self.placeholders = placeholders
        self.out: list[str] = []
        self.printout = Printout(self.out)
        self.distinct = identities.distinct
        self.resources = identities.resources

    def name_aliases(self) -> list[Placeholder]:
        """Gives each alias its name, and returns them in the order of their definitions."""
        aliased = [item for item in self.placeholders if item and item.stem and item.visit >= 0]
        aliased.sort(key=_alias_order)
        counts: dict[str, int] = {}
        for placeholder in aliased:
            stem = placeholder.stem
            count = counts.get(stem, 0)
            counts[stem] = count + 1
            suffix = "" if count == 0 else f"_{count}" if stem[-1].isdigit() else str(count)
            sigil = "!" if isinstance(placeholder.subject, Type) else "#"
            placeholder.text = sigil + stem + suffix
        return aliased

    def resolve(self, pieces: list[str]) -> None:
        """Appends `pieces` with their markers replaced."""
        for piece in pieces:
            done = 0
            while (start := piece.find(_MARK, done)) >= 0:
                end = piece.find(_MARK, start + 1)
                if done < start:
                    self.out.append(piece[done:start])
                self._use(int(piece[start + 1 : end]))
                done = end + 1
            self.out.append(piece[done:])

    def _use(self, number: int) -> None:
        placeholder = self.placeholders[number]
        assert placeholder is not None
        if placeholder.text is not None:
            self.out.append(placeholder.text)
            return
        start = len(self.out)
        self.spell_out(placeholder)
        if placeholder.size < LONG_TEXT:
            placeholder.text = "".join(self.out[start:])

    def spell_out(self, placeholder: Placeholder) -> None:
        """Appends the full text of `placeholder`, even if it has an alias."""
        subject = placeholder.subject
        if isinstance(subject, DistinctAttr) and placeholder.pieces[0].startswith("<"):
            number = self.distinct.setdefault(subject, len(self.distinct))
            placeholder.pieces.insert(0, f"distinct[{number}]")
        elif isinstance(subject, Resource):
            self.resources.setdefault(subject, len(self.resources))
        elif isinstance(subject, Blob):
            self.printout.add_blob(subject)
        self.resolve(placeholder.pieces)

    def resource_section(self, external: ExternalResources, limit: int | None) -> None:
        """Appends `{-# ... #-}` if there are resources, without the values longer than `limit`."""
        used: dict[str, bool | str | Resource] = {
            blob.name: blob for blob in self.resources if blob.data is not None
        }
        if not used and not any(external.values()):
            return
        sections = [
            _group("  dialect_resources", [self._entries("builtin", used, limit)]),
            _group(
                "  external_resources",
                [self._entries(name, values, limit) for name, values in external.items()],
            ),
        ]
        self.resolve(["\n{-#\n", *_separated(sections), "\n#-}\n"])

    def _entries(
        self, name: str, values: dict[str, bool | str | Resource], limit: int | None
    ) -> list[str]:
        entries: list[list[str]] = []
        for key, value in values.items():
            if isinstance(value, Resource):
                blob = blob_placeholder(value.data or b"", self.placeholders)
                prefix = value.alignment.to_bytes(4, "little").hex().upper()
                text = f'"0x{prefix}{blob.marker}"'
                size = len(text) - len(blob.marker) + blob.size
            else:
                text = quoted(value) if isinstance(value, str) else "true" if value else "false"
                size = len(text)
            if limit is None or size <= limit:
                entries.append([f"      {keyword_or_quoted(key)}: ", text])
        return _group(f"    {name}", entries)


def blob_placeholder(
    data: bytes | memoryview, placeholders: list[Placeholder | None]
) -> Placeholder:
    """Adds a placeholder for the hexadecimal digits of `data`."""
    placeholder = Placeholder(Blob(data), len(placeholders))
    placeholder.size = 2 * len(data)
    if placeholder.size < LONG_TEXT:
        placeholder.text = data.hex().upper()
    placeholders.append(placeholder)
    return placeholder


def packed(text: str, placeholders: list[Placeholder | None]) -> str:
    """`text`, with a marker for each long stretch between its own markers, to take less memory."""
    parts = text.split(_MARK)
    for index, part in enumerate(parts):
        if index % 2:
            parts[index] = _MARK + part + _MARK
        elif len(part) >= _WORTH_PACKING and part.isascii():
            placeholder = Placeholder(PackedText(part), len(placeholders))
            placeholder.size = LONG_TEXT
            placeholders.append(placeholder)
            parts[index] = placeholder.marker
    return "".join(parts)


def _group(heading: str, members: list[list[str]]) -> list[str]:
    """`heading: {members}`, closed at the heading's indentation; nothing if all are empty."""
    body = _separated(members)
    indent = " " * (len(heading) - len(heading.lstrip()))
    return [f"{heading}: {{\n", *body, f"\n{indent}}}"] if body else []


def _separated(members: list[list[str]]) -> list[str]:
    pieces: list[str] = []
    for member in members:
        if member and pieces:
            pieces.append(",\n")
        pieces += member
    return pieces
