"""A whole module: first every symbol's address, then the definitions."""

from __future__ import annotations

from pyopt.builtin import Module as BuiltinModule
from pyopt.dialects import llvm
from pyopt.dialects.llvm.layout_spec import layout_string
from pyopt.dialects.llvm.translate import symbols
from pyopt.dialects.llvm.translate.module_flags import structor_tables
from pyopt.hints import Any, Iterator
from pyopt.ir import (
    ArrayAttr,
    CompileError,
    IntegerType,
    Operation,
    StringAttr,
    VectorType,
    current_context,
)
from pyopt.ir.diagnostics import own_warning
from pyopt.llvmir.layout import DataLayout
from pyopt.llvmir.metadata import metadata_string
from pyopt.llvmir.module import Module
from pyopt.llvmir.tables import ExpansionNeededError, definitions, translations
from pyopt.llvmir.translator import Translator, UntranslatableError, not_lowered
from pyopt.llvmir.types import ARRAY, OTHER, STRUCT

_LINKED = ("llvm.func", "llvm.mlir.global", "llvm.mlir.alias", "llvm.mlir.ifunc")
_STRUCTORS = ("llvm.mlir.global_ctors", "llvm.mlir.global_dtors")
_DEBUG_VERSION = "Debug Info Version"
_WIDEST = 16_384


def translate(root: Operation, target_layout: str = "") -> str:
    """The LLVM IR of a module. It may add blocks to functions, but does not change their meaning.

    Sizes that are folded into constants follow the module's data layout, or else LLVM's default
    one, as in mlir-translate. For machine code they follow `target_layout`, which must agree with
    what the module says about the types that it uses.
    """
    return "".join(translate_in_pieces(root, target_layout))


def translate_in_pieces(root: Operation, target_layout: str = "") -> Iterator[str]:
    """As `translate`. The text of weights is made as it is read, and no error comes then."""
    if not llvm.is_module(root):
        raise root.error("can not be translated to an LLVMIR module")
    t = Translator(_start_module(root), target_layout)
    ops = root.regions[0].ops
    for op in ops:
        if definitions.get(op) is None:
            is_misplaced = translations.get(op) is not None
            raise (
                op.error("unsupported module-level operation") if is_misplaced else not_lowered(op)
            )
    for step in (_take_address, _declare, _define):
        for op in ops:
            try:
                step(op, t)
            except ExpansionNeededError as request:
                return translate_in_pieces(request.expand(root), target_layout)
            except UntranslatableError as problem:
                raise op.plain_error(str(problem)) from None
    t.additions(root.attr_table)
    t.module.globals += structor_tables([op for op in ops if op.name in _STRUCTORS], t)
    named = t.module.metadata.named
    flags = named["llvm.module.flags"] = named.pop("llvm.module.flags", [])
    if not any(metadata_string(_DEBUG_VERSION) in flag.text for flag in flags):
        flags.append(t.module.metadata.tuple("i32 2", metadata_string(_DEBUG_VERSION), "i32 3"))
    if target_layout:
        _refuse_other_layout(root, target_layout, t)
        _refuse_absurd_widths(root, t)
    return t.module.pieces()


def _refuse_other_layout(root: Operation, target_layout: str, t: Translator) -> None:
    """LLVM compiles with the target's layout only. The module need not say all of it."""
    if t.layout == DataLayout():
        return
    stated, target = DataLayout(f"{target_layout}-{t.module.data_layout}"), t.sizes
    if stated.is_big_endian != target.is_big_endian:
        raise CompileError(
            root.location, "the module's data layout is not of the target's endianness"
        )
    for type, shape in t.types.items():
        is_moved = shape.kind == STRUCT and stated.offsets(shape) != target.offsets(shape)
        if shape.kind != OTHER and (is_moved or stated.size(shape) != target.size(shape)):
            error = CompileError(
                root.location, f"the module's data layout of '{type}' is not the target's"
            )
            raise error.note(f'the target has "{target_layout}"')


def _refuse_absurd_widths(root: Operation, t: Translator) -> None:
    """LLVM's code generator takes minutes over a single such op."""
    if all(
        max(type.width, type.count) <= _WIDEST or type.kind == ARRAY for type in t.types.values()
    ):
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


def _start_module(root: Operation) -> Module:
    module = Module("LLVMDialectModule")
    is_spelled = root.attr("llvm.data_layout") is not None
    module.data_layout = _text_of(root, "llvm.data_layout") if is_spelled else layout_string(root)
    module.triple = _text_of(root, "llvm.target_triple")
    assembly = root.attr("llvm.module_asm")
    for item in assembly.items if isinstance(assembly, ArrayAttr) else ():
        if isinstance(item, StringAttr) and item.value:
            module.assembly += item.value.removesuffix("\n").split("\n")
    for name in ("llvm.ident", "llvm.commandline"):
        if root.attr(name):
            module.metadata.named[name] = [
                module.metadata.tuple(metadata_string(_text_of(root, name)))
            ]
    return module


def _take_address(op: Any, t: Translator) -> None:
    if op.name in _LINKED:
        t.symbols[op.sym_name] = symbols.address_of(op, t)


def _declare(op: Operation, t: Translator) -> None:
    if isinstance(op, llvm.Func):
        t.module.functions[op.sym_name] = symbols.declare_function(op, t)


def _define(op: Operation, t: Translator) -> None:
    define = definitions.get(op)
    assert define is not None
    define(op, t)


@definitions.on(BuiltinModule)
def skip_nested_module(op: BuiltinModule, t: Translator) -> None:
    current_context().report(own_warning(op.location, "a nested module is not translated"))
