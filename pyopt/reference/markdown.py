"""Pieces of Markdown."""

from __future__ import annotations

from pyopt.hints import Iterable


def escaped(text: str) -> str:
    """Outside code, a `<` would start HTML."""
    pieces = text.split("`")
    for index in [*range(0, len(pieces), 2), -1]:
        pieces[index] = pieces[index].replace("<", "&lt;")
    return "`".join(pieces)


def code(text: str) -> str:
    return f"`` {text} ``" if "`" in text else f"`{text}`"


def cell(text: str) -> str:
    return escaped(" ".join(text.split())).replace("|", "\\|")


def table(titles: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join(
        [f"| {' | '.join(titles)} |", "|---" * len(titles) + "|", *lines] * bool(lines)
    )
