"""Passes that change how the symbols of a module are linked."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.ir import Operation, SymbolRefAttr, SymbolTables
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder

_COMDATS = "__llvm_comdat"


class LLVMAddComdats(Pass, name="llvm-add-comdats"):
    """Give each linkonce function a comdat, without which Windows cannot link it."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        symbols, b = SymbolTables(), Builder(location=op.location)
        comdats = symbols.table(op).get(_COMDATS)
        for function in op.regions[0].ops:
            if not isinstance(function, llvm.Func) or not function.linkage.startswith("linkonce"):
                continue
            if comdats is None:
                b.at_start(op.regions[0].entry)
                comdats = b.insert(llvm.Comdat(_COMDATS))
            if not isinstance(comdats, llvm.Comdat):
                raise comdats.plain_error(f"redefinition of symbol named '{_COMDATS}'")
            if symbols.table(comdats).get(function.sym_name) is None:
                b.at_start(comdats.body.entry)
                b.insert(llvm.ComdatSelector(function.sym_name, "any"))
            function.comdat = SymbolRefAttr(_COMDATS, [function.sym_name])


class LLVMUseDefaultVisibilityPass(Pass, name="llvm-use-default-visibility"):
    """Give a visibility to every symbol that has the default one, as -fvisibility does."""

    anchor = "builtin.module"
    visibility: str = option(
        default="", choices=("", "hidden", "protected"), help="What takes the default's place."
    )

    def run(self, op: Operation) -> None:
        for symbol in op.walk():
            if isinstance(symbol, llvm.Func | llvm.Global | llvm.Alias | llvm.IFunc):
                symbol.link_visibility = symbol.link_visibility or self.visibility
