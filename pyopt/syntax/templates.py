"""Reads a line that repeats an earlier one but for its operands, without parsing it again.

Here a line takes in those after it that are indented further.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Final, final, i64
from pyopt.ir.block import Region
from pyopt.ir.locations import UNKNOWN
from pyopt.ir.operation import Operation, clone_region, set_regions
from pyopt.ir.purity import CACHES
from pyopt.ir.signature import Signature, instantiate, signature_of
from pyopt.ir.value import Value
from pyopt.syntax.lexer import TYPE_ID, WORD

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser

_LONGEST_LINE: Final = 1000
_MOST_TEMPLATES: Final = 20_000
_KINDS: Final = [str(kind) for kind in range(TYPE_ID + 1)]


@final
class _Template:
    def __init__(
        self, signature: Signature, order: list[int], context: str | None, repeats_ok: bool
    ) -> None:
        self.signature = signature
        self.order = order  # for each operand, which of the line's names it is
        self.default_dialect = context  # if the op's name relies on one
        self.repeats_ok = repeats_ok  # some syntax gives a name that is used twice one operand
        self.followers: set[str] = set()  # the tokens known not to continue the op
        self.regions: list[Region] = []  # which the op's syntax implies

    def holds_in(self, default_dialect: str) -> bool:
        return self.default_dialect is None or self.default_dialect == default_dialect


def _copy(region: Region) -> Region:
    copy = Region()
    clone_region(region, copy)
    return copy


def _is_self_contained(region: Region) -> bool:
    """Whether nothing in `region` tells one op that has it from another."""
    places = [op.location for op in region.walk()] + [value.location for value in region.arguments]
    return all(place is UNKNOWN for place in places) and not region.captured_values()


@final
class Templates:
    """`recall` looks at the line from the current token; after a miss, `learn` may record it."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._templates: dict[bytes, _Template | None] = {}
        self._key = b""
        self._names: list[bytes] = []
        self._start = 0
        self._end = 0

    def recall(self, statement: int) -> Operation | None:
        """`statement` is where the names of the op's results start."""
        p = self._parser
        if not CACHES or not self._split_line(statement):
            return None
        template = self._templates.get(self._key)
        if template is None or not template.holds_in(p.default_dialect):
            return None
        signature, names = template.signature, self._names
        if not template.repeats_ok and len(set(names)) != len(names):
            return None
        operands: list[Value] = []
        for index in range(len(template.order)):
            value = p.scopes.find(names[template.order[index]])
            if value is None or value.type is not signature.inputs[index]:
                return None
            operands.append(value)
        p.rescan_from(self._end)
        if self._follower() not in template.followers:
            p.rescan_from(self._start)
            return None
        op = instantiate(signature, operands)
        if template.regions:
            set_regions(op, [_copy(region) for region in template.regions])
        return op

    def skip_line(self) -> None:
        """Keeps `learn` from recording the current line."""
        self._key = b""

    def _split_line(self, statement: i64) -> bool:
        """Separates the line into its `%names` and, as the key, everything else."""
        p = self._parser
        data, done = p.data, p.start
        at: i64 = done
        limit: i64 = min(done + _LONGEST_LINE, p.limit)
        self._start, self._key = at, b""
        pieces: list[bytes] = []
        names: list[bytes] = []
        margin = statement
        while margin > 0 and data[margin - 1] == ord(" "):
            margin -= 1
        while at < limit:
            byte: i64 = data[at]
            if byte == ord("\n") and not self._continues(at, statement - margin):
                break
            if byte == ord("%") and at + 1 < limit:
                pieces.append(data[done:at])
                done = p.end_of_operand(at)
                names.append(data[at:done])
                at = done
            else:
                at += 1
        if at >= limit or data[at - 1] == ord("{"):
            return False
        pieces.append(data[done:at])
        self._key, self._names, self._end = b"%".join(pieces), names, at
        return True

    def _continues(self, newline: i64, indentation: i64) -> bool:
        """Whether the text after `newline` is indented further, and not as a region is."""
        data = self._parser.data
        at = newline + 1 + indentation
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

    def learn(self, op: Operation, start: int, repeats_ok: bool) -> None:
        """Records `op`, just read from `start`, if it was the whole line and nothing more."""
        p = self._parser
        if start != self._start or not self._key or op.successors:
            return
        if self._key not in self._templates:  # most lines that occur once never occur again
            if len(self._templates) == _MOST_TEMPLATES:
                self._templates.clear()
            self._templates[self._key] = None
            return
        following = p.start
        p.rescan_from(self._end)
        is_whole_line = p.start == following
        p.rescan_from(following)
        positions = {p.scopes.find(name): index for index, name in enumerate(self._names)}
        order = [positions.get(use.value, -1) for use in op.uses]
        if not is_whole_line or sorted(order) != list(range(len(self._names))):
            return
        if not all(_is_self_contained(region) for region in op.regions):
            return
        template = self._templates.get(self._key)
        if template is None or not template.holds_in(p.default_dialect):
            has_prefix = self._key.startswith(op.definition.name.encode())
            context = None if has_prefix else p.default_dialect
            template = _Template(signature_of(op), order, context, repeats_ok)
            template.regions = [_copy(region) for region in op.regions]
            self._templates[self._key] = template
        template.followers.add(self._follower())
