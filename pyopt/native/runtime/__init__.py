"""The functions of MLIR's runner-utils libraries, as LLVM IR that is linked in on demand.

The JIT and object files for every target share this one implementation, which needs only libc.
Public functions are `linkonce`: only those in use are kept, and a user's own definition wins.
"""

from __future__ import annotations

import os
import re

from llvmlite import binding as llvm

from pyopt.native.runtime.synonyms import define_async_synonyms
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
_SME_ATTRIBUTE = re.compile(r'"aarch64_(pstate_sm_\w+|\w+_za)"')
_POOL = ["pyopt_pool.grow", "pyopt_pool.pause", "pyopt_pool.work"]

# Calls to these appear only during code generation, and libgcc has them only since GCC 13.
_BFLOAT_HELPERS = {"__truncsfbf2", "__truncdfbf2"}


def link_runtime(
    module: llvm.ModuleRef, wanted: list[str], *, bfloat: bool, openmp: bool = False
) -> None:
    """Defines those of the `wanted` functions that the runtime has, libomp's only with `openmp`."""
    source = "".join(map(_read, _SOURCES)) + define_typed_functions(wanted)
    needs_async = any(name.startswith(("mlirAsyncRuntim", "pyopt_async_")) for name in wanted)
    needs_openmp = openmp and any(name.startswith(("__kmpc_", "omp_")) for name in wanted)
    if needs_async or needs_openmp:
        source += _read("workers.ll") + _read("openmp.ll") * needs_openmp
        source += (_read("async.ll") + define_async_synonyms()) * needs_async
    pool = _functions_of_pool(module) if needs_async or needs_openmp else []
    source += _read("lending.ll") * bool(pool)
    public = set(_PUBLIC_DEFINITION.findall(source))
    if not bfloat and public.isdisjoint(wanted):
        return
    runtime = _parse_for(module, source)
    for name in public.difference(wanted):
        is_helper = bfloat and name in _BFLOAT_HELPERS
        linkage = llvm.Linkage.weak_any if is_helper else llvm.Linkage.internal
        runtime.get_function(name).linkage = linkage
    for name in pool:
        module.get_function(name).linkage = llvm.Linkage.weak_any
    module.link_in(runtime)
    for name in pool:
        module.get_function(name).linkage = llvm.Linkage.internal


def _functions_of_pool(module: llvm.ModuleRef) -> list[str]:
    """Those that lending.ll calls or replaces, if the module has the pool of --optimize."""
    defined = {function.name for function in module.functions if not function.is_declaration}
    return _POOL if defined.issuperset(_POOL) else []


def link_sme_routines(module: llvm.ModuleRef, ir: str) -> None:
    """Defines what LLVM calls around streaming mode and ZA, if `ir` uses them."""
    if module.triple.startswith("aarch64") and _SME_ATTRIBUTE.search(ir):
        module.link_in(_parse_for(module, _read("sme.ll")))


def _parse_for(module: llvm.ModuleRef, source: str) -> llvm.ModuleRef:
    part = llvm.parse_assembly(source)
    part.triple, part.data_layout = module.triple, module.data_layout
    return part


def _read(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()
