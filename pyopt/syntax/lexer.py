"""Splits MLIR text into tokens. The parsers derive from `Lexer` and see one token at a time."""

from __future__ import annotations

from pyopt.hints import Final, i64
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.locations import Location, SourceOffset
from pyopt.ir.source import Source
from pyopt.syntax.foreign import explain_foreign_text

END: Final = 0
PUNCTUATION: Final = 1
WORD: Final = 2  # a bare identifier or keyword
INTEGER: Final = 3
FLOAT: Final = 4
STRING: Final = 5
VALUE_ID: Final = 6  # %name
SYMBOL_ID: Final = 7  # @name
BLOCK_ID: Final = 8  # ^name
ATTRIBUTE_ID: Final = 9  # #name
TYPE_ID: Final = 10  # !name

# Character classes, as bits of _CLASSES[byte].
_SPACE: Final = 1
_DIGIT: Final = 2
_HEX_DIGIT: Final = 4
_WORD_START: Final = 8
_WORD_PART: Final = 16
_NAME_PART: Final = 32
_SINGLE: Final = 64
_IN_LINE: Final = 128


def _character_classes() -> bytes:
    digits, letters = "0123456789", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
    table = [0 if code in b"\r\n" else _IN_LINE for code in range(256)]
    for bit, members in [
        (_SPACE, " \t\r\n\0"),
        (_DIGIT, digits),
        (_HEX_DIGIT, digits + "abcdefABCDEF"),
        (_WORD_START, letters),
        (_WORD_PART, letters + digits + "$."),
        (_NAME_PART, letters + digits + "$.-"),
        (_SINGLE, ":,()[]}<>=+*?|/"),
    ]:
        for member in members:
            table[ord(member)] |= bit
    return bytes(table)


_CLASSES: Final = _character_classes()
_CHARACTERS: Final = [chr(code) for code in range(128)]
_SIGILS: Final = {
    ord("%"): (VALUE_ID, "invalid SSA name"),
    ord("^"): (BLOCK_ID, "invalid block name"),
    ord("#"): (ATTRIBUTE_ID, "invalid attribute name"),
    ord("!"): (TYPE_ID, "invalid type identifier"),
}
_ESCAPES: Final = {ord('"'): b'"', ord("\\"): b"\\", ord("n"): b"\n", ord("t"): b"\t"}
_LONG_STRING: Final = 256

# The latest word and name with each hash. To find one again is quicker than to make and hash it.
_SLOTS: Final = 4096
_WORDS: Final = [""] * _SLOTS
_SPELLINGS: Final = [b""] * _SLOTS


def decode(data: bytes) -> str:
    """Bytes as text. What is not UTF-8 survives as surrogates and is written back unchanged."""
    return data.decode("utf-8", "surrogateescape")


def _slot_of(data: bytes, start: i64, end: i64) -> i64:
    first: i64 = data[start]
    middle: i64 = data[(start + end - 1) >> 1]
    late: i64 = data[max(end - 2, start)]
    last: i64 = data[end - 1]
    return (first * 1361 + middle * 641 + late * 173 + last + (end - start) * 67) & (_SLOTS - 1)


def _word_in(data: bytes, start: i64, end: i64) -> str:
    slot = _slot_of(data, start, end)
    if not _WORDS[slot] or not _is_at(_SPELLINGS[slot], data, start, end):
        _WORDS[slot] = name_in(data, start, end).decode("ascii")
    return _WORDS[slot]


def name_in(data: bytes, start: i64, end: i64) -> bytes:
    """`data[start:end]`, which is a word or the name of a value."""
    slot = _slot_of(data, start, end)
    if not _is_at(_SPELLINGS[slot], data, start, end):
        _SPELLINGS[slot], _WORDS[slot] = data[start:end], ""
    return _SPELLINGS[slot]


def _is_at(text: bytes, data: bytes, start: i64, end: i64) -> bool:
    size: i64 = len(text)
    if size != end - start:
        return False
    for index in range(size):
        expected: i64 = text[index]
        found: i64 = data[start + index]
        if found != expected:
            return False
    return True


