"""Functions, global variables and aliases."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.translate.annotations import attached_nodes
from pyopt.dialects.llvm.translate.attributes import (
    calling_convention,
    function_attributes,
    parameter_attributes,
    passed_through,
)
from pyopt.dialects.llvm.translate.constants import initial_value
from pyopt.dialects.llvm.translate.debug_info import DebugInfo
from pyopt.dialects.llvm.translate.names import LocalNames
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import Operation, Region, SymbolRefAttr, SymbolTables
from pyopt.llvmir.attributes import ordered
from pyopt.llvmir.constants import UNDEF, Constant, opaque
from pyopt.llvmir.emitter import BasicBlock
from pyopt.llvmir.function import Function
from pyopt.llvmir.intrinsics import any_intrinsic
from pyopt.llvmir.tables import Additions, definitions
from pyopt.llvmir.text import identifier, joined, quoted
from pyopt.llvmir.translator import Translator, UntranslatableError
from pyopt.llvmir.types import OTHER, pointer_type

if TYPE_CHECKING:
    Linked = llvm.Func | llvm.Global | llvm.Alias | llvm.IFunc


_INTERPOSABLE = ("weak", "linkonce", "common")


def address_of(op: Linked, t: Translator) -> Constant:
    address = opaque(pointer_type(getattr(op, "addr_space", 0)), identifier("@", op.sym_name))
    is_own = op.name in ("llvm.func", "llvm.mlir.global")  # the others may stand for anything
    if is_own and op.linkage != "extern_weak":
        address.may_be_null = bool(address.type.width)
        address.is_unique = op.linkage not in _INTERPOSABLE and op.unnamed_addr != "unnamed_addr"
        if op.name == "llvm.mlir.global":
            assert isinstance(op, llvm.Global)
            type = t.type(op.global_type)
            address.extent = t.sizes.size(type) if type.kind != OTHER else 0
            address.is_unique &= address.extent > 0
    return address


def _linkage(op: Linked, t: Translator) -> str:
    """How a symbol is linked and seen. Being local or hidden implies `dso_local`."""
    is_local = op.linkage in ("private", "internal")
    is_implied = is_local or (bool(op.link_visibility) and op.linkage != "extern_weak")
    linkage = "" if op.linkage == "external" else op.linkage
    visibility = "" if is_local and t.target else op.link_visibility  # LLVM refuses both at once
    return joined(linkage, "dso_local" * (op.dso_local and not is_implied), visibility)


def _comdat(op: llvm.Func | llvm.Global, t: Translator) -> str:
    reference: SymbolRefAttr | None = op.comdat
    if reference is None:
        return ""
    name = identifier("$", reference.leaf)
    if name not in t.module.comdats:
        kind = getattr(SymbolTables().lookup(op, reference), "comdat", "any")
        t.module.comdats[name] = f"{name} = comdat {kind}"
    return "comdat" if reference.leaf == op.sym_name else f"comdat({name})"


def _declared_intrinsic(op: llvm.Func, t: Translator) -> Function | None:
    """LLVM gives a function with an intrinsic's name that intrinsic's attributes."""
    inputs = [t.type(type) for type in op.argument_types]
    try:
        intrinsic = any_intrinsic(op.sym_name, t.type(op.function_type.result), inputs)
    except ValueError:
        return None
    return intrinsic.declaration if intrinsic.name == op.sym_name else None


def _parameters(op: llvm.Func, t: Translator) -> list[str]:
    parameters = [type.text for type in map(t.type, op.argument_types)]
    if op.arg_attrs is not None:
        attributes = [parameter_attributes(attrs, t) for attrs in op.argument_attrs()]
        parameters = list(map(joined, parameters, attributes))
    if not op.is_declaration:
        parameters = list(map(" ".join, zip(parameters, LocalNames(op.body).parameters)))
    return parameters + ["..."] * op.function_type.is_variadic


def declare_function(op: llvm.Func, t: Translator) -> Function:
    if (
        op.is_declaration
        and op.sym_name.startswith("llvm.")
        and (known := _declared_intrinsic(op, t))
    ):
        return known
    parameters = _parameters(op, t)
    additions = t.additions(op.attr_table) or Additions()
    header = joined(
        "declare" if op.is_declaration else "define",
        _linkage(op, t),
        additions.convention or calling_convention(op.cconv),
        *[parameter_attributes(attrs, t) for attrs in op.result_attrs()],
        t.type(op.function_type.result).text,
        f"{t.symbols[op.sym_name]}({', '.join(parameters)})",
        op.unnamed_addr or "",
    )
    trailer = joined(
        f"section {quoted(op.section)}" if op.section and not op.is_declaration else "",
        _comdat(op, t),
        f"align {op.alignment}" if op.alignment else "",
        f"gc {quoted(op.garbage_collector)}" if op.garbage_collector else "",
        f"personality {t.symbols[op.personality].typed}" if op.personality else "",
    )
    attributes = ordered([*function_attributes(op), *additions.attributes])
    function = Function(header, attributes, f" {trailer}" if trailer else "")
    subprogram = llvm.subprogram_of(op)
    if subprogram is not None:
        function.attachments["dbg"] = t.state(DebugInfo).node(subprogram)
    function.attachments |= attached_nodes(op, t) | additions.metadata
    return function


def _evaluate(initializer: Region, t: Translator) -> Constant:
    t.emitter.block, t.locate = BasicBlock(""), None
    for op in initializer.entry.ops_without_terminator:
        t.translate_op(op)
        if t.emitter.block.lines:
            raise op.plain_error("unemittable constant value")
    (value,) = t.constants(initializer.entry.terminator.operands) or []
    return value


def _placement(op: llvm.Global | llvm.Alias, t: Translator) -> str:
    return joined(_linkage(op, t), llvm.thread_locality(op), op.unnamed_addr or "")


@definitions.on("llvm.mlir.global")
def define_variable(op: llvm.Global, t: Translator) -> None:
    type = t.type(op.global_type)
    value = ""
    if not op.initializer.is_empty:
        value = _evaluate(op.initializer, t)
    elif op.value is not None and op.linkage != "extern_weak":
        value = initial_value(op.value, type, t)
    if op.linkage == "extern_weak":
        value = ""
    elif op.linkage != "external":
        value = value or UNDEF
    definition = joined(
        f"{t.symbols[op.sym_name]} =",
        "external" * (not value and op.linkage == "external"),
        _placement(op, t),
        f"addrspace({op.addr_space})" if op.addr_space else "",
        "externally_initialized" * op.externally_initialized,
        "constant" if op.constant else "global",
        type.text,
        value,
    )
    details = [
        f"section {quoted(op.section)}" if op.section else "",
        _comdat(op, t),
        f"align {op.alignment}" if op.alignment else "",
    ]
    for expression in op.dbg_exprs.items if op.dbg_exprs else ():
        assert isinstance(expression, llvm.DIGlobalVariableExpressionAttr)
        details.append(f"!dbg {t.state(DebugInfo).add_global(expression)}")
    group = t.module.attribute_group(ordered(passed_through(op.target_specific_attrs)))
    t.module.globals.append(", ".join([definition, *filter(None, details)]) + group)


@definitions.on("llvm.mlir.alias")
def define_alias(op: llvm.Alias, t: Translator) -> None:
    target = _evaluate(op.initializer, t)
    if target.number is not None or target.is_undefined:
        raise UntranslatableError("an alias must be the address of a global or a function")
    aliasee = target.typed if target.startswith("@") else target
    definition = f"alias {t.type(op.alias_type)}, {aliasee}"
    t.module.aliases.append(joined(t.symbols[op.sym_name], "=", _placement(op, t), definition))


@definitions.on("llvm.mlir.ifunc")
def define_ifunc(op: llvm.IFunc, t: Translator) -> None:
    definition = f"ifunc {t.type(op.i_func_type)}, {t.symbols[op.resolver].typed}"
    t.module.ifuncs.append(joined(t.symbols[op.sym_name], "=", _linkage(op, t), definition))


@definitions.on("llvm.comdat", "llvm.comdat_selector")
def define_comdats(op: Operation, t: Translator) -> None:
    """Each is written with the first symbol that uses it."""
