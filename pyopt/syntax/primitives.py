"""The smallest pieces of syntax: numbers, names, lists and shapes."""

from __future__ import annotations

from pyopt.hints import Callable, Final, TypeVar, i64
from pyopt.ir.context import MAX_NESTING
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.floats import Float, FloatFormat
from pyopt.ir.integers import MAX_CONSTANT_BITS, parse_decimal, signed
from pyopt.ir.source import Source
from pyopt.ir.types import DYNAMIC
from pyopt.syntax.lexer import FLOAT, INTEGER, STRING, SYMBOL_ID, WORD, Lexer

T = TypeVar("T")

INT64_MAX: Final = 2**63 - 1
_WORD_DIGITS: Final = 18  # so many fit a machine word


class PrimitiveParser(Lexer):
    """Reads what needs no types or attributes. An `optional_` method gives None if it is absent."""

    def __init__(self, source: Source, start: int, limit: int) -> None:
        super().__init__(source, start, limit)
        self.depth = 0
        self.deepest = 0

    # Nesting

    def enter(self) -> None:
        """Starts a nested construct, which `leave` ends."""
        self.depth += 1
        if self.depth > self.deepest:
            self.reach_depth(self.depth)

    def leave(self) -> None:
        self.depth -= 1

    def reach_depth(self, depth: int) -> None:
        """Notes that something is nested this deep, and refuses if that is too deep."""
        if depth > MAX_NESTING:
            raise self.too_deep()
        self.deepest = max(self.deepest, depth)

    def too_deep(self) -> CompileError:
        return self.plain_error(f"nesting is limited to {MAX_NESTING} levels")

    # Numbers

    def integer_at(self, start: i64, end: i64) -> int:
        """The value of the integer token with this extent."""
        if end - start <= _WORD_DIGITS and self.byte_at(start + 1) != ord("x"):
            value: i64 = 0
            for at in range(start, end):
                value = value * 10 + self.data[at] - ord("0")
            return value
        digits = self.data[start:end]
        is_hex = end - start > 2 and digits[1] == ord("x")
        if end - start > MAX_CONSTANT_BITS // (4 if is_hex else 3) + 2:
            message = f"integer literals are limited to {MAX_CONSTANT_BITS} bits"
            raise self.plain_error(message, start)
        return int(digits, 16) if is_hex else parse_decimal(digits)

    def integer_value(self) -> int:
        """The value of the current integer token."""
        return self.integer_at(self.start, self.end)

    def optional_integer(self, width: int = 64) -> int | None:
        """An integer, `true` or `false` that fits `width` bits with its sign; 0 allows any."""
        start = self.start
        if self.accept("true"):
            return 1
        if self.accept("false"):
            return 0
        negative = self.accept("-")
        if self.kind != INTEGER:
            if negative:
                raise self.wrong_token("expected integer value")
            return None
        value = -self.integer_value() if negative else self.integer_value()
        if width and signed(value, width) != value:
            raise self.error("integer value too large", start)
        self.advance()
        return value

    def integer(self, width: int = 64) -> int:
        value = self.optional_integer(width)
        if value is None:
            raise self.error("expected integer value")
        return value

    def float_at(
        self, kind: int, start: int, end: int, negative: bool, format: FloatFormat
    ) -> Float:
        """The value of a token as a float: a decimal fraction, or a bit pattern in hexadecimal."""
        text = self.data[start:end]
        if kind == FLOAT:
            return format.from_decimal(("-" if negative else "") + text.decode("ascii"))
        if kind != INTEGER:
            raise self.plain_error("expected floating point literal", start)
        if not text.startswith(b"0x"):
            message = "unexpected decimal integer literal for a floating point value"
            hint = "add a trailing dot to make the literal a float"
            raise self.plain_error(message, start).note(hint)
        if negative:
            message = "hexadecimal float literal should not have a leading minus"
            raise self.plain_error(message, start)
        bits = int(text, 16)
        if bits.bit_length() > format.width:
            raise self.plain_error("hexadecimal float constant out of range for type", start)
        return Float(format, bits)

    def float_literal(self, format: FloatFormat) -> Float:
        negative = self.accept("-")
        value = self.float_at(self.kind, self.start, self.end, negative, format)
        self.advance()
        return value

    # Names

    def _optional_text(self, kind: int) -> str | None:
        if self.kind != kind:
            return None
        text = self.word if kind == WORD else self.string_value()
        self.advance()
        return text

    def _required(self, text: str | None, complaint: str) -> str:
        if text is None:
            raise self.error(complaint)
        return text

    def optional_string(self) -> str | None:
        return self._optional_text(STRING)

    def string(self) -> str:
        return self._required(self.optional_string(), "expected string")

    def optional_keyword(self) -> str | None:
        return self._optional_text(WORD)

    def keyword(self) -> str:
        return self._required(self.optional_keyword(), "expected valid keyword")

    def optional_keyword_or_string(self) -> str | None:
        return self._optional_text(WORD if self.kind == WORD else STRING)

    def keyword_or_string(self) -> str:
        return self._required(self.optional_keyword_or_string(), "expected valid keyword or string")

    def optional_symbol_name(self) -> str | None:
        return self._optional_text(SYMBOL_ID)

    def symbol_name(self) -> str:
        complaint = "expected valid '@'-identifier for symbol name"
        return self._required(self.optional_symbol_name(), complaint)

    # Lists

    def list_of(
        self, parse_item: Callable[[], T], brackets: str = "", context: str = ""
    ) -> list[T]:
        """Items between commas. Inside `brackets`, such as "[]", there may be none."""
        if brackets:
            self.expect(brackets[0], context)
            if self.accept(brackets[1]):
                return []
        items = [parse_item()]
        while self.accept(","):
            items.append(parse_item())
        if brackets:
            self.expect(brackets[1], context)
        return items

    def optional_list_of(
        self, parse_item: Callable[[], T], brackets: str, context: str = ""
    ) -> list[T] | None:
        return self.list_of(parse_item, brackets, context) if self.at(brackets[0]) else None

    def more_until(self, closer: str) -> bool:
        """After an item of a list: consumes a comma, or else the `closer`, and tells which."""
        if self.accept(","):
            return True
        self.require(closer, f"expected ',' or '{closer}'")
        return False

    # Shapes

    def dimension_list(self, allow_dynamic: bool = True, trailing_x: bool = True) -> list[int]:
        """`4x?x8x`, or without `trailing_x`, `4x?x8`."""
        sizes: list[int] = []
        while self.kind == INTEGER or self.at("?") or (len(sizes) > 0 and not trailing_x):
            if self.at("?") and not allow_dynamic:
                raise self.plain_error("expected static shape")
            if len(sizes) == MAX_NESTING:  # its elements would nest as deep
                raise self.plain_error(f"a shape is limited to {MAX_NESTING} dimensions")
            sizes.append(DYNAMIC if self.accept("?") else self.static_dimension())
            if not trailing_x and not self.word.startswith("x"):
                break
            self.dimension_separator()
        return sizes

    def static_dimension(self) -> int:
        if self.kind == INTEGER and self.byte_at(self.start + 1) == ord("x"):
            size = self.data[self.start] - ord("0")  # `0xf32` is not a hexadecimal number here
            self.rescan_from(self.start + 1)
            return size
        size = self.integer_value() if self.kind == INTEGER else -1
        if not 0 <= size <= INT64_MAX:
            raise self.plain_error("invalid dimension")
        self.advance()
        return size

    def dimension_separator(self) -> None:
        """Consumes the `x` that starts the current word."""
        if not self.word.startswith("x"):
            raise self.wrong_token("expected 'x' in dimension list")
        self.rescan_from(self.start + 1)
