"""What a module holds besides functions and variables."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, region
from pyopt.define.enums import Enum
from pyopt.dialects.llvm.constraints import array_of_named, is_named
from pyopt.dialects.llvm.ops.constants import ZERO, is_module
from pyopt.hints import Sequence
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    NO_REGION_ARGUMENTS,
    NO_TERMINATOR,
    SYMBOL_TABLE,
    ArrayAttr,
    Region,
    SymbolRefAttr,
    SymbolTables,
)

_SELECTION = Enum("::mlir::LLVM::comdat::Comdat", "any exactmatch largest nodeduplicate samesize")
_SELECTION.as_attribute("llvm.comdat", "LLVM Comdat Types", "$value")
_FUNCTIONS = attrs.array_of(attrs.flat_symbol_ref, "flat symbol ref array attribute")
_PRIORITIES = attrs.array_of(attrs.i32, "32-bit integer array attribute")


class Comdat(Symbol, name="llvm.comdat", traits=NO_TERMINATOR | NO_REGION_ARGUMENTS | SYMBOL_TABLE):
    """Holds the selectors that functions and variables name in their `comdat`."""

    sym_name: str = attribute(attrs.symbol_name)
    body: Region = region(blocks=1)
    syntax = "$sym_name $body attr-dict"

    def after_construction(self) -> None:
        self.body.add_block()

    def verify_regions(self) -> None:
        for op in self.body.ops:
            if not isinstance(op, ComdatSelector):
                raise op.plain_error("only comdat selector symbols can appear in a comdat region")


class ComdatSelector(Symbol, name="llvm.comdat_selector"):
    """How the linker chooses among the copies of a group of symbols."""

    sym_name: str = attribute(attrs.symbol_name)
    comdat: str = attribute(_SELECTION.as_integer("comdat", summary="LLVM Comdat Types"))
    syntax = "$sym_name $comdat attr-dict"


class Structors(Op):
    """Functions that run by priority. Each is dropped with its global in `data`, if it has one."""

    functions: Sequence[str] = attribute(_FUNCTIONS)
    priorities: Sequence[int] = attribute(_PRIORITIES)
    data: ArrayAttr = attribute(attrs.any_array)

    def verify(self) -> None:
        if not all(item is ZERO or isinstance(item, SymbolRefAttr) for item in self.data.items):
            raise self.plain_error("data element must be symbol or #llvm.zero")
        if not len(self.functions) == len(self.priorities) == len(self.data.items):
            kind = self.name.rpartition("_")[2]
            raise self.plain_error(
                f"{kind}, priorities, and data must have the same number of elements"
            )

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        for name in self.functions:
            function = symbols.lookup(self, name)
            if function is None or function.name != "llvm.func":
                raise self.error(f"'{name}' does not reference a valid LLVM function")
            if function.regions[0].is_empty:
                raise self.error(f"'{name}' does not have a definition")


_STRUCTORS = "`=` $functions `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"


class GlobalCtors(Structors, name="llvm.mlir.global_ctors"):
    """Functions that run when the module is loaded."""

    functions: Sequence[str] = attribute(_FUNCTIONS, name="ctors")
    syntax = f"`ctors` {_STRUCTORS}"


class GlobalDtors(Structors, name="llvm.mlir.global_dtors"):
    """Functions that run when the module is unloaded."""

    functions: Sequence[str] = attribute(_FUNCTIONS, name="dtors")
    syntax = f"`dtors` {_STRUCTORS}"


class _ModuleLevel(Op):
    def verify(self) -> None:
        if self.parent_op is not None and not is_module(self.parent_op):
            raise self.error("must appear at the module level")


class LinkerOptions(_ModuleLevel, name="llvm.linker_options"):
    """Words for the linker's command line."""

    options: Sequence[str] = attribute(attrs.string_array)
    syntax = "$options attr-dict"


class NamedMetadata(_ModuleLevel, name="llvm.named_metadata"):
    """Adds nodes to a named list of metadata."""

    metadata_name: str = attribute(attrs.string)
    nodes: ArrayAttr = attribute(array_of_named("md_node", "array of metadata nodes"))
    syntax = "$metadata_name $nodes attr-dict"


class ModuleFlags(_ModuleLevel, name="llvm.module_flags"):
    """Settings of the whole module, each an `#llvm.mlir.module_flag`."""

    flags: ArrayAttr = attribute(attrs.any_array)
    syntax = "$flags attr-dict"

    def verify(self) -> None:
        if not all(is_named(item, "mlir.module_flag") for item in self.flags.items):
            raise self.error("expected a module flag attribute")
