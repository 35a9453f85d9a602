"""The functions of MLIR's runner-utils libraries, as LLVM IR that is linked in on demand.

The JIT and object files for every target share this one implementation, which needs only libc.
Public functions are `linkonce`: only those in use are kept, and a user's own definition wins.
"""

from __future__ import annotations

import os
import re

from llvmlite import binding as llvm

from pyopt.native.runtime.typed import define_typed_functions

_SOURCES = [
    "libc.ll",
    "print.ll",
    "memref.ll",
    "sort.ll",
    "random.ll",
    "system.ll",
    "bfloat.ll",
    "checks.ll",
]
_PUBLIC_DEFINITION = re.compile(r"^define linkonce\w* [^@]*@(\w+)", re.MULTILINE)

# Calls to these appear only during code generation, and libgcc has them only since GCC 13.
_BFLOAT_HELPERS = {"__truncsfbf2", "__truncdfbf2"}


def link_runtime(module: llvm.ModuleRef, wanted: list[str], *, bfloat: bool) -> None:
    """Defines those of the `wanted` functions that the runtime has."""
    source = "".join(map(_read, _SOURCES)) + define_typed_functions(wanted)
    public = set(_PUBLIC_DEFINITION.findall(source))
    if not bfloat and public.isdisjoint(wanted):
        return
    runtime = llvm.parse_assembly(source)
    runtime.triple = module.triple
    runtime.data_layout = module.data_layout
    for name in public.difference(wanted):
        is_helper = bfloat and name in _BFLOAT_HELPERS
        linkage = llvm.Linkage.weak_any if is_helper else llvm.Linkage.internal
        runtime.get_function(name).linkage = linkage
    module.link_in(runtime)


def _read(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()
