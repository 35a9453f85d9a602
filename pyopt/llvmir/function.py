"""A function's blocks and instructions. Values get their numbers once all are in place."""

from __future__ import annotations

from pyopt.llvmir.metadata import Node
from pyopt.llvmir.text import MARK

_COMMENT_COLUMN = 50


class BasicBlock:
    """Local values and labels are `%` and a marked key, which is the same in the whole module."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.label = f"%{MARK}{key}{MARK}"
        self.lines: list[str] = []
        self.definitions: list[str] = []  # the keys of the values that `lines` define
        self.predecessors: list[BasicBlock] = []  # one for each edge, in the order they were made


class Function:
    """`header` is the text up to the function attributes and `trailer` the text after them."""

    def __init__(self, header: str, attributes: list[str], trailer: str = "") -> None:
        self.header = header
        self.attributes = attributes
        self.trailer = trailer
        self.parameters: list[str] = []  # their keys
        self.attachments: dict[str, Node] = {}
        self.blocks: list[BasicBlock] = []

    def number_values(self, numbers: dict[str, str]) -> None:
        keys = list(self.parameters)
        for block in self.blocks:
            keys.append(block.key)
            keys += block.definitions
        numbers.update(zip(keys, map(str, range(len(keys)))))

    def text(self, group: str, numbers: dict[str, str]) -> str:
        """The whole function, with marks still in it. `group` stands for its attributes."""
        keywords = " ".join([attribute for attribute in self.attributes if attribute[0] != '"'])
        lines = [f"; Function Attrs: {keywords}"] if keywords else []
        attached = "".join([f" !{kind} {node}" for kind, node in self.attachments.items()])
        signature = f"{self.header}{group}{self.trailer}"
        if self.blocks:
            lines.append(f"{signature}{attached} {{")
        else:
            lines.append(signature.replace("declare", f"declare{attached}", 1))
        for block in self.blocks:
            if block is not self.blocks[0]:
                sources = ", ".join([source.label for source in reversed(block.predecessors)])
                label = f"{numbers[block.key]}:".ljust(_COMMENT_COLUMN)
                lines.append(
                    f"\n{label}; {f'preds = {sources}' if sources else 'No predecessors!'}"
                )
            lines.append("  " + "\n  ".join(block.lines))
        lines.append("}\n" if self.blocks else "")
        return "\n".join(lines)
