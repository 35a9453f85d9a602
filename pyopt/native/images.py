"""Object files that are fit to be loaded into this process."""

from __future__ import annotations

import re

from llvmlite import binding as llvm

from pyopt.hints import Callable, Collection, TypeAlias
from pyopt.machine.errors import NativeError
from pyopt.native.codegen import Compilation
from pyopt.native.linking import RENAMED
from pyopt.native.shares import Share

Preparation: TypeAlias = "Callable[[llvm.ModuleRef], None]"

# ORC does not run an object file's constructors, so their tables are exported under new names.
CONSTRUCTORS = "pyopt.global_ctors"
DESTRUCTORS = "pyopt.global_dtors"
_HOOK_TABLES = {"llvm.global_ctors": CONSTRUCTORS, "llvm.global_dtors": DESTRUCTORS}

_LOCAL_LINKAGES = {
    llvm.Linkage.private,
    llvm.Linkage.internal,
    llvm.Linkage.appending,
    llvm.Linkage.available_externally,
}

NAME = r'@(?:"[^"]*"|[-\w$.]+)'
_IFUNC = re.compile(rf"^({NAME}) = ((?:\w+ )*)ifunc .*, ptr ({NAME})$", re.MULTILINE)
_THUNK = """
@pyopt.ifunc.{index} = private global ptr null
define {linkage}void {name}(...) noinline "thunk" {{
entry:
  %known = load atomic ptr, ptr @pyopt.ifunc.{index} monotonic, align 8
  %is_first = icmp eq ptr %known, null
  br i1 %is_first, label %resolve, label %forward
resolve:
  %found = call ptr {resolver}()
  store atomic ptr %found, ptr @pyopt.ifunc.{index} monotonic, align 8
  br label %forward
forward:
  %target = phi ptr [ %known, %entry ], [ %found, %resolve ]
  musttail call void (...) %target(...)
  ret void
}}"""


def without_ifuncs(ir: str) -> str:
    """ORC cannot link an ifunc, so each becomes a function that forwards its arguments."""

    def thunk(match: re.Match[str]) -> str:
        name, linkage, resolver = match.groups()
        return _THUNK.format(index=match.start(), name=name, linkage=linkage, resolver=resolver)

    return _IFUNC.sub(thunk, ir) if " ifunc " in ir else ir


class Image:
    """An object file, with what linking it takes. The runtime leaves `provided` functions out."""

    def __init__(
        self,
        provided: Collection[str],
        prepare: Preparation | None,
        unroll: bool,
        share: Share,
        compilation: Compilation,
    ) -> None:
        module = compilation.module
        if "thread_local" in compilation.ir:
            _refuse_thread_locals(module)
        if prepare and share.own is None:
            prepare(module)
        self.hook_counts = _export_hook_tables(module)
        share.link_with_others(module)
        compilation.link_runtime(provided, openmp=True)
        compilation.reach_all_globals()
        compilation.optimize(unroll)
        self.exports: list[str] = []
        self.imports: list[str] = []
        self.optional_imports: list[str] = []
        for symbol in (*module.functions, *module.global_variables):
            if symbol.name.startswith("llvm.") or symbol.linkage in _LOCAL_LINKAGES:
                continue
            if symbol.linkage == llvm.Linkage.external_weak:
                self.optional_imports.append(symbol.name)
            elif symbol.is_declaration:
                symbol.name = RENAMED.get(symbol.name, symbol.name)
                self.imports.append(symbol.name)
            else:
                symbol.visibility = llvm.Visibility.default
                self.exports.append(symbol.name)
        self.code = compilation.emit("object")


def _refuse_thread_locals(module: llvm.ModuleRef) -> None:
    for variable in module.global_variables:
        if re.match(rf"{NAME} = (\w+ )*thread_local\b", str(variable)):
            raise NativeError(
                f"the JIT cannot load the thread-local global '{variable.name}'; "
                "compile the module to an object file instead"
            )


def _export_hook_tables(module: llvm.ModuleRef) -> dict[str, int]:
    """Returns the length of each table."""
    counts = {}
    for variable in module.global_variables:
        if name := _HOOK_TABLES.get(variable.name):
            variable.name = name
            variable.linkage = llvm.Linkage.external
            counts[name] = variable.global_value_type.element_count
    return counts
