"""A function's declaration or definition."""

from __future__ import annotations

from pyopt.llvmir.metadata import Node


class Function:
    """`header` is the text up to the function attributes and `trailer` the text after them."""

    def __init__(self, header: str, attributes: list[str], trailer: str = "") -> None:
        self.header = header
        self.attributes = attributes
        self.trailer = trailer
        self.attachments: dict[str, Node] = {}
        self.body = ""

    def text(self, group: str) -> str:
        """The whole function. `group` stands for its attributes."""
        keywords = " ".join([attribute for attribute in self.attributes if attribute[0] != '"'])
        comment = f"; Function Attrs: {keywords}\n" if keywords else ""
        attached = "".join([f" !{kind} {node}" for kind, node in self.attachments.items()])
        signature = f"{self.header}{group}{self.trailer}"
        if self.body:
            return f"{comment}{signature}{attached} {{\n{self.body}\n}}\n"
        return f"{comment}{signature.replace('declare', f'declare{attached}', 1)}\n"
