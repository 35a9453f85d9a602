"""Names and literals. All text from a TableGen file reaches Python through these."""

from __future__ import annotations

from keyword import iskeyword

from pyopt.hints import Collection, Iterable

WIDTH = 100
INDENT = "    "


def identifier(name: str, taken: Collection[str] = ()) -> str:
    """`name` as a Python name, with underscores after it until it is free."""
    name = "".join([c if c.isascii() and c.isalnum() else "_" for c in name]).lstrip("_")
    name = name if name[:1].isalpha() else f"n{name}"
    while name in taken or iskeyword(name):
        name += "_"
    return name


def numbered(name: str, taken: Collection[str]) -> str:
    """As `identifier`, with a number after it if need be."""
    name, count = identifier(name), 1
    while (candidate := f"{name}_{count}" if count > 1 else name) in taken:
        count += 1
    return candidate


def snake_case(name: str) -> str:
    letters: list[str] = []
    for before, letter, after in zip(" " + name, name, name[1:] + " "):
        starts_word = before.islower() or (before.isalnum() and after.islower())
        letters += ["_", letter.lower()] if letter.isupper() and starts_word else [letter.lower()]
    return "".join(letters)


def quoted(text: str) -> str:
    literal = repr(text)
    return f'"{literal[1:-1]}"' if '"' not in text else literal


def call(function: str, /, *arguments: str, **keywords: str) -> str:
    """Empty arguments are left out."""
    named = [f"{name}={value}" for name, value in keywords.items() if value]
    return f"{function}({', '.join([*filter(None, arguments), *named])})"


def listed(items: Iterable[str]) -> str:
    return ", ".join(items)


def tuple_of(items: Iterable[str]) -> str:
    members = list(items)
    return f"({members[0]},)" if len(members) == 1 else f"({listed(members)})"


def _printable(text: str) -> str:
    return "".join([c if c.isprintable() else " " for c in text])


def comment(text: str) -> str:
    return "# " + _printable(" ".join(text.split()))


def docstring(*paragraphs: str) -> list[str]:
    text = "\n\n".join(filter(None, paragraphs)).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    lines = [line if line.isprintable() else _printable(line) for line in text.split("\n")]
    if len(lines) == 1 and not text.endswith('"'):
        return [Prose(f'"""{lines[0]}"""')] if text else []
    return [Prose(line) for line in [f'"""{lines[0]}', *lines[1:], '"""']]


class Prose(str):
    """A line of a docstring, which is never wrapped."""


def indented(lines: Iterable[str]) -> list[str]:
    return [type(line)(INDENT + line) if line else line for line in lines]


def paragraphs(*groups: list[str]) -> list[str]:
    """The groups of lines that are not empty, with a blank line between them."""
    return [line for group in groups if group for line in ["", *group]][1:]
