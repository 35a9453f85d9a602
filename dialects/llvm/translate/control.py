"""Terminators, and function bodies with their phi nodes."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.legalize import separate_repeated_edges
from pyopt.dialects.llvm.translate.annotations import attachments
from pyopt.dialects.llvm.translate.debug_info import DebugInfo
from pyopt.dialects.llvm.translate.names import LocalNames
from pyopt.ir import Block, Operation, Region, current_context, pure
from pyopt.ir.dominance import post_order_blocks
from pyopt.llvmir.constants import scalar
from pyopt.llvmir.function import BasicBlock
from pyopt.llvmir.tables import definitions, translations
from pyopt.llvmir.translator import Translator, UntranslatableError


@translations.on(llvm.Br)
def translate_branch(op: llvm.Br, t: Translator) -> str:
    return f"br {t.edge(op.dest)}{attachments(op, t)}"


@translations.on(llvm.CondBr)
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


def declare_blocks(body: Region, t: Translator) -> None:
    """Gives every block its label, which an address in another function may need."""
    for block in body.blocks:
        separate_repeated_edges(block)
    for block in body.blocks:
        t.blocks[block] = BasicBlock(t.emitter.new_key())


@definitions.on(llvm.Func)
def translate_body(op: llvm.Func, t: Translator) -> None:
    body = op.body
    if body.is_empty:
        return
    names = LocalNames(body)
    t.values.clear()
    t.values.update(zip(body.arguments, names.parameters))
    scope = t.module.functions[op.sym_name].attachments.get("dbg")
    t.locate = (lambda place: t.state(DebugInfo).location(place, scope)) if scope else None
    order = _definitions_first(body)
    for block in order:
        t.block = t.blocks[block]
        if not block.is_entry:
            t.block.definitions += map(t.emitter.define, block.arguments)
        t.translate_ops(block.ops)
    for block in order[1:]:
        if block.arguments:
            t.blocks[block].lines[:0] = _phis(block, t)
    blocks = [t.blocks[block] for block in body.blocks]
    kept = names.by_key(t) if current_context().keeps_names else {}
    t.module.functions[op.sym_name].set_body(blocks, names.first_number, kept)


def _definitions_first(body: Region) -> list[Block]:
    """Reverse post-order, from the entry and then from each block that has not been reached."""
    order = dict.fromkeys(reversed(post_order_blocks(body)))
    for block in body.blocks:
        if block not in order:
            order.update(dict.fromkeys(reversed(post_order_blocks(body, block))))
    return list(order)


def _phis(block: Block, t: Translator) -> list[str]:
    incoming = [
        (branch.successor_operands(branch.successors.index(block)), t.blocks[branch.block].label)
        for branch in reversed(block.branches)
    ]
    lines = []
    for argument in block.arguments:
        try:
            type = t.type(argument.type)
        except UntranslatableError:
            raise block.ops[0].plain_error("block argument does not have an LLVM type") from None
        pairs = [f"[ {t.values[values[argument.index]]}, {label} ]" for values, label in incoming]
        phi = f"{t.values[argument]} = phi {type.text} {', '.join(pairs)}"
        lines.append(t.located(phi, argument.location))
    return lines
