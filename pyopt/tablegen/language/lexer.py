"""Tokens and the preprocessor."""

from __future__ import annotations

from pyopt.syntax.foreign import NOT_UTF8, is_not_utf8
from pyopt.tablegen.language.source import Location, Source, TableGenError
from pyopt.tablegen.language.values import wrap

_DIGITS = "0123456789"
_WORD = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" + _DIGITS)
_KEYWORDS = frozenset({
    "assert", "bit", "bits", "class", "code", "dag", "def", "defm", "defset", "deftype", "defvar",
    "dump", "else", "false", "field", "foreach", "if", "in", "include", "int", "let", "list",
    "multiclass", "string", "then", "true",
})  # fmt: skip
_DIRECTIVES = ("define", "ifdef", "ifndef", "else", "endif")
_ESCAPES = {"\\": "\\", "'": "'", '"': '"', "t": "\t", "n": "\n"}


class Lexer:
    """Holds the current token of a file.

    `kind` is the text of a keyword or punctuation mark, or else one of "name", "number", "binary",
    "text", "$name", "!name" and "end", with the payload in `text` or `number`.
    """

    def __init__(self, start: Location, macros: set[str]) -> None:
        self.source: Source = start.source
        self.kind = ""
        self.text = ""
        self.number = 0
        self._start = self._position = start.offset
        self._macros = macros
        self._conditionals: list[tuple[int, bool]] = []  # where each opened; whether past #else
        self.advance()

    @property
    def location(self) -> Location:
        return Location(self.source, self._start)

    def error(self, message: str) -> TableGenError:
        return TableGenError(self.location, message)

    def accept(self, kind: str) -> bool:
        if self.kind != kind:
            return False
        self.advance()
        return True

    def expect(self, kind: str) -> str:
        """Consumes a token of the given kind and returns its text."""
        if self.kind != kind:
            raise self.error(
                f"expected a {kind}" if kind in ("name", "$name") else f"expected '{kind}'"
            )
        text = self.text
        self.advance()
        return text

    def next_character(self) -> str:
        """The first character of the token after this one."""
        position = self._skip_blanks(self._position)
        return self.source.text[position : position + 1]

    def advance(self) -> None:
        text = self.source.text
        start = self._skip_blanks(self._position)
        while directive := self._directive_at(start):
            start = self._skip_blanks(self._preprocess(directive, start))
        self._start = start
        first = text[start : start + 1]
        end = start + 1
        if first in _WORD:
            end = self._word_end(end)
            word = self.text = text[start:end]
            self.kind = word if word in _KEYWORDS else "name"
            if first in _DIGITS:
                self._lex_number(word)
        elif not first:
            if self._conditionals:
                raise self._error_at(self._conditionals[-1][0], "missing #endif")
            self.kind, end = "end", start
        elif first == '"':
            end = self._lex_string(end)
        elif text.startswith("[{", start):
            end = text.find("}]", start + 2) + 2
            if end == 1:
                raise self.error("unterminated code block")
            self.kind, self.text = "text", text[start + 2 : end - 2]
        elif first in "$!" and text[end : end + 1] in _WORD:
            end = self._word_end(end)
            self.kind, self.text = first + "name", text[start + 1 : end]
        elif first in "+-" and text[end : end + 1].isdigit():
            end = self._word_end(end)
            self.kind, self.text = first, text[start:end]
            self._lex_number(text[start + 1 : end])
            self.number = wrap(-self.number) if first == "-" else self.number
        elif text.startswith("...", start):
            self.kind, end = "...", start + 3
        elif first in "-+[]{}()<>:;,.=?#":
            self.kind = first
        else:
            raise self.error(NOT_UTF8 if is_not_utf8(first) else f"unexpected character {first!r}")
        self._position = end

    def _error_at(self, offset: int, message: str) -> TableGenError:
        return TableGenError(Location(self.source, offset), message)

    def _word_end(self, position: int) -> int:
        text = self.source.text
        size = len(text)
        while position < size and text[position] in _WORD:
            position += 1
        return position

    def _line_end(self, position: int) -> int:
        end = self.source.text.find("\n", position)
        return len(self.source.text) if end < 0 else end

    def _lex_number(self, word: str) -> None:
        """Makes the token a number if `word` is one: names may start with digits too."""
        base = {"0x": 16, "0b": 2}.get(word[:2], 10)
        digits = word if base == 10 else word[2:]
        if not digits or digits.lower().strip("0123456789abcdef"[:base]):
            return
        if len(digits) > 1024 or int(digits, base) >> 64:
            raise self.error("number out of range")
        self.kind = "binary" if base == 2 else "number"
        self.number = wrap(int(digits, base))

    def _lex_string(self, position: int) -> int:
        text = self.source.text
        pieces: list[str] = []
        line_end = self._line_end(position)
        while (quote := text.find('"', position, line_end)) >= 0:
            escape = text.find("\\", position, quote)
            if escape < 0:
                self.kind, self.text = "text", "".join(pieces) + text[position:quote]
                return quote + 1
            if text[escape + 1] not in _ESCAPES:
                raise self._error_at(escape, "invalid escape in string literal")
            pieces += [text[position:escape], _ESCAPES[text[escape + 1]]]
            position = escape + 2
        raise self.error("unterminated string literal")

    def _skip_blanks(self, position: int) -> int:
        text = self.source.text
        size = len(text)
        while position < size:
            character = text[position]
            if character in " \n\t\r":
                position += 1
            elif character != "/":
                break
            elif text.startswith("//", position):
                position = self._line_end(position)
            elif text.startswith("/*", position):
                position = self._comment_end(position)
            else:
                break
        return position

    def _comment_end(self, start: int) -> int:
        """Block comments nest."""
        text = self.source.text
        depth, position = 1, start + 2
        while depth:
            close = text.find("*/", position)
            if close < 0:
                raise self._error_at(start, "unterminated comment")
            nested = text.find("/*", position, close + 1)
            depth, position = (depth - 1, close + 2) if nested < 0 else (depth + 1, nested + 2)
        return position

    def _directive_at(self, position: int) -> str | None:
        text = self.source.text
        if not text.startswith("#", position):
            return None
        word = text[position + 1 : self._word_end(position + 1)]
        if word not in _DIRECTIVES:
            return None
        before = text[text.rfind("\n", 0, position) + 1 : position].strip()
        return word if not before or before.endswith("*/") else None

    def _preprocess(self, directive: str, start: int) -> int:
        """Obeys the directive at `start` and returns where lexing goes on."""
        end = start + 1 + len(directive)
        if directive in ("else", "endif"):
            if not self._conditionals:
                raise self._error_at(start, f"#{directive} without #ifdef or #ifndef")
            opened, past_else = self._conditionals.pop()
            if directive == "endif":
                return end
            if past_else:
                raise self._error_at(start, "double #else")
            self._conditionals.append((opened, True))
            return self._skip_branch(end)
        name_start = self._skip_blanks(end)
        name = self.source.text[name_start : self._word_end(name_start)]
        if not name or name_start > self._line_end(end):
            raise self._error_at(start, f"expected a macro name after #{directive}")
        end = name_start + len(name)
        if directive == "define":
            self._macros.add(name)
            return end
        self._conditionals.append((start, False))
        return end if (name in self._macros) == (directive == "ifdef") else self._skip_branch(end)

    def _skip_branch(self, position: int) -> int:
        """Skips a branch that is not taken: past its #else, or up to its #endif.

        As in LLVM, a comment hides directives there only if nothing comes before it on its line.
        """
        depth, size = 0, len(self.source.text)
        while (position := self._skip_blanks(self._line_end(position))) < size:
            directive = self._directive_at(position)
            if directive in ("ifdef", "ifndef"):
                depth += 1
            elif directive == "endif" and depth:
                depth -= 1
            elif directive in ("else", "endif") and not depth:
                opened, past_else = self._conditionals[-1]
                if directive == "endif" or past_else:
                    return position
                self._conditionals[-1] = (opened, True)
                return position + len("#else")
        return size
