"""Passes that describe the IR and leave it as it is."""

from __future__ import annotations

import sys

from pyopt.hints import Iterator
from pyopt.ir import Block, Operation, Value
from pyopt.pipeline import Pass, option
from pyopt.pipeline.dumps import in_local_scope
from pyopt.syntax.printer import print_op


class PrintIR(Pass, name="print-ir"):
    """Print the IR on stderr."""

    display_name = "PrintIRPass"
    read_only = True

    label: str = option(default="", help="Text for the heading of the dump.")

    def run(self, op: Operation) -> None:
        heading = f"IR Dump {self.label}" if self.label else "IR Dump"
        text = "".join(print_op(op, in_local_scope(self.manager.print_options)))
        sys.stderr.write(f"// -----// {heading} //----- //\n{text}\n")


class PrintOpStats(Pass, name="print-op-stats"):
    """Count the ops of each kind."""

    read_only = True

    json: bool = option(default=False, help="Print the counts as JSON.")

    def run(self, op: Operation) -> None:
        counts: dict[str, int] = {}
        for nested in op.walk():
            counts[nested.name] = counts.get(nested.name, 0) + 1
        ordered = sorted(counts.items())
        sys.stderr.write(_counts_as_json(ordered) if self.json else _counts_as_table(ordered))


def _counts_as_json(counts: list[tuple[str, int]]) -> str:
    import json

    return json.dumps(dict(counts), indent=2, separators=(",", " : ")) + "\n"


def _counts_as_table(counts: list[tuple[str, int]]) -> str:
    """One op a line, with the dots after the dialects' names aligned."""
    rows: list[tuple[str, str, int]] = []
    for name, count in counts:
        dialect, dot, mnemonic = name.partition(".")
        rows.append((dialect + dot, mnemonic, count) if mnemonic else ("", dialect, count))
    left = max(len(prefix.removesuffix(".")) for prefix, _, _ in rows) + 3
    right = max(len(mnemonic) for _, mnemonic, _ in rows)
    lines = [f"{prefix:>{left}}{mnemonic:<{right}} , {count}\n" for prefix, mnemonic, count in rows]
    return "".join(["Operations encountered:\n", "-" * 23, "\n", *lines])


class PrintNesting(Pass, name="test-print-nesting"):
    """Print the tree of ops, regions and blocks."""

    display_name = "(anonymous namespace)::TestPrintNestingPass"
    read_only = True

    def run(self, op: Operation) -> None:
        self._print_op(op, "")

    def _print_op(self, op: Operation, indent: str) -> None:
        operands, results = len(op.operands), len(op.results)
        print(f"{indent}visiting op: '{op.name}' with {operands} operands and {results} results")
        attributes = op.attrs
        if attributes:
            print(f"{indent}{len(attributes)} attributes:")
        for name in sorted(attributes):
            print(f"{indent} - '{name}' : '{attributes[name]}'")
        print(f"{indent} {len(op.regions)} nested regions:")
        for region in op.regions:
            print(f"{indent}  Region with {len(region.blocks)} blocks:")
            for block in region.blocks:
                self._print_block(block, indent + "    ")

    def _print_block(self, block: Block, indent: str) -> None:
        print(
            f"{indent}Block with {len(block.arguments)} arguments, "
            f"{len(block.successors)} successors, and {len(block.ops)} operations"
        )
        for op in block.ops:
            self._print_op(op, indent + "  ")


class PrintDefUse(Pass, name="test-print-defuse"):
    """Print where each value comes from and who uses it."""

    display_name = "(anonymous namespace)::TestPrintDefUsePass"
    read_only = True

    def run(self, op: Operation) -> None:
        for nested in op.walk(post_order=True):
            sys.stdout.writelines(_describe_values(nested))


def _describe_values(op: Operation) -> Iterator[str]:
    yield f"Visiting op '{op.name}' with {len(op.operands)} operands:\n"
    for operand in op.operands:
        yield f"  - Operand produced by {_origin(operand)}\n"
    yield f"Has {len(op.results)} results:\n"
    for result in op.results:
        users = result.users
        uses = {0: "no uses\n", 1: "a single use: "}.get(len(users), f"{len(users)} uses:\n")
        yield f"  - Result {result.index} has {uses}"
        for user in users:
            yield f"    - {user.name}\n"


def _origin(value: Value) -> str:
    if value.producer is None:
        return f"Block argument, number {value.index}"
    return f"operation '{value.producer.name}'"
