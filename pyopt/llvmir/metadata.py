"""Metadata nodes, which are numbered in the order that LLVM's printer meets them."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.llvmir.text import MARK, quoted


class Node:
    """`text` refers to other nodes through `str(node)`. `operands` are those, in LLVM's order."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.text = ""
        self.operands: Sequence[Node] = ()

    def __str__(self) -> str:
        return f"!{MARK}{self.key}{MARK}"


def metadata_string(text: str) -> str:
    return "!" + quoted(text)


def metadata_name(name: str) -> str:
    """Such a name cannot be quoted, so all that is special in it is escaped."""
    return "".join(
        [
            char
            if char.isascii() and (char.isalpha() or char in "-$._" or (at and char.isdigit()))
            else f"\\{ord(char):02X}"
            for at, char in enumerate(map(chr, name.encode(errors="surrogateescape")))
        ]
    )


def attachments_text(nodes: dict[str, Node]) -> str:
    """`, !kind !N` for each."""
    return "".join([f", !{kind} {node}" for kind, node in nodes.items()])


class Metadata:
    """The nodes of one module."""

    def __init__(self) -> None:
        self.named: dict[str, list[Node]] = {}
        self._nodes: dict[str, Node] = {}
        self._uniqued: dict[str, Node] = {}

    def blank(self) -> Node:
        """A node to fill in later: a distinct one, which may refer to itself."""
        node = Node(f"m{len(self._nodes)}")
        self._nodes[node.key] = node
        return node

    def node(self, text: str, operands: Sequence[Node] = ()) -> Node:
        """The one node with this text."""
        node = self._uniqued.get(text)
        if node is None:
            node = self._uniqued[text] = self.blank()
            node.text, node.operands = text, operands
        return node

    def tuple(self, *items: Node | str) -> Node:
        """`!{...}` of nodes, typed constants and metadata strings."""
        return self.node(_tuple_text(items), [item for item in items if isinstance(item, Node)])

    def fill_distinct(self, node: Node, *items: Node | str) -> Node:
        node.text = "distinct " + _tuple_text(items)
        node.operands = [item for item in items if isinstance(item, Node)]
        return node

    def numbered(self, keys: Sequence[str]) -> list[Node]:
        """The nodes among the marked `keys`, and all that they refer to, in numbering order."""
        found: dict[Node, None] = {}
        pending = [self._nodes[key] for key in reversed(keys) if key in self._nodes]
        while pending:
            node = pending.pop()
            if node not in found:
                found[node] = None
                pending += reversed(node.operands)
        return list(found)


def _tuple_text(items: Sequence[Node | str]) -> str:
    return f"!{{{', '.join(map(str, items))}}}"
