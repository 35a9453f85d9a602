"""--ensure-debug-info-scope-on-llvm-func."""

from __future__ import annotations

import os.path

from pyopt.dialects import llvm
from pyopt.dialects.llvm.attributes import debug_info as di
from pyopt.ir import CallSiteLocation, FileLocation, FusedLocation, Location, Operation, fused
from pyopt.ir.attributes import DistinctAttr
from pyopt.pipeline import Pass, option


class DIScopeForLLVMFuncOp(Pass, name="ensure-debug-info-scope-on-llvm-func"):
    """Let a debugger step through the source.

    Gives each function the scope that lets locations reach the object as line tables.
    """

    anchor = "builtin.module"
    display_name = "DIScopeForLLVMFuncOpPass"
    emission_kind: str = option(
        default="LineTablesOnly",
        choices=("None", "Full", "LineTablesOnly", "DebugDirectivesOnly"),
        help="How much debug information to generate.",
    )

    def run(self, op: Operation) -> None:
        unit = self._compile_unit(op.location.resolved())
        for function in op.find(llvm.Func):
            if llvm.subprogram_of(function) is None:
                _add_scope(function, unit)

    def _compile_unit(self, location: Location) -> di.DICompileUnitAttr:
        if isinstance(location, FusedLocation) and isinstance(
            location.metadata, di.DICompileUnitAttr
        ):
            return location.metadata
        file = _file(location.file_position()) or di.DIFileAttr("<unknown>", "")
        return di.DICompileUnitAttr(
            id=DistinctAttr(),
            source_language="DW_LANG_C",
            file=file,
            producer="MLIR",
            is_optimized=True,
            emission_kind=self.emission_kind,
        )


def _file(place: FileLocation | None) -> di.DIFileAttr | None:
    return di.DIFileAttr(*os.path.split(place.filename)[::-1]) if place else None


def _add_scope(function: llvm.Func, unit: di.DICompileUnitAttr) -> None:
    place = function.location.file_position()
    file, line = _file(place) or unit.file, place.line if place else 1
    is_defined = not function.is_declaration
    subprogram = di.DISubprogramAttr(
        id=DistinctAttr() if is_defined else None,
        compile_unit=unit if is_defined else None,
        scope=file,
        name=function.sym_name,
        linkage_name=function.sym_name,
        file=file,
        line=line,
        scope_line=line,
        subprogram_flags=frozenset(["Optimized", *["Definition"] * is_defined]),
        source_type=di.DISubroutineTypeAttr("DW_CC_normal"),
    )
    function.location = fused([function.location], subprogram)
    for op in function.walk()[1:]:
        location = op.location.resolved()
        if isinstance(location, CallSiteLocation):
            op.location = CallSiteLocation(
                _in_own_file(location.callee, subprogram), location.caller
            )
        elif _file(location.file_position()) not in (None, file):
            op.location = _in_own_file(location, subprogram)


def _in_own_file(location: Location, scope: di.DIScope) -> Location:
    """`location` with a scope in its own file, for code that came from elsewhere."""
    block = di.DILexicalBlockFileAttr(scope, _file(location.file_position()), discriminator=0)
    if isinstance(location, CallSiteLocation):
        location = _in_own_file(location.callee, block)
    return fused([location], block)
