"""The support code that optimised modules carry, written in the llvm dialect."""

from __future__ import annotations

import os

from pyopt.dialects import llvm
from pyopt.ir import Context, Operation, Source, SymbolTable
from pyopt.ir.symbols import symbol_name
from pyopt.syntax.loading import parse_file

RUN_TASKS = "pyopt_run_tasks"
TAKE_ARENA, RETURN_ARENA = "pyopt_take_arena", "pyopt_return_arena"


def include(module: Operation, name: str) -> bool:
    """Appends what `module` lacks of the file `name`, unless it has other uses for the names."""
    with open(os.path.join(os.path.dirname(__file__), name), "rb") as file, Context():
        ops = parse_file(Source(name, file.read())).op.regions[0].ops
    symbols, missing = SymbolTable(module), []
    for op in ops:
        known = symbols.get(symbol_name(op) or "")
        if known is None:
            missing.append(op)
        elif not isinstance(op, llvm.Func) or not op.is_declaration:
            return True  # an earlier run has added it all
        elif known.attr("function_type") is not op.attr("function_type"):
            return False
    for op in missing:
        op.move_after(module.regions[0].entry.last or op)
    return True
