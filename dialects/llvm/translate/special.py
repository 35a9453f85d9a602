"""Exceptions, inline assembly, block addresses, and intrinsics that take metadata."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.translate.annotations import attachments
from pyopt.dialects.llvm.translate.attributes import parameter_attributes
from pyopt.dialects.llvm.translate.calls import (
    arguments_of,
    call_opcode,
    call_text,
    function_call,
    intrinsic_call,
)
from pyopt.dialects.llvm.translate.debug_info import DebugInfo, expression_text
from pyopt.dialects.llvm.translate.metadata import node_of, operand_of
from pyopt.hints import Any
from pyopt.ir import DictionaryAttr, Operation, SymbolTables
from pyopt.llvmir.constants import opaque
from pyopt.llvmir.metadata import metadata_string
from pyopt.llvmir.tables import translations
from pyopt.llvmir.text import joined, quoted
from pyopt.llvmir.translator import Translator, UntranslatableError
from pyopt.llvmir.types import ARRAY, METADATA

_CONTINUED = "\n          "


@translations.on("llvm.invoke")
def translate_invoke(op: llvm.Invoke, t: Translator) -> str:
    edges = f"to {t.edge(op.normal_dest)} unwind {t.edge(op.unwind_dest)}"
    return f"{function_call(op, 'invoke', t)}{_CONTINUED}{edges}{attachments(op, t)}"


@translations.on("llvm.landingpad")
def translate_landing_pad(op: llvm.Landingpad, t: Translator) -> str:
    clauses = [
        f"{'filter' if t.type(clause.type).kind == ARRAY else 'catch'} {t.typed(clause)}"
        for clause in op.clauses
    ]
    return _CONTINUED.join([f"landingpad {t.type(op.type)}", *["cleanup"] * op.cleanup, *clauses])


@translations.on("llvm.resume")
def translate_resume(op: llvm.Resume, t: Translator) -> str:
    return f"resume {t.typed(op.value)}"


@translations.on("llvm.inline_asm")
def translate_assembly(op: llvm.InlineAsm, t: Translator) -> str:
    callee = joined(
        "asm",
        "sideeffect" * op.has_side_effects,
        "alignstack" * op.is_align_stack,
        "inteldialect" * (op.asm_dialect == "intel"),
        f"{quoted(op.asm_string)}, {quoted(op.constraints)}",
    )
    extra = {
        index: parameter_attributes({f"llvm.{k}": v for k, v in attrs.entries.items()}, t)
        for index, attrs in enumerate(op.operand_attrs.items if op.operand_attrs else ())
        if isinstance(attrs, DictionaryAttr)
    }
    opcode = call_opcode(op.tail_call_kind)
    return call_text(op, callee, arguments_of(op.arguments, t), t, opcode=opcode, extra=extra)


@translations.on("llvm.call_intrinsic")
def translate_named_intrinsic(op: llvm.CallIntrinsic, t: Translator) -> str:
    return intrinsic_call(op.intrin, op, arguments_of(op.arguments, t), t)


@translations.on("llvm.blocktag")
def translate_block_tag(op: Operation, t: Translator) -> None:
    """The tag only names its block."""


def _symbol_tables(t: Translator) -> SymbolTables:
    return SymbolTables()


@translations.on("llvm.blockaddress")
def translate_block_address(op: llvm.BlockAddress, t: Translator) -> str:
    name = op.block_addr.function.root
    function = llvm.find_global(op, name, t.state(_symbol_tables))
    for tag in function.find(llvm.BlockTag) if function else ():
        if tag.tag is op.block_addr.tag:
            label = t.module.block_address(t.emitter.block_for(tag.block))
            return opaque(t.type(op.type), f"blockaddress({t.symbols[name]}, {label})")
    raise UntranslatableError(f"'{name}' has no block with this tag")


@translations.on("llvm.dso_local_equivalent")
def translate_local_equivalent(op: llvm.DSOLocalEquivalent, t: Translator) -> str:
    return opaque(t.type(op.type), f"dso_local_equivalent {t.symbols[op.function_name]}")


@translations.on(llvm.Constrained)
def translate_constrained(op: Any, t: Translator) -> str:
    modes = [op.predicate] if hasattr(op, "predicate") else []
    modes += [f"round.{op.rounding_mode}"] if hasattr(op, "rounding_mode") else []
    modes.append(f"fpexcept.{op.exception_behavior}")
    arguments = [*arguments_of(op.operands, t), *[(METADATA, metadata_string(m)) for m in modes]]
    return intrinsic_call(op.llvm_name, op, arguments, t, attributes=["strictfp"])


@translations.on("llvm.intr.coro.dead")
def translate_coro_dead(op: Operation, t: Translator) -> None:
    """LLVM 22 does not know this hint."""


@translations.on("llvm.mlir.metadata_as_value")
def translate_metadata_value(op: llvm.MetadataAsValue, t: Translator) -> None:
    t.values[op.result] = str(operand_of(op.metadata, t))


@translations.on("llvm.intr.experimental.noalias.scope.decl")
def translate_scope_declaration(op: llvm.NoAliasScopeDecl, t: Translator) -> str:
    scopes = t.module.metadata.tuple(node_of(op.scope, t))
    return intrinsic_call(op.llvm_name, op, [(METADATA, str(scopes))], t)


@translations.on("llvm.intr.dbg.declare", "llvm.intr.dbg.value", "llvm.intr.dbg.label")
def translate_debug_record(op: Any, t: Translator) -> None:
    """A record is no instruction, and is dropped if it has no place in the source."""
    subject = op.var_info if op.uses else op.label
    place = t.state(DebugInfo).location(op.location, t.state(DebugInfo).node(subject.scope))
    if place is None or t.locate is None:
        return
    parts = [str(t.state(DebugInfo).node(subject))]
    if op.uses:
        parts = [t.typed(op.value), *parts, expression_text(op.location_expr)]
    t.emitter.block.lines.append(
        f"  #dbg_{op.name.rpartition('.')[2]}({', '.join(parts)}, {place})"
    )


@translations.on("llvm.intr.coro.end")
def translate_coro_end(op: Operation, t: Translator) -> None:
    """The op still has the result that the intrinsic has lost."""
    if op.is_used:
        raise op.error("has a result that LLVM no longer gives")
    t.write(t.call("llvm.coro.end", op.operands))
