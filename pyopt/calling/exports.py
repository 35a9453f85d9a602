"""Which functions of a module can be called from outside it."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm import enums
from pyopt.interfaces.functions import Function
from pyopt.ir import Operation

_LOCAL_LINKAGES = [enums.linkage.to_attribute(kind) for kind in ("private", "internal")]


def is_public(function: Function) -> bool:
    name = "linkage" if isinstance(function, llvm.Func) else "llvm.linkage"
    is_local = function.attr(name) in _LOCAL_LINKAGES
    return function.visibility == "public" and not is_local


def exported_functions(module: Operation) -> list[Function]:
    functions = [op for region in module.regions for op in region.ops if isinstance(op, Function)]
    defined = [f for f in functions if not f.is_declaration and f.dialect_name != "transform"]
    return [function for function in defined if is_public(function)]
