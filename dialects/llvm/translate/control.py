"""Terminators, and function bodies with their phi nodes."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.legalize import separate_repeated_edges
from pyopt.dialects.llvm.translate.annotations import attachments
from pyopt.dialects.llvm.translate.debug_info import DebugInfo
from pyopt.dialects.llvm.translate.names import LocalNames
from pyopt.ir import Block, Operation, current_context, pure
from pyopt.llvmir.constants import scalar
from pyopt.llvmir.tables import definitions, translations
from pyopt.llvmir.translator import Translator, UntranslatableError


@translations.on(llvm.Br)
@pure
def translate_branch(op: llvm.Br, t: Translator) -> str:
    return f"br {t.edge(op.dest)}{attachments(op, t)}"


@translations.on(llvm.CondBr)
@pure
def translate_conditional_branch(op: llvm.CondBr, t: Translator) -> str:
    edges = f"{t.edge(op.true_dest)}, {t.edge(op.false_dest)}"
    return f"br {t.typed(op.condition)}, {edges}{attachments(op, t)}"


@translations.on(llvm.Switch)
def translate_switch(op: llvm.Switch, t: Translator) -> str:
    lines = [f"switch {t.typed(op.value)}, {t.edge(op.default_destination)} ["]
    numbers = op.case_values.integers() if op.case_values else []
    for number, block in zip(numbers, op.case_destinations):
        lines.append(f"    {scalar(t.type(op.value.type), number).typed}, {t.edge(block)}")
    return "\n".join([*lines, f"  ]{attachments(op, t)}"])


@translations.on("llvm.indirectbr")
def translate_indirect_branch(op: Operation, t: Translator) -> str:
    return f"indirectbr {t.typed(op.operands[0])}, [{', '.join(map(t.edge, op.successors))}]"


@translations.on(llvm.Return)
@pure
def translate_return(op: llvm.Return, t: Translator) -> str:
    return f"ret {t.typed(op.arg)}" if op.arg else "ret void"


@translations.on(llvm.Unreachable)
def translate_unreachable(op: llvm.Unreachable, t: Translator) -> str:
    return "unreachable"


@definitions.on(llvm.Func)
def translate_body(op: llvm.Func, t: Translator) -> None:
    body = op.body
    if body.is_empty:
        return
    for block in [block for block in body.blocks if len(block.successors) > 1]:
        separate_repeated_edges(block)
    function, names = t.module.functions[op.sym_name], LocalNames(body)
    t.emitter.start_function()
    t.values.update(zip(body.arguments, names.parameters))
    scope = function.attachments.get("dbg")
    t.locate = (lambda place: t.state(DebugInfo).location(place, scope)) if scope else None
    for block in t.translate_blocks(body):
        t.emitter.block_for(block).lines[:0] = _phis(block, t)
    kept = names.by_key(t) if current_context().keeps_names else {}
    function.body = t.emitter.body_text(body, names.first_number, kept)


def _phis(block: Block, t: Translator) -> list[str]:
    incoming = [
        (
            branch.successor_operands(branch.successors.index(block)),
            t.emitter.block_for(branch.block).marked_key,
        )
        for branch in reversed(block.branches)
    ]
    lines = []
    for argument in block.arguments:
        try:
            type = t.type(argument.type)
        except UntranslatableError:
            raise block.ops[0].plain_error("block argument does not have an LLVM type") from None
        pairs = [f"[ {t.values[values[argument.index]]}, %{key} ]" for values, key in incoming]
        phi = f"{t.values[argument]} = phi {type.text} {', '.join(pairs)}"
        lines.append(t.located(phi, argument.location))
    return lines
