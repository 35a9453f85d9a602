"""How func's calls and returns are inlined."""

from __future__ import annotations

from pyopt.dialects import cf
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.inlining import Inlining, inlining


@inlining.on("func")
class FuncInlining(Inlining):
    jump = cf.Branch

    def allows_call(self, call: Call, callee: Function) -> bool:
        return call.attr("no_inline") is None and callee.attr("no_inline") is None
