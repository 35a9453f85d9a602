"""--transform-interpreter, and the pass that removes a script afterwards."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.dialects.transform.discardable import TARGET_TAG
from pyopt.hints import Any
from pyopt.ir import I64, IntegerAttr, Operation, StringAttr
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.passes.transform.interpreter import Interpreter
from pyopt.passes.transform.libraries import link, preloaded_library
from pyopt.passes.transform.schedule import scheduled
from pyopt.pipeline import Pass, option

ENTRY_POINT = "__transform_main"


class TransformInterpreter(Pass, name="transform-interpreter"):
    """Run the transform script that is in the input, or in a library."""

    display_name = "InterpreterPass"
    debug_bind_trailing_args: list[str] = option(
        default=(), help="The further arguments: ops by NAME, their results by ^NAME, or #1;2."
    )
    debug_payload_root_tag: str = option(
        default="", help="Work on the op with this transform.target_tag."
    )
    disable_expensive_checks: bool = option(
        default=False, help="Let other handles to consumed ops be used."
    )
    entry_point: str = option(default=ENTRY_POINT, help="The named sequence to run.")

    def run(self, op: Operation) -> None:
        payload, entry = self._payload(op), self._entry(op)
        arguments = [
            [payload],
            *[_binding(payload, word) for word in self.debug_bind_trailing_args],
        ]
        if len(arguments) != len(entry.argument_types):
            raise entry.plain_error(
                f"operation expects {len(entry.argument_types) - 1} extra value bindings, but "
                f"{len(arguments) - 1} were provided to the interpreter"
            )
        run = Interpreter(self, payload, checks_aliases=not self.disable_expensive_checks)
        run.run_block(entry.body.entry, arguments)
        scheduled()[op] = None

    def _payload(self, root: Operation) -> Operation:
        tag = self.debug_payload_root_tag
        if not tag:
            return root
        tagged = [op for op in root.walk(post_order=True) if op.attr(TARGET_TAG) is StringAttr(tag)]
        if not tagged:
            raise root.plain_error(
                f'could not find the operation with {TARGET_TAG}="{tag}" attribute'
            )
        if len(tagged) > 1:
            error = tagged[1].plain_error(f"repeated operation with the target tag '{tag}'")
            raise error.note("previously seen operation", tagged[0].location)
        return tagged[0]

    def _entry(self, root: Operation) -> transform.NamedSequence:
        library, entry = preloaded_library(), find_entry(root, self.entry_point)
        if library is not None and entry is not None:
            table = nearest_symbol_table(entry) or root
            link(table, library.clone())
            entry = find_entry(table, self.entry_point)
        elif library is not None:
            entry = find_entry(library, self.entry_point)
        if entry is None:
            raise root.plain_error(
                f"could not find a nested named sequence with name: {self.entry_point}"
            )
        if entry.is_declaration:
            raise entry.plain_error("unresolved external named sequence")
        return entry


def find_entry(root: Operation, name: str = ENTRY_POINT) -> transform.NamedSequence | None:
    return next((op for op in root.find(transform.NamedSequence) if op.sym_name == name), None)


def _binding(payload: Operation, word: str) -> list[Any]:
    if word.startswith("#"):
        try:
            return [IntegerAttr(int(number), I64) for number in word[1:].split(";")]
        except ValueError:
            raise payload.plain_error(f"couldn't parse integer pass argument {word}") from None
    ops = [op for op in payload.walk(post_order=True) if op.name == word.removeprefix("^")]
    return [result for op in ops for result in op.results] if word.startswith("^") else ops


class EraseSchedule(Pass, name="test-transform-dialect-erase-schedule"):
    """Delete transform scripts."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        for step in op.find(transform.Step):
            if not step.is_erased:
                step.erase()
