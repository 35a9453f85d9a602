"""--transform-preload-library: named sequences from other files."""

from __future__ import annotations

import os

from pyopt.builtin import Module
from pyopt.dialects import transform
from pyopt.ir import UNKNOWN, CompileError, Operation, StringAttr, UnitAttr, current_context, verify
from pyopt.ir.symbols import SymbolTable, rename_references, symbol_name, symbol_visibility
from pyopt.pipeline import Pass, option
from pyopt.syntax.loading import decode_source, parse_file

_TABLE = "transform library"


class PreloadLibrary(Pass, name="transform-preload-library"):
    """Read named sequences for --transform-interpreter from other files."""

    display_name = "PreloadLibraryPass"
    read_only = True
    transform_library_paths: list[str] = option(default=(), help="Files, or folders of them.")

    def run(self, op: Operation) -> None:
        for path in self.transform_library_paths:
            try:
                for file in _files_at(path):
                    with open(file, "rb") as stream:
                        module = parse_file(decode_source(file, stream.read())).op
                    verify(module)
                    library = preloaded_library() or Module(
                        attrs={transform.WITH_NAMED_SEQUENCE: UnitAttr()}
                    )
                    current_context().table(_TABLE)[""] = library
                    link(library, module)
            except OSError as error:
                raise CompileError(
                    UNKNOWN, f"cannot read '{error.filename}': {error.strerror}"
                ) from None


def _files_at(path: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    return [os.path.join(path, name) for name in sorted(os.listdir(path)) if name.endswith(".mlir")]


def preloaded_library() -> Operation | None:
    library = current_context().table(_TABLE).get("")
    return library if isinstance(library, Operation) else None


def _declares(first: Operation, second: Operation) -> bool:
    return (
        isinstance(first, transform.NamedSequence)
        and isinstance(second, transform.NamedSequence)
        and first.is_declaration
        and (second.visibility == "public" or second.is_declaration)
    )


def link(target: Operation, source: Operation) -> None:
    """Moves the symbols of `source` to the end of `target`. Definitions replace declarations."""
    ours, theirs = SymbolTable(target), SymbolTable(source)
    for new in source.regions[0].ops:
        name = symbol_name(new)
        if name is None:
            continue
        old = ours.get(name)
        if old is not None and _declares(new, old):
            _merge(new, old)
        elif old is not None and _declares(old, new):
            _merge(old, new)
        elif old is not None:
            if symbol_visibility(new) == symbol_visibility(old) == "public":
                error = new.plain_error(f"doubly defined symbol @{name}")
                raise error.note("previously defined here", old.location)
            private, table = (new, source) if symbol_visibility(old) == "public" else (old, target)
            fresh = next(
                f"{name}_{n}"
                for n in range(1 << 30)
                if not (ours.get(f"{name}_{n}") or theirs.get(f"{name}_{n}"))
            )
            private.set_attr("sym_name", StringAttr(fresh))
            rename_references(table, {name: fresh})
    for new in source.regions[0].ops:
        if symbol_name(new) is not None:
            target.regions[0].entry.append(new)


def _merge(declaration: Operation, definition: Operation) -> None:
    assert isinstance(declaration, transform.NamedSequence)
    assert isinstance(definition, transform.NamedSequence)
    if declaration.function_type is not definition.function_type:
        raise declaration.plain_error(
            f"external definition has a mismatching signature ('{definition.function_type}')"
        )
    marks = definition.argument_attrs()
    for index, promised in enumerate(declaration.argument_attrs()):
        if not marks[index]:
            marks[index] = promised
        elif declaration.consumes(index) != definition.consumes(index):
            raise declaration.plain_error(
                f"external definition has mismatching consumption annotations for argument #{index}"
            )
    definition.set_argument_attrs(marks)
    declaration.erase()
