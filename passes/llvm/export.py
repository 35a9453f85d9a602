"""--llvm-legalize-for-export."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.legalize import merge_fragments, separate_repeated_edges
from pyopt.ir import Attribute, Operation
from pyopt.ir.term import Term, replace_terms
from pyopt.pipeline import Pass


class LLVMLegalizeForExportPass(Pass, name="llvm-legalize-for-export"):
    """Make the changes that translation to LLVM IR would otherwise make itself."""

    def run(self, op: Operation) -> None:
        for nested in op.walk():
            for block in [block for region in nested.regions for block in region.blocks]:
                separate_repeated_edges(block)
            for name in nested.attr_table.keys() & {"locationExpr", "dbg_exprs"}:
                merged = replace_terms(nested.attr_table[name], _merged)
                assert isinstance(merged, Attribute)
                nested.set_attr(name, merged)


def _merged(term: Term) -> Term | None:
    return merge_fragments(term) if isinstance(term, llvm.DIExpressionAttr) else None
