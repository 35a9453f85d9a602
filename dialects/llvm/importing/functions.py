"""The blocks of a function, and its debug records."""

from __future__ import annotations

from itertools import pairwise

from pyopt.dialects import llvm
from pyopt.dialects.llvm.importing.annotations import annotate
from pyopt.dialects.llvm.importing.constants import value
from pyopt.dialects.llvm.importing.debug_info import expression_of
from pyopt.dialects.llvm.importing.importer import Importer, Instruction, convert
from pyopt.dialects.llvm.importing.listing import Definition, tokens_of
from pyopt.dialects.llvm.importing.reader import Operand
from pyopt.ir import Block, Value
from pyopt.ir.dominance import DominatorTree

_RECORDS = {"#dbg_declare": llvm.DbgDeclare, "#dbg_value": llvm.DbgValue}


def import_body(
    function: llvm.Func, source: Definition, parameters: list[str], im: Importer
) -> None:
    """Blocks that cannot be reached are left out, as LLVM lets them use undefined values."""
    numbered = sum(name[1:].isdigit() for name in parameters)
    lines = {label or f"%{numbered}": block for label, block in source.blocks.items()}
    order = _definitions_first(lines)
    code = {
        label: [Instruction(tokens_of(line), im.scope) for line in lines[label]] for label in order
    }
    im.start_region(function.add_entry_block())
    im.locals.update(zip(parameters, im.entry.arguments))
    im.blocks = {order[0]: im.entry}
    im.blocks |= {label: function.body.add_block() for label in [*lines][1:] if label in code}
    im.phis = {label: _take_phis(code[label], im.blocks[label], im) for label in order}
    tags = source.tags
    if unreachable := tags.keys() - code.keys():
        raise im.error(f"unreachable block '{min(unreachable)[1:]}' with address taken")
    records: list[Instruction] = []
    for im.label in order:
        im.b.at_end(im.blocks[im.label])
        _import_block(code[im.label], records, im)
        if im.label in tags:
            with im.b.at_start(im.blocks[im.label]), im.b.located(function.location):
                im.b.insert(llvm.BlockTag(llvm.BlockTagAttr(tags[im.label])))
    tree = DominatorTree(function.body) if records else None
    for record in records:
        assert tree is not None
        _import_variable_record(record, tree, im)


def _definitions_first(lines: dict[str, list[str]]) -> list[str]:
    """The labels that can be reached, in reverse post-order."""

    def successors(label: str) -> list[str]:
        tokens = tokens_of(lines[label][-1])
        return [name for word, name in pairwise(tokens) if word == "label"][::-1]

    entry = next(iter(lines))
    order, seen, path = [], {entry}, [(entry, successors(entry))]
    while path:
        label, pending = path[-1]
        if not pending:
            order.append(path.pop()[0])
        elif (label := pending.pop()) not in seen:
            seen.add(label)
            path.append((label, successors(label)))
    return order[::-1]


def _take_phis(code: list[Instruction], block: Block, im: Importer) -> list[dict[str, Operand]]:
    """Makes the phis at the start of `code` the arguments of `block`."""
    phis = []
    for i in code:
        if i.opcode != "phi":
            break
        type, sources = i.type(), {}
        while i.accept("["):
            operand = i.operand(type)
            sources[i.take()] = operand
            i.position += 1 + (i.tokens[i.position + 1] == ",")
        location = im.debug_info.location(i.attachments.get("dbg"))
        im.locals[i.name] = block.add_argument(type, location)
        phis.append(sources)
    del code[: len(phis)]
    return phis


def _import_block(code: list[Instruction], records: list[Instruction], im: Importer) -> None:
    """Adds to `records` those about variables, which wait until every value is defined."""
    for i in code if im.options.keeps_all_records else _without_records_of_intrinsics(code):
        if i.opcode == "#dbg_label":
            label, place = i.listed(i.metadata)
            im.b.location = im.debug_info.location(place)
            if attribute := im.debug_info.attribute(label):
                im.b.insert(llvm.DbgLabel(attribute))
        elif i.opcode[0] == "#":
            records.append(i)
        else:
            im.b.location = im.debug_info.location(i.attachments.pop("dbg", None))
            if op := convert(i, im):
                im.locals.update(zip(filter(None, [i.name]), op.results))
                annotate(op, i.attachments, i, im)


def _without_records_of_intrinsics(code: list[Instruction]) -> list[Instruction]:
    """MLIR overlooks the records that stand before a call of an intrinsic."""
    kept: list[Instruction] = []
    for i in code:
        callee = (name for name, after in pairwise(i.tokens) if name[0] == "@" and after == "(")
        if i.opcode == "call" and next(callee, "").startswith("@llvm."):
            while kept and kept[-1].opcode[0] == "#":
                kept.pop()
        kept.append(i)
    return kept


def _import_variable_record(record: Instruction, tree: DominatorTree, im: Importer) -> None:
    """The op goes right after the value that it describes."""
    subject, variable, expression, *_, place = record.listed(record.metadata)
    kind = _RECORDS.get(record.opcode)
    is_defined = isinstance(subject, Operand) and (
        not subject.is_local or subject.word in im.locals
    )
    im.b.location = im.debug_info.location(place)
    attribute = im.debug_info.attribute(variable) if kind and is_defined else None
    if kind and attribute and _move_after(described := value(subject, im), tree, im):
        im.b.insert(kind(described, attribute, expression_of(expression)))
    else:
        im.warn_of_loss(f"unhandled debug variable record {record}")


def _move_after(described: Value, tree: DominatorTree, im: Importer) -> bool:
    producer = described.producer
    if producer is None and isinstance(described.block.first, llvm.Landingpad):
        im.b.after(described.block.first)
    elif producer is None or not producer.successors:
        im.b.after_value(described)
    elif dominated := tree.children(producer.block):
        im.b.before(dominated[0].terminator)
    else:
        return False
    return True
