"""Writes assembly formats. They stay as they are, apart from the names of fields."""

from __future__ import annotations

from pyopt.hints import Callable
from pyopt.syntax.format.reader import (
    DIRECTIVE,
    GROUP,
    LITERAL,
    SEQUENCE,
    VARIABLE,
    Node,
    read_format,
)


def read(text: str) -> list[Node]:
    """The format without the C++ arguments of its custom directives. Raises `FormatError`."""
    pieces = text.split("`")
    for index in range(0, len(pieces), 2):
        if '"' in pieces[index]:
            outside = pieces[index].replace('\\"', "").split('"')[::2]
            kept = "".join(
                [part.rstrip().removesuffix(",") for part in outside[:-1]] + outside[-1:]
            )
            pieces[index] = kept.replace("(,", "(")
    return read_format("`".join(pieces))


def walk(nodes: list[Node]) -> list[Node]:
    return [each for node in nodes for each in [node, *walk(node.children + node.alternative)]]


def written(nodes: list[Node], rename: Callable[[Node], str | None], separator: str = " ") -> str:
    """`rename` gives the text of a variable or a directive, unless that stays as it is."""
    return separator.join(
        [(rename(node) or _text(node, rename)) + "^" * node.is_anchor for node in nodes]
    )


def _text(node: Node, rename: Callable[[Node], str | None]) -> str:
    if node.kind == LITERAL:
        return "`" + node.text.replace("\n", "\\n") + "`"
    if node.kind == VARIABLE:
        return f"${node.text}"
    if node.kind == SEQUENCE:
        return written(node.children, rename)
    if node.kind == GROUP:
        otherwise = f":({written(node.alternative, rename)})" if node.alternative else ""
        return f"({written(node.children, rename)}){otherwise}?"
    assert node.kind == DIRECTIVE
    name = f"custom<{node.target}>" if node.target else node.text
    arguments = written(node.children, rename, " | " if name == "oilist" else ", ")
    return f"{name}({arguments})" if node.children or node.target else name
