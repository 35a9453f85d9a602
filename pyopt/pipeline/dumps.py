"""Prints the IR before and after passes."""

from __future__ import annotations

import os

from pyopt.hints import Callable, Collection
from pyopt.ir import CompileError, Operation
from pyopt.ir.symbols import symbol_name
from pyopt.pipeline.manager import Instrument
from pyopt.pipeline.passes import Pass
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.printer import op_text, print_op


def in_local_scope(options: PrintOptions) -> PrintOptions:
    """A copy of `options` that prints no aliases."""
    copy = options.replace(generic=options.generic)
    copy.local_scope = True
    return copy


def describe(op: Operation) -> str:
    """An op as dumps and reproducers name it: `'func.func' operation: @main`."""
    symbol = symbol_name(op)
    return f"'{op.name}' operation" + (f": @{symbol}" if symbol else "")


class IRDumper(Instrument):
    """Hands `write` the IR before the passes in `before` and after those in `after`.

    Both hold flags; `None` stands for every pass.
    """

    def __init__(
        self,
        write: Callable[[Pass, Operation, str], None],
        options: PrintOptions,
        before: Collection[str] | None,
        after: Collection[str] | None,
        only_changes: bool = False,
        only_failures: bool = False,
        module_scope: bool = False,
    ) -> None:
        self.write = write
        self.options = options
        self.before = before
        self.after = after
        self.only_changes = only_changes
        self.only_failures = only_failures
        self.module_scope = module_scope
        self._snapshots: list[list[str]] = []  # one for each pass that is running

    def before_pass(self, step: Pass, op: Operation) -> None:
        if self.only_changes:
            self._snapshots.append(_snapshot(op))
        if self.before is None or step.flag in self.before:
            self._dump(f"Before {step.display_name}", step, op)

    def after_pass(self, step: Pass, op: Operation) -> None:
        unchanged = self.only_changes and self._snapshots.pop() == _snapshot(op)
        if self._selected_after(step) and not unchanged and not self.only_failures:
            self._dump(f"After {step.display_name}", step, op)

    def after_failure(self, step: Pass, op: Operation, error: CompileError) -> None:
        if self.only_changes:
            self._snapshots.pop()
        if self._selected_after(step):
            self._dump(f"After {step.display_name} Failed", step, op)

    def _selected_after(self, step: Pass) -> bool:
        return self.after is None or step.flag in self.after

    def _dump(self, title: str, step: Pass, op: Operation) -> None:
        title = f"{title} ({step.flag})"
        shown, options = op, self.options
        if self.module_scope:
            title += f" ({describe(op)})"
            shown = [op, *op.ancestors][-1]
        elif op.parent_op is not None:
            options = in_local_scope(options)
        text = op_text(shown, options)
        self.write(step, op, f"// -----// IR Dump {title} //----- //\n{text}\n\n")


def _snapshot(op: Operation) -> list[str]:
    return print_op(op, PrintOptions(generic=True, debug_info=True, local_scope=True))


class DumpTree:
    """Writes each dump to a file of its own, in folders that mirror the nesting of the ops."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._dumps: dict[Operation, int] = {}

    def write(self, step: Pass, op: Operation, text: str) -> None:
        self._dumps[op] = self._dumps.get(op, -1) + 1
        folders: list[str] = []
        counts: list[str] = []
        current: Operation | None = op
        while current is not None:
            name = f"{current.name.replace('.', '_')}_{symbol_name(current) or 'no-symbol-name'}"
            folders.insert(0, "".join("_" if letter in "/\\\0" else letter for letter in name))
            counts.insert(0, str(self._dumps.setdefault(current, 0)))
            current = current.parent_op
        folder = os.path.join(self.root, *folders)
        os.makedirs(folder, exist_ok=True)
        with open(os.path.join(folder, f"{'_'.join(counts)}_{step.flag}.mlir"), "wb") as file:
            file.write(text.encode("utf-8", "surrogateescape"))
