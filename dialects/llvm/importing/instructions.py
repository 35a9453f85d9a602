"""Every instruction but the calls."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.importing.constants import value, values
from pyopt.dialects.llvm.importing.importer import Importer, Instruction, converts
from pyopt.dialects.llvm.importing.listing import text_of
from pyopt.dialects.llvm.importing.reader import Keywords, Operand
from pyopt.hints import Any
from pyopt.ir import Block, DenseElementsAttr, Operation, Value, VectorType
from pyopt.ir.dialect import find_op

_UNIT_FLAGS = {"exact": "is_exact", "disjoint": "is_disjoint", "nneg": "non_neg"}


def fastmath_of(flags: Keywords) -> frozenset[str]:
    cases = enums.FASTMATH.cases
    return frozenset(cases if "fast" in flags else cases.keys() & flags.keys())


def _plain_op(i: Instruction, operands: list[Value], **fields: Any) -> Operation:
    """The op named like the instruction, with those of its flags that the op can hold."""
    definition = find_op(f"llvm.{i.opcode}")
    assert definition is not None
    held = {field: flag in i.flags for flag, field in _UNIT_FLAGS.items()}
    flags = {"fastmath": fastmath_of(i.flags), "overflow": frozenset(i.flags) & {"nsw", "nuw"}}
    if issubclass(definition.op_class, llvm.Cast):
        del flags["fastmath"]  # as in MLIR 22
    fields |= {k: v for k, v in (held | flags).items() if v and k in definition.layout.fields}
    names = [field.name for field in definition.layout.operands]
    op_class: Any = definition.op_class
    op: Operation = op_class(**dict(zip(names, operands)), **fields)
    return op


def _all_operands(i: Instruction, im: Importer) -> list[Value]:
    operands = [i.operand()]
    while i.is_at_type:
        operands.append(i.operand())
    return values(operands, im)


def _pair(i: Instruction, im: Importer) -> list[Value]:
    """Only a constant expression repeats the type."""
    left = i.operand()
    return values([left, i.operand(left.type if i.name else None)], im)


@converts("add sub mul udiv sdiv urem srem and or xor shl lshr ashr fadd fsub fmul fdiv frem")
def convert_binary(i: Instruction, im: Importer) -> Operation:
    return _plain_op(i, _pair(i, im))


@converts("icmp fcmp")
def convert_comparison(i: Instruction, im: Importer) -> Operation:
    *_, predicate = i.flags
    predicate = f"_{predicate}" if predicate in ("true", "false") else predicate
    return _plain_op(i, _pair(i, im), predicate=predicate)


@converts("fneg select freeze extractelement insertelement resume")
def convert_simple(i: Instruction, im: Importer) -> Operation:
    return _plain_op(i, _all_operands(i, im))


@converts("trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp")
@converts("ptrtoint inttoptr bitcast addrspacecast va_arg")
def convert_cast(i: Instruction, im: Importer) -> Operation:
    source = value(i.operand(), im)
    i.accept("to")
    return _plain_op(i, [source], type=i.type())


@converts("extractvalue insertvalue")
def convert_member_access(i: Instruction, im: Importer) -> Operation:
    operands = _all_operands(i, im)
    return _plain_op(i, operands, position=tuple(map(int, i.tokens[i.position : -1 : 2])))


@converts("shufflevector")
def convert_shuffle(i: Instruction, im: Importer) -> Operation:
    left, right = values([i.operand(), i.operand()], im)
    mask = i.operand()
    lanes = mask.parts * mask.type.shape[0] if mask.word == "splat" else mask.parts
    numbers = [lane.integer if lane.is_number else -1 for lane in lanes]
    numbers = numbers or [0 if mask.word == "zeroinitializer" else -1] * mask.type.shape[0]
    return llvm.ShuffleVector(left, right, tuple(numbers))


# Memory


def number_in(keywords: Keywords, name: str) -> int | None:
    return int(keywords[name][0]) if name in keywords else None


def _scope_and_orderings(details: Keywords) -> tuple[str | None, list[str]]:
    scope = text_of(details["syncscope"][0]) if "syncscope" in details else None
    return scope, [word for word in details if word in enums.ORDERING.cases]


def _access_fields(i: Instruction) -> dict[str, Any]:
    """What follows the operands of a load, a store or an atomic update."""
    details = i.details()
    scope, orderings = _scope_and_orderings(details)
    fields: dict[str, Any] = {
        "alignment": number_in(details, "align"),
        "is_volatile": "volatile" in i.flags,
    }
    if i.opcode == "cmpxchg":
        fields |= {"success_ordering": orderings[0], "failure_ordering": orderings[-1]}
    elif orderings:
        fields["ordering"] = orderings[0]
    return {**fields, "syncscope": scope}


@converts("alloca")
def convert_alloca(i: Instruction, im: Importer) -> Operation:
    element, _ = i.type(), i.accept(",")
    count = i.operand() if i.is_at_type else im.reader(["i32", "1"]).operand()
    details = i.details()
    return llvm.Alloca(
        value(count, im),
        element,
        number_in(details, "align"),
        inalloca="inalloca" in i.flags,
        type=llvm.PointerType(number_in(details, "addrspace") or 0),
    )


@converts("getelementptr")
def convert_address(i: Instruction, im: Importer) -> Operation:
    element, _ = i.type(), i.accept(",")
    base, *indices = operands = _all_operands(i, im)
    no_wrap = frozenset(i.flags) & {"nusw", "nuw"}
    no_wrap |= frozenset(llvm.INBOUNDS if "inbounds" in i.flags else ())
    lanes = next((v.type for v in operands if isinstance(v.type, VectorType)), None)
    type = VectorType(lanes.shape, base.type.element_type, lanes.scalable) if lanes else base.type
    return llvm.gep(base, element, indices, no_wrap, type)


@converts("load")
def convert_load(i: Instruction, im: Importer) -> Operation:
    type, _ = i.type(), i.accept(",")
    return llvm.Load(value(i.operand(), im), type=type, **_access_fields(i))


@converts("store")
def convert_store(i: Instruction, im: Importer) -> Operation:
    return _plain_op(i, _all_operands(i, im), **_access_fields(i))


@converts("atomicrmw")
def convert_update(i: Instruction, im: Importer) -> Operation:
    *_, kind = i.flags
    kind = f"_{kind}" if kind in ("and", "or", "xor") else kind
    return _plain_op(i, _all_operands(i, im), bin_op=kind, **_access_fields(i))


@converts("cmpxchg")
def convert_exchange(i: Instruction, im: Importer) -> Operation:
    return _plain_op(i, _all_operands(i, im), weak="weak" in i.flags, **_access_fields(i))


@converts("fence")
def convert_fence(i: Instruction, im: Importer) -> Operation:
    scope, (ordering,) = _scope_and_orderings(i.flags)
    return llvm.Fence(ordering, scope)


# Control flow


def label_of(i: Instruction) -> str:
    return i.operand().word


def incoming(label: str, im: Importer) -> list[Operand]:
    """What the phis of a block receive from the current one."""
    return [phi[im.label] for phi in im.phis[label]]


def edge(label: str, im: Importer) -> tuple[Block, list[Value]]:
    return im.blocks[label], values(incoming(label, im), im)


@converts("br")
def convert_branch(i: Instruction, im: Importer) -> Operation:
    if i.next == "label":
        return llvm.Br(*edge(label_of(i), im))
    condition = i.operand()
    true, false = edge(label_of(i), im), edge(label_of(i), im)
    return llvm.CondBr(value(condition, im), *true, *false)


@converts("switch")
def convert_switch(i: Instruction, im: Importer) -> Operation:
    subject, default = value(i.operand(), im), edge(label_of(i), im)
    cases = i.listed(lambda: (i.operand().integer, edge(label_of(i), im)))
    numbers = [number for number, _ in cases]
    return llvm.Switch(
        subject,
        *default,
        case_values=DenseElementsAttr.from_values(VectorType([len(cases)], subject.type), numbers)
        if cases
        else None,
        case_destinations=[block for _, (block, _) in cases],
        case_operands=[operands for _, (_, operands) in cases],
    )


@converts("indirectbr")
def convert_indirect_branch(i: Instruction, im: Importer) -> Operation:
    address, edges = value(i.operand(), im), i.listed(lambda: edge(label_of(i), im))
    return llvm.IndirectBr(address, [block for block, _ in edges], [passed for _, passed in edges])


@converts("ret")
def convert_return(i: Instruction, im: Importer) -> Operation:
    return llvm.Return.create([] if i.next == "void" else [value(i.operand(), im)])


@converts("unreachable")
def convert_unreachable(i: Instruction, im: Importer) -> Operation:
    return llvm.Unreachable()


@converts("landingpad")
def convert_landing_pad(i: Instruction, im: Importer) -> Operation:
    type, is_cleanup, clauses = i.type(), i.accept("cleanup"), []
    while i.accept("catch", "filter"):
        clauses.append(value(i.operand(), im))
    return llvm.Landingpad(cleanup=is_cleanup, clauses=clauses, type=type)
