"""Printed IR in which each line knows its op."""

from __future__ import annotations

from pyopt.hints import Iterator, TypeAlias
from pyopt.ir import Operation
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.names import Names
from pyopt.syntax.printer import OP_MARK, Printer

Listing: TypeAlias = dict[Operation, list[tuple[int, str | Operation]]]
"""For each op that is printed, its own lines and the ops between them, indented relative to it.

So the listing of one function can be brought up to date without printing its module again.
"""


def list_op(root: Operation, names: Names, options: PrintOptions) -> Listing:
    printer = Printer(names, options)
    printer.marked = []
    printer.operation(root)
    upcoming = iter(printer.marked)
    listing: Listing = {root: []}
    unfinished = [(0, root)]  # the ops around the current line, with their indentation
    for line in "".join(printer.finish().spelled_out()).split("\n"):
        text = line.lstrip(" ")
        indent = len(line) - len(text)
        starts_op = text.startswith(OP_MARK)
        while len(unfinished) > 1 and unfinished[-1][0] + starts_op > indent:
            unfinished.pop()
        if starts_op:
            op = next(upcoming)
            margin, parent = unfinished[-1]
            listing[parent].append((indent - margin, op))
            listing[op] = []
            unfinished.append((indent, op))
        margin, op = unfinished[-1]
        listing[op].append((indent - margin, text.removeprefix(OP_MARK).rstrip(" ")))
    return listing


def lines_of(root: Operation, listing: Listing) -> Iterator[tuple[Operation, str]]:
    """Each line of `root`, with the innermost op that it is a part of."""
    pending = [(root, indent, item) for indent, item in reversed(listing[root])]
    while pending:
        op, margin, item = pending.pop()
        if isinstance(item, str):
            yield op, " " * margin + item
        else:
            pending += [(item, margin + indent, part) for indent, part in reversed(listing[item])]
