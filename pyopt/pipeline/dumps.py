"""Prints the IR before and after passes."""

from __future__ import annotations

import os

from pyopt.hints import Callable, Collection
from pyopt.ir import CompileError, Operation, StringAttr, verify
from pyopt.pipeline.manager import Instrument
from pyopt.pipeline.passes import Pass
from pyopt.syntax.attribute_printer import PrintOptions
from pyopt.syntax.printer import print_op


def with_settings(options: PrintOptions, **changes: object) -> PrintOptions:
    """A copy of `options` that differs in `changes`."""
    copy = PrintOptions()
    for name in dir(options):
        if not name.startswith("_") and not callable(getattr(options, name)):
            setattr(copy, name, changes.get(name, getattr(options, name)))
    return copy


def outermost(op: Operation) -> Operation:
    while op.parent_op is not None:
        op = op.parent_op
    return op


def describe(op: Operation) -> str:
    """An op as dumps and reproducers name it: `'func.func' operation: @main`."""
    symbol = _symbol_name(op)
    return f"'{op.name}' operation" + (f": @{symbol}" if symbol else "")


def _symbol_name(op: Operation) -> str:
    name = op.attr("sym_name")
    return name.value if isinstance(name, StringAttr) else ""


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
            self._dump(f"Before {step.display_name}", step, op, self.options)

    def after_pass(self, step: Pass, op: Operation) -> None:
        unchanged = self.only_changes and self._snapshots.pop() == _snapshot(op)
        if self._selected_after(step) and not unchanged and not self.only_failures:
            self._dump(f"After {step.display_name}", step, op, self.options)

    def after_failure(self, step: Pass, op: Operation, error: CompileError) -> None:
        if self.only_changes:
            self._snapshots.pop()
        if self._selected_after(step):
            options = self.options if _is_valid(op) else with_settings(self.options, generic=True)
            self._dump(f"After {step.display_name} Failed", step, op, options)

    def _selected_after(self, step: Pass) -> bool:
        return self.after is None or step.flag in self.after

    def _dump(self, title: str, step: Pass, op: Operation, options: PrintOptions) -> None:
        title = f"{title} ({step.flag})"
        shown = op
        if self.module_scope:
            title += f" ({describe(op)})"
            shown = outermost(op)
        elif op.parent_op is not None:
            options = with_settings(options, local_scope=True)
        text = "".join(print_op(shown, options))
        self.write(step, op, f"// -----// IR Dump {title} //----- //\n{text}\n\n")


def _snapshot(op: Operation) -> list[str]:
    return print_op(op, PrintOptions(generic=True, debug_info=True, local_scope=True))


def _is_valid(op: Operation) -> bool:
    try:
        verify(op)
    except CompileError:
        return False
    return True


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
            name = f"{current.name.replace('.', '_')}_{_symbol_name(current) or 'no-symbol-name'}"
            folders.insert(0, "".join("_" if letter in "/\\\0" else letter for letter in name))
            counts.insert(0, str(self._dumps.setdefault(current, 0)))
            current = current.parent_op
        folder = os.path.join(self.root, *folders)
        os.makedirs(folder, exist_ok=True)
        with open(os.path.join(folder, f"{'_'.join(counts)}_{step.flag}.mlir"), "wb") as file:
            file.write(text.encode("utf-8", "surrogateescape"))
