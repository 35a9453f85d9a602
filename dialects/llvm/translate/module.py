"""A whole module: first every symbol's address, then the definitions."""

from __future__ import annotations

from pyopt.builtin import Module as BuiltinModule
from pyopt.dialects import llvm
from pyopt.dialects.llvm.translate import symbols
from pyopt.dialects.llvm.translate.control import declare_blocks, translate_body
from pyopt.dialects.llvm.translate.translator import Translator, UntranslatableError, not_lowered
from pyopt.hints import Any, Callable
from pyopt.ir import ArrayAttr, IntegerType, Operation, StringAttr, VectorType
from pyopt.ir.dialect import import_module
from pyopt.llvmir.layout import NATIVE, DataLayout
from pyopt.llvmir.metadata import metadata_string
from pyopt.llvmir.module import Module

_LINKED = ("llvm.func", "llvm.mlir.global", "llvm.mlir.alias", "llvm.mlir.ifunc")
_STRUCTORS = ("llvm.mlir.global_ctors", "llvm.mlir.global_dtors")
_DEBUG_VERSION = "Debug Info Version"
_WIDEST = 16_384


def translate(root: Operation, is_native: bool = False) -> str:
    """The LLVM IR of a module. It may add blocks to functions, but does not change their meaning.

    Sizes that are folded into constants follow the module's data layout, or else LLVM's default
    one, as in mlir-translate; with `is_native`, that of the targets that pyopt compiles for.
    """
    if not llvm.is_module(root):
        raise root.error("can not be translated to an LLVMIR module")
    t = _translator(root, is_native)
    ops = root.regions[0].ops
    for op in ops:
        if op.dialect_name != "llvm" and not isinstance(op, BuiltinModule):
            raise not_lowered(op)
    for step in (_take_address, _declare, _define):
        for op in ops:
            try:
                step(op, t)
            except UntranslatableError as problem:
                raise op.plain_error(str(problem)) from None
    structors = [op for op in ops if op.name in _STRUCTORS]
    t.module.globals += _rare().structor_tables(structors, t) if structors else []
    named = t.module.metadata.named
    flags = named["llvm.module.flags"] = named.pop("llvm.module.flags", [])
    if not any(metadata_string(_DEBUG_VERSION) in flag.text for flag in flags):
        flags.append(t.module.metadata.tuple("i32 2", metadata_string(_DEBUG_VERSION), "i32 3"))
    text = t.module.text()
    if is_native:
        _refuse_absurd_widths(root, text)
    return text


def _refuse_absurd_widths(root: Operation, text: str) -> None:
    """LLVM's code generator takes minutes over a single such op."""
    import re

    if not re.search(r" i\d{5}|<\d{5}", text):
        return
    for op in root.walk():
        for type in (*op.operand_types, *op.types):
            element = type.element_type
            bits = element.width if isinstance(element, IntegerType) else 0
            lanes = type.num_elements if isinstance(type, VectorType) else 0
            if max(bits, lanes) > _WIDEST:
                unit = "bits" if bits > _WIDEST else "elements"
                raise op.plain_error(
                    f"cannot compile '{type}': machine code is limited to {_WIDEST} {unit}"
                )


def _text_of(root: Operation, name: str) -> str:
    attribute = root.attr(name)
    return attribute.value if isinstance(attribute, StringAttr) else ""


def _translator(root: Operation, is_native: bool) -> Translator:
    module = Module("LLVMDialectModule")
    module.data_layout = _text_of(root, "llvm.data_layout")
    if root.attr("dlti.dl_spec") and not (is_native or root.attr("llvm.data_layout")):
        from pyopt.dialects.llvm.translate.layout import layout_string

        module.data_layout = layout_string(root)
    module.triple = _text_of(root, "llvm.target_triple")
    assembly = root.attr("llvm.module_asm")
    for item in assembly.items if isinstance(assembly, ArrayAttr) else ():
        module.assembly += item.value.splitlines() if isinstance(item, StringAttr) else []
    for name in ("llvm.ident", "llvm.commandline"):
        if root.attr(name):
            module.metadata.named[name] = [
                module.metadata.tuple(metadata_string(_text_of(root, name)))
            ]
    try:
        layout = DataLayout(module.data_layout)
    except ValueError as problem:
        raise root.error(f"has an invalid data layout: {problem}") from None
    return Translator(
        module, layout, DataLayout(NATIVE) if is_native and not module.data_layout else layout
    )


def _take_address(op: Any, t: Translator) -> None:
    if op.name in _LINKED:
        t.symbols[op.sym_name] = symbols.address_of(op, t)


def _declare(op: Operation, t: Translator) -> None:
    if isinstance(op, llvm.Func):
        t.functions[op.sym_name] = op
        t.module.functions[op.sym_name] = symbols.declare_function(op, t)
        declare_blocks(op.body, t)


def _rare() -> Any:
    """The module for ops that few programs have."""
    return import_module("pyopt.dialects.llvm.translate.module_flags")


_DEFINITIONS: dict[str, Callable[[Any, Translator], None]] = {
    "llvm.func": translate_body,
    "llvm.mlir.global": lambda op, t: t.module.globals.append(symbols.define_variable(op, t)),
    "llvm.mlir.alias": lambda op, t: t.module.aliases.append(symbols.define_alias(op, t)),
    "llvm.mlir.ifunc": lambda op, t: t.module.ifuncs.append(symbols.define_ifunc(op, t)),
    "llvm.module_flags": lambda op, t: _rare().add_flags(op, t),
    "llvm.linker_options": lambda op, t: _rare().add_linker_options(op, t),
    **dict.fromkeys(_STRUCTORS, lambda op, t: None),
    "llvm.comdat": lambda op, t: None,
    "builtin.module": lambda op, t: op.warn("a nested module is not translated"),
}


def _define(op: Operation, t: Translator) -> None:
    define = _DEFINITIONS.get(op.name)
    if define is None:
        raise op.error("unsupported module-level operation")
    define(op, t)
