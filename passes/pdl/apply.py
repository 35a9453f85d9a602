"""--test-pdl-bytecode-pass."""

from __future__ import annotations

from pyopt.builtin import Module
from pyopt.dialects import pdl
from pyopt.ir import Operation
from pyopt.ir.symbols import SymbolTable
from pyopt.pipeline import Pass
from pyopt.pipeline.passes import MODULE
from pyopt.rewrite import apply_greedily
from pyopt.transforms.pdl.rewriting import as_pattern_set


class ApplyPatterns(Pass, name="test-pdl-bytecode-pass"):
    """Apply the pdl patterns of the module @patterns to the module @ir."""

    anchor = MODULE

    def run(self, op: Operation) -> None:
        symbols = SymbolTable(op)
        patterns, ir = symbols.get("patterns"), symbols.get("ir")
        if not isinstance(patterns, Module) or not isinstance(ir, Module):
            return
        for compiled in patterns.body.ops:
            if compiled.dialect_name == "pdl_interp":
                raise compiled.error("cannot be run; give the pattern as 'pdl.pattern'")
        apply_greedily(ir, as_pattern_set(patterns.find(pdl.Pattern)))
        patterns.erase()
