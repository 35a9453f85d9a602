"""The canonicalization patterns of the func dialect."""

from __future__ import annotations

from pyopt.dialects.func.ops import Call, CallIndirect
from pyopt.ir import SymbolRefAttr
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(CallIndirect)
def call_known_function(op: CallIndirect, rw: Rewriter) -> Replacement:
    """call_indirect(constant @f)  ->  call @f"""
    callee = op.callee.constant
    if not isinstance(callee, SymbolRefAttr):
        return None
    return Call(callee.root, op.arguments, types=op.types)
