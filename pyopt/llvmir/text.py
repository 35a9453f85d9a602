"""Names and strings in LLVM IR."""

from __future__ import annotations

_ESCAPED = [chr(b) if 32 <= b < 127 and b != 34 else f"\\{b:02X}" for b in range(256)]
_ESCAPED[ord("\\")] = "\\\\"
_NAME_PUNCTUATION = str.maketrans("-._", "aaa")

MARK = "\1"
"""Encloses a key in text, to be replaced by a number that is known once the module is whole."""


def quoted(text: str | bytes) -> str:
    data = text.encode("utf-8", "surrogateescape") if isinstance(text, str) else text
    return '"' + data.decode("latin-1").translate(_ESCAPED) + '"'


def identifier(sigil: str, name: str) -> str:
    """`@name`, or `@"name"` where it needs quotes. The one that has no name is `@0`."""
    if not name:
        return f"{sigil}0"
    is_plain = name.isascii() and name.translate(_NAME_PUNCTUATION).isalnum()
    return sigil + (name if is_plain and not name[0].isdigit() else quoted(name))


def joined(*words: str) -> str:
    """The words that are not empty, with spaces between."""
    return " ".join(filter(None, words))


def substituted(text: str, numbers: dict[str, str]) -> str:
    """`text` with each marked key replaced."""
    if MARK not in text:
        return text
    parts = text.split(MARK)
    parts[1::2] = map(numbers.__getitem__, parts[1::2])
    return "".join(parts)