class Lexer:
    """The current token, and the means to test and consume it.

    `kind` is the token's class and `start:end` its extent in `data`. `word` is its text when it is
    punctuation or a bare word, and empty otherwise, so one comparison tests for either.
    """

    def __init__(self, source: Source, start: int, limit: int) -> None:
        self.source = source
        self.data = source.data
        self.origin = start
        self.limit: i64 = limit
        self.kind: i64 = END
        self.word = ""
        self.start: i64 = start
        self.end: i64 = start
        self.error_prefix = ""  # "custom op 'name' " while an op's own syntax is read

    # Scanning

    def advance(self) -> None:
        """Moves to the next token."""
        data, limit, at = self.data, self.limit, self.end
        byte: i64 = 0
        classes: i64 = 0
        while at < limit:
            byte = data[at]
            if byte != ord(" "):
                classes = _CLASSES[byte]
                if byte == ord("/") and self.byte_at(at + 1) == ord("/"):
                    at = self._skip(at, _IN_LINE) - 1
                elif not classes & _SPACE:
                    break
            at += 1
        self.start = at
        if at >= limit:
            self._set(END, at, "")
        elif classes & _SINGLE:
            self._set(PUNCTUATION, at + 1, _CHARACTERS[byte])
        elif classes & _WORD_START:
            end = self._skip(at + 1, _WORD_PART)
            self._set(WORD, end, _word_in(data, at, end))
        elif byte == ord("%") and _CLASSES[self.byte_at(at + 1)] & _NAME_PART:
            self._set(VALUE_ID, self._end_of_name(at + 1), "")
        elif classes & _DIGIT:
            self._scan_number(at)
        else:
            self._scan_rare(at, byte)

    def rescan_from(self, offset: i64) -> None:
        """Continues at `offset`: to split a token such as `4xf32`, or to skip or revisit text."""
        self.end = offset
        self.advance()

    def byte_at(self, offset: i64) -> i64:
        """The byte at `offset`, or 0 past the end."""
        return self.data[offset] if offset < self.limit else 0

    def _set(self, kind: i64, end: i64, word: str) -> None:
        self.kind = kind
        self.end = end
        self.word = word

    def _skip(self, at: i64, classes: i64) -> i64:
        data, table, limit = self.data, _CLASSES, self.limit
        while at < limit:
            byte: i64 = data[at]
            found: i64 = table[byte]
            if not found & classes:
                break
            at += 1
        return at

    def _end_of_name(self, at: i64) -> i64:
        return self._skip(at, _DIGIT if _CLASSES[self.data[at]] & _DIGIT else _NAME_PART)

    def end_of_operand(self, at: i64) -> i64:
        """Where the `%name` or `%name#1` that starts at `at` ends."""
        end = self._end_of_name(at + 1)
        return self._skip(end + 1, _DIGIT) if self.byte_at(end) == ord("#") else end

    def _scan_number(self, at: i64) -> None:
        if self.data[at] == ord("0") and self.byte_at(at + 1) == ord("x"):
            end = self._skip(at + 2, _HEX_DIGIT)
            self._set(INTEGER, end if end > at + 2 else at + 1, "")  # `0xi32` is a shape
            return
        end = self._skip(at, _DIGIT)
        if self.byte_at(end) != ord("."):
            self._set(INTEGER, end, "")
            return
        end = self._skip(end + 1, _DIGIT)
        if self.byte_at(end) | 0x20 == ord("e"):
            sign = self.byte_at(end + 1)
            digits = end + 2 if sign == ord("+") or sign == ord("-") else end + 1
            if _CLASSES[self.byte_at(digits)] & _DIGIT:
                end = self._skip(digits, _DIGIT)
        self._set(FLOAT, end, "")

    def _scan_rare(self, at: i64, byte: i64) -> None:
        second = self.byte_at(at + 1)
        if byte == ord('"'):
            self._set(STRING, self.end_of_string(at + 1), "")
        elif byte == ord("-") and second == ord(">"):
            self._set(PUNCTUATION, at + 2, "->")
        elif byte == ord("{") and second == ord("-") and self.byte_at(at + 2) == ord("#"):
            self._set(PUNCTUATION, at + 3, "{-#")
        elif byte == ord("-") or byte == ord("{"):
            self._set(PUNCTUATION, at + 1, _CHARACTERS[byte])
        elif byte == ord("#") and second == ord("-") and self.byte_at(at + 2) == ord("}"):
            self._set(PUNCTUATION, at + 3, "#-}")
        elif byte == ord("@"):
            self._scan_symbol(at, second)
        elif byte in _SIGILS:
            kind, complaint = _SIGILS[byte]
            if not _CLASSES[second] & _NAME_PART:
                raise self.plain_error(complaint, at)
            self._set(kind, self._end_of_name(at + 1), "")
        elif byte == ord("."):
            if second != ord(".") or self.byte_at(at + 2) != ord("."):
                raise self.plain_error("expected three consecutive dots for an ellipsis", at + 1)
            self._set(PUNCTUATION, at + 3, "...")
        else:
            cause = explain_foreign_text(self.data, at)
            raise self.plain_error("unexpected character" + (f": {cause}" if cause else ""), at)

    def _scan_symbol(self, at: i64, first: i64) -> None:
        if first == ord('"'):
            self._set(SYMBOL_ID, self.end_of_string(at + 2), "")
        elif _CLASSES[first] & _WORD_START:
            self._set(SYMBOL_ID, self._skip(at + 2, _WORD_PART), "")
        else:
            raise self.plain_error("@ identifier expected to start with letter or '_'", at + 1)

    def end_of_string(self, at: i64) -> i64:
        """The offset after the closing quote of the string whose contents start at `at`."""
        data, limit, far = self.data, self.limit, at + _LONG_STRING
        while at < limit:
            if at == far:  # weights: let C do the searching
                close = max(data.find(b'"', at, limit), at)
                stops = [data.find(stop, at, close) for stop in (b"\\", b"\n", b"\v", b"\f")]
                at = min([close] + [stop for stop in stops if stop >= 0])
            byte: i64 = data[at]
            if byte == ord('"'):
                return at + 1
            if ord("\n") <= byte <= ord("\f"):
                break
            if byte != ord("\\"):
                at += 1
            elif self.byte_at(at + 1) in _ESCAPES:
                at += 2
            elif _CLASSES[self.byte_at(at + 1)] & _CLASSES[self.byte_at(at + 2)] & _HEX_DIGIT:
                at += 3
            else:
                raise self.plain_error("unknown escape in string literal", at)
        raise self.plain_error("expected '\"' in string literal", at)

    # The current token

    def spelling(self) -> str:
        return decode(self.data[self.start : self.end])

    def string_value(self) -> str:
        """What the current string says, or the name in the current `@symbol`."""
        start = self.start + 1 if self.kind == SYMBOL_ID else self.start
        if self.data[start] != ord('"'):
            return decode(self.data[start : self.end])
        body = self.data[start + 1 : self.end - 1]
        if ord("\\") not in body:
            return decode(body)
        pieces: list[bytes] = []
        done = 0
        while (escape := body.find(b"\\", done)) >= 0:
            pieces.append(body[done:escape])
            simple = _ESCAPES.get(body[escape + 1])
            done = escape + (2 if simple else 3)
            pieces.append(simple or bytes([int(body[escape + 1 : done], 16)]))
        pieces.append(body[done:])
        return decode(b"".join(pieces))

    def at(self, word: str) -> bool:
        """Whether the current token is this punctuation or keyword."""
        return self.word == word

    def accept(self, word: str) -> bool:
        """Consumes this punctuation or keyword if it is next."""
        if self.word != word:
            return False
        self.advance()
        return True

    def expect(self, word: str, context: str = "") -> None:
        """Consumes this punctuation or keyword. `context` ends the complaint: " in affine map"."""
        if self.word != word:
            message = f"expected '{word}'{context}"
            is_keyword = _CLASSES[ord(word[0])] & _WORD_START
            raise self.error(message) if is_keyword else self.wrong_token(message)
        self.advance()

    def require(self, word: str, message: str) -> None:
        """As `expect`, with the whole complaint given."""
        if self.word != word:
            raise self.wrong_token(message)
        self.advance()

    # Errors

    def location_at(self, offset: int) -> Location:
        return SourceOffset(self.source, offset)

    def plain_error(self, message: str, offset: int = -1) -> CompileError:
        """An error at `offset`, by default at the current token."""
        if offset < 0:
            offset = max(self.start - 1, self.origin) if self.kind == END else self.start
        return CompileError(self.location_at(offset), message)

    def error(self, message: str, offset: int = -1) -> CompileError:
        """As `plain_error`, naming the op whose own syntax is being read, if any."""
        return self.plain_error(self.error_prefix + message, self.start if offset < 0 else offset)

    def wrong_token(self, message: str) -> CompileError:
        """An error for something missing. It points to its place, after the previous token."""
        here = max(self.start - 1, self.origin) if self.kind == END else self.start
        data, origin, end = self.data, self.origin, here
        while end > origin and data[end - 1] in b" \t\n\r":
            end -= 1
            if data[end] in b"\n\r":
                line = max(data.rfind(b"\n", origin, end), origin)
                comment = data.find(b"//", max(data.rfind(b"\r", line, end), line), end)
                end = end if comment < 0 else comment
        return self.plain_error(message, end if end > origin else here)
