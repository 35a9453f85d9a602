"""A function's blocks and instructions. Values get their numbers once all are in place."""

from __future__ import annotations

from pyopt.llvmir.emitter import LOCAL
from pyopt.llvmir.metadata import Node
from pyopt.llvmir.text import MARK, substituted

_COMMENT_COLUMN = 50


class BasicBlock:
    """Local values and labels are `%` and a marked key."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.label = f"%{LOCAL}{key}{LOCAL}"
        self.address = f"%{MARK}{key}{MARK}"  # the label as written outside the function
        self.lines: list[str] = []
        self.definitions: list[str] = []  # the keys of the values that `lines` define
        self.predecessors: list[BasicBlock] = []  # one for each edge, in the order they were made


class Function:
    """`header` is the text up to the function attributes and `trailer` the text after them."""

    def __init__(self, header: str, attributes: list[str], trailer: str = "") -> None:
        self.header = header
        self.attributes = attributes
        self.trailer = trailer
        self.attachments: dict[str, Node] = {}
        self.body = ""
        self.block_numbers: dict[str, str] = {}

    def set_body(self, blocks: list[BasicBlock], first_number: int, names: dict[str, str]) -> None:
        """Numbers the blocks and values whose keys have no `names`, and lets go of the lines."""
        keys = [key for block in blocks for key in (block.key, *block.definitions)]
        keys = [key for key in keys if key not in names] if names else keys
        numbers = dict(zip(keys, map(str, range(first_number, first_number + len(keys))))) | names
        lines = [f"{names[blocks[0].key]}:"] if blocks[0].key in names else []
        for block in blocks:
            number = self.block_numbers[block.key] = numbers[block.key]
            if block is not blocks[0]:
                sources = ", ".join([source.label for source in reversed(block.predecessors)])
                comment = f"preds = {sources}" if sources else "No predecessors!"
                lines.append(f"\n{f'{number}:':<{_COMMENT_COLUMN - 1}} ; {comment}")
            lines.append("  " + "\n  ".join(block.lines))
            block.lines = block.definitions = []
        self.body = substituted("\n".join(lines), LOCAL, numbers)

    def text(self, group: str) -> str:
        """The whole function. `group` stands for its attributes."""
        keywords = " ".join([attribute for attribute in self.attributes if attribute[0] != '"'])
        comment = f"; Function Attrs: {keywords}\n" if keywords else ""
        attached = "".join([f" !{kind} {node}" for kind, node in self.attachments.items()])
        signature = f"{self.header}{group}{self.trailer}"
        if self.body:
            return f"{comment}{signature}{attached} {{\n{self.body}\n}}\n"
        return f"{comment}{signature.replace('declare', f'declare{attached}', 1)}\n"
