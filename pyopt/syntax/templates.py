"""Reads a line that repeats an earlier one but for its operands, without parsing it again.

Here a line takes in those after it that are indented further.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Final, final, i64
from pyopt.ir.block import Region
from pyopt.ir.locations import UNKNOWN
from pyopt.ir.operation import Operation, clone_region, set_regions
from pyopt.ir.purity import CACHES
from pyopt.ir.signature import instantiate, signature_of
from pyopt.ir.value import Value
from pyopt.syntax.lexer import TYPE_ID, WORD, name_in

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser

_LONGEST_LINE: Final = 1000
_MOST_TEMPLATES: Final = 20_000
_HASH_MASK: Final = 2**48 - 1
_KINDS: Final = [str(kind) for kind in range(TYPE_ID + 1)]


@final
class _Template:
    def __init__(
        self, text: bytes, op: Operation, order: list[int], context: str | None, repeats_ok: bool
    ) -> None:
        self.text = text  # the line, with each name cut down to its `%`
        self.signature = signature_of(op)
        self.order = order  # for each operand, which of the line's names it is
        self.default_dialect = context  # if the op's name relies on one
        self.repeats_ok = repeats_ok  # some syntax gives a name that is used twice one operand
        self.followers: set[str] = set()  # the tokens known not to continue the op
        self.regions = [_copy(region) for region in op.regions]  # which the op's syntax implies
        self.is_in_order = order == sorted(order)

    def holds_in(self, default_dialect: str) -> bool:
        return self.default_dialect is None or self.default_dialect == default_dialect


def _copy(region: Region) -> Region:
    copy = Region()
    clone_region(region, copy)
    return copy


def _has_repeats(values: list[Value]) -> bool:
    return len(values) > 1 and len(set(values)) < len(values)


def _is_self_contained(region: Region) -> bool:
    """Whether nothing in `region` tells one op that has it from another."""
    places = [op.location for op in region.walk()] + [value.location for value in region.arguments]
    return all(place is UNKNOWN for place in places) and not region.captured_values()


@final
class Templates:
    """`recall` looks at the line from the current token; after a miss, `learn` may record it."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._templates: dict[int, _Template | None] = {}  # by the hash of their text
        self._hash: i64 = 0
        self._start: i64 = -1
        self._end: i64 = 0

    def recall(self, statement: i64) -> Operation | None:
        """`statement` is where the names of the op's results start."""
        p = self._parser
        if not CACHES or not self._scan_line(statement):
            return None
        template = self._templates.get(self._hash)
        if template is None or not template.holds_in(p.default_dialect):
            return None
        operands = self._values_in_line(template.text)
        if operands is None or (not template.repeats_ok and _has_repeats(operands)):
            return None
        if not template.is_in_order:
            operands = [operands[position] for position in template.order]
        signature = template.signature
        for index in range(len(operands)):
            if operands[index].type is not signature.inputs[index]:
                return None
        p.rescan_from(self._end)
        if self._follower() not in template.followers:
            p.rescan_from(self._start)
            return None
        op = instantiate(signature, operands)
        if template.regions:
            set_regions(op, [_copy(region) for region in template.regions])
        return op

    def clear(self) -> None:
        self._templates.clear()

    def skip_line(self) -> None:
        """Keeps `learn` from recording the current line."""
        self._start = -1

    def _scan_line(self, statement: i64) -> bool:
        """Finds the end of the line, and a hash of all but its names. False if it is unfit."""
        p = self._parser
        data, at = p.data, p.start
        limit: i64 = min(at + _LONGEST_LINE, p.limit)
        self._start = -1
        hash: i64 = 0
        while at < limit:
            byte: i64 = data[at]
            if byte == ord("\n") and not self._continues(at, statement):
                if data[at - 1] == ord("{"):
                    break
                self._start, self._end, self._hash = p.start, at, hash
                return True
            hash = (hash * 8191 + byte) & _HASH_MASK
            at = p.end_of_operand(at) if byte == ord("%") and at + 1 < limit else at + 1
        return False

    def _values_in_line(self, text: bytes) -> list[Value] | None:
        """What the line's names stand for, if all are known and the rest of it is `text`."""
        p = self._parser
        data, at, end = p.data, self._start, self._end
        values: list[Value] = []
        for index in range(i64(len(text))):
            expected: i64 = text[index]
            if at == end or data[at] != expected:
                return None
            if expected != ord("%"):
                at += 1
                continue
            start, at = at, p.end_of_operand(at)
            value = p.scopes.find(name_in(data, start, at))
            if value is None:
                return None
            values.append(value)
        return values if at == end else None

    def _text_of_line(self) -> bytes:
        data, done = self._parser.data, self._start
        pieces: list[bytes] = []
        for at in range(self._start, self._end):
            if data[at] == ord("%"):
                pieces.append(data[done : at + 1])
                done = self._parser.end_of_operand(at)
        return b"".join(pieces) + data[done : self._end]

    def _continues(self, newline: i64, statement: i64) -> bool:
        """Whether the text after `newline` is indented further, and not as a region is."""
        data, margin = self._parser.data, statement
        while margin > 0 and data[margin - 1] == ord(" "):
            margin -= 1
        at = newline + 1 + statement - margin
        if at >= self._parser.limit or data[newline - 1] == ord("{"):
            return False
        while data[at] == ord(" "):
            at -= 1
        return at == newline

    def _follower(self) -> str:
        """The current token, as far as an op's syntax could tell it from others."""
        p = self._parser
        if p.kind == WORD and "." in p.word:
            return "an op"
        return p.word or _KINDS[p.kind]

    def learn(self, op: Operation, start: i64, default_dialect: str, repeats_ok: bool) -> None:
        """Records `op`, just read from `start`, if it was the whole line and nothing more."""
        p = self._parser
        if start != self._start or op.successors:
            return
        if self._hash not in self._templates:  # most lines that occur once never occur again
            if len(self._templates) == _MOST_TEMPLATES:
                self.clear()
            self._templates[self._hash] = None
            return
        following = p.start
        p.rescan_from(self._end)
        is_whole_line = p.start == following
        p.rescan_from(following)
        text = self._text_of_line()
        values = self._values_in_line(text)
        if not is_whole_line or values is None or len(values) != len(op.uses):
            return
        order = [values.index(use.value) for use in op.uses if use.value in values]
        if len(set(order)) < len(values) or not all(map(_is_self_contained, op.regions)):
            return
        template = self._templates[self._hash]
        if template is None or template.text != text or not template.holds_in(default_dialect):
            context = None if text.startswith(op.definition.name.encode()) else default_dialect
            template = self._templates[self._hash] = _Template(text, op, order, context, repeats_ok)
        template.followers.add(self._follower())
