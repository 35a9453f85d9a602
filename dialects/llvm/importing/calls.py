"""Calls of functions, intrinsics and inline assembly."""

from __future__ import annotations

import re
from functools import cache

from pyopt.define import Op
from pyopt.dialects import llvm
from pyopt.dialects.llvm.importing import attributes
from pyopt.dialects.llvm.importing.annotations import alias_scopes
from pyopt.dialects.llvm.importing.constants import attribute_of, value, values
from pyopt.dialects.llvm.importing.importer import Importer, Instruction, converts
from pyopt.dialects.llvm.importing.instructions import (
    edge,
    fastmath_of,
    incoming,
    label_of,
    number_in,
)
from pyopt.dialects.llvm.importing.listing import text_of
from pyopt.dialects.llvm.importing.reader import Keywords, Operand
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.hints import Any
from pyopt.ir import ArrayAttr, DictionaryAttr, Operation, StringAttr, TypeAttr, declare_dialect
from pyopt.ir.fields import GROUPS, ONE, OperandField

_OVERLOAD = re.compile(
    r"\.((nx)?v\d|[pif]\d+(\.|$)|a\d+\w|bf16|ppcf128|x86amx|sl?_|t(spirv|aarch64))"
)
# The operand bundles that mean something to LLVM. MLIR drops all.
_KNOWN_BUNDLES = """
    deopt funclet gc-transition gc-live cfguardtarget preallocated clang.arc.attachedcall ptrauth
    kcfi convergencectrl deactivation-symbol
""".split()  # noqa: SIM905


@cache
def _intrinsic_ops() -> dict[str, type[Intrinsic]]:
    classes = [definition.op_class for definition in declare_dialect("llvm").ops.values()]
    kinds = [kind for kind in classes if issubclass(kind, Intrinsic) and not kind.is_newer]
    return {kind.create().llvm_name: kind for kind in kinds}


def intrinsic_op(name: str) -> type[Intrinsic] | None:
    """The op for the function called `name`, if that is an intrinsic that has one."""
    if not name.startswith("llvm."):
        return None
    overload = _OVERLOAD.search(name)
    return _intrinsic_ops().get(name[: overload.start()] if overload else name)


class _Call:
    """The parts of a `call` or `invoke`. An argument is an operand, or metadata."""

    def __init__(self, i: Instruction) -> None:
        self.flags = i.flags
        type = i.type()
        self.assembly = i.keywords() if i.accept("asm") else None
        if self.assembly is None:
            self.callee = i.operand(llvm.PointerType(number_in(i.flags, "addrspace") or 0))
        else:
            i.accept(",")
            self.constraints = text_of(i.take())
        self.attributes: list[Keywords] = []
        inputs: list[Any] = []

        def read_argument() -> Any:
            inputs.append(i.type())
            self.attributes.append(i.attributes())
            is_metadata = isinstance(inputs[-1], llvm.MetadataType)
            return i.metadata() if is_metadata else i.operand(inputs[-1])

        self.arguments = i.listed(read_argument)
        is_spelled = isinstance(type, llvm.FunctionType)
        self.type: Any = type if is_spelled else llvm.FunctionType(type, tuple(inputs))
        self.function_attributes = i.keywords("to")
        bundles = (
            i.listed(lambda: (text_of(i.take()), i.listed(i.operand))) if i.next == "[" else []
        )
        self.is_assumption = self.assembly is None and self.callee.word == "@llvm.assume"
        self.bundles = [pair for pair in bundles if self.is_assumption or pair[0] in _KNOWN_BUNDLES]

    def fields(self, im: Importer, *wanted: str) -> dict[str, Any]:
        """Those of the fields that calls share which are `wanted`."""
        fields: dict[str, Any] = {
            "fastmath": fastmath_of(self.flags),
            "arg_attrs": attributes.attribute_lists(self.attributes, im),
            "res_attrs": attributes.attribute_lists([self.flags], im),
        }
        if "op_bundle_tags" in wanted and (self.bundles or self.is_assumption):
            fields["op_bundle_tags"] = ArrayAttr([StringAttr(tag) for tag, _ in self.bundles])
            fields["op_bundle_operands"] = [values(operands, im) for _, operands in self.bundles]
        return {name: field for name, field in fields.items() if name in wanted}


def _built(kind: type[Op], call: _Call, im: Importer, **fields: Any) -> Operation:
    shared = call.fields(im, *kind.op_definition.layout.fields)
    op_class: Any = kind
    op: Operation = op_class(**fields, **shared, types=call.type.results)
    return op


def _argument_values(call: _Call, i: Instruction, im: Importer) -> list[Any]:
    is_metadata = [isinstance(type, llvm.MetadataType) for type in call.type.inputs]
    if any(is_metadata):
        raise im.error(f"unhandled metadata argument: {i}")
    return values(call.arguments, im)


def _site_fields(call: _Call, i: Instruction, im: Importer) -> dict[str, Any]:
    """A call with another type than its callee's goes through the callee's address."""
    callee = im.callees.get(call.callee.word)
    is_direct = callee is not None and callee.type is call.type
    operands = [] if callee else [value(call.callee, im)]
    operands += _argument_values(call, i, im)
    if callee and not is_direct:
        address = llvm.AddressOf(im.symbol(call.callee.word), type=call.callee.type)
        operands.insert(0, im.b.emit(address))
    return {
        "callee": im.symbol(call.callee.word) if is_direct else None,
        "callee_operands": operands,
        "var_callee_type": call.type if call.type.is_variadic else None,
        "cconv": attributes.convention_in(call.flags, im),
    }


@converts("call")
def convert_call(i: Instruction, im: Importer) -> Operation | None:
    call = _Call(i)
    if call.assembly is not None:
        return _assembly(call, call.assembly, i, im)
    name = text_of(call.callee.word) if call.callee.word[0] == "@" else ""
    if not im.options.prefers_unregistered_intrinsics and (kind := intrinsic_op(name)):
        if kind is llvm.NoAliasScopeDecl and call.arguments[0].items[0] not in im.attached:
            im.warn_of_loss(f"dropped instruction: {i}")
            return None
        return _built(kind, call, im, **_intrinsic_fields(kind, call, im))
    if name.startswith("llvm."):
        arguments = _argument_values(call, i, im)
        return _built(llvm.CallIntrinsic, call, im, intrin=name, arguments=arguments)
    callee = im.callees.get(call.callee.word)
    effects = attributes.memory_effects(
        call.function_attributes, callee.attributes if callee else {}
    )
    fields = _site_fields(call, i, im) | attributes.call_fields(call.function_attributes)
    return _built(llvm.Call, call, im, tail_call_kind=i.tail_kind, memory_effects=effects, **fields)


@converts("invoke")
def convert_invoke(i: Instruction, im: Importer) -> Operation:
    """An op cannot pass its own result to a successor, so that takes a block in between."""
    call = _Call(i)
    if call.assembly is not None:
        raise im.error("invoke of inline assembly is not supported")
    fields = _site_fields(call, i, im)
    _, normal, _, unwind = i.take(), label_of(i), i.take(), label_of(i)
    fields["unwind_dest"], fields["unwind_dest_operands"] = edge(unwind, im)
    if all(operand.word != i.name for operand in incoming(normal, im)):
        fields["normal_dest"], fields["normal_dest_operands"] = edge(normal, im)
        return _built(llvm.Invoke, call, im, **fields)
    with im.b.guard():
        between = im.b.add_block(im.entry.region, before=im.blocks[normal])
    op = im.b.insert(_built(llvm.Invoke, call, im, normal_dest=between, **fields))
    im.locals[i.name] = op.result
    with im.b.at_end(between):
        im.b.insert(llvm.Br(*edge(normal, im)))
    return op


def _assembly(call: _Call, words: Keywords, i: Instruction, im: Importer) -> Operation:
    *_, text = words
    elements = [keywords.get("elementtype") for keywords in call.attributes]
    operand_attrs = [
        DictionaryAttr({"elementtype": TypeAttr(im.reader(tokens).type())} if tokens else {})
        for tokens in elements
    ]
    return llvm.InlineAsm(
        _argument_values(call, i, im),
        text_of(text),
        call.constraints,
        has_side_effects="sideeffect" in words,
        is_align_stack="alignstack" in words,
        tail_call_kind=i.tail_kind,
        asm_dialect="intel" if "inteldialect" in words else "att",
        operand_attrs=ArrayAttr(operand_attrs) if any(elements) else None,
        types=[call.type.result],
    )


def _intrinsic_fields(kind: type[Intrinsic], call: _Call, im: Importer) -> dict[str, Any]:
    """The reverse of `Intrinsic.llvm_arguments`."""
    fields: dict[str, Any] = {}
    if kind.op_definition.name.startswith("llvm.intr.matrix."):
        values(call.arguments, im)  # unused in part, but part of the usual output
    arguments, kept = iter(zip(call.arguments, call.attributes)), []
    for field in kind.op_definition.layout.ordered:
        if isinstance(field, OperandField) and field.arity != GROUPS:
            argument, keywords = next(arguments)
            is_list = field.arity != ONE and kind is llvm.MaskedGather
            fields[field.name] = [value(argument, im)] if is_list else value(argument, im)
            kept.append(keywords)
        elif field.name == "alignment":
            given = [number_in(keywords, "align") for keywords in call.attributes]
            fields[field.name] = next(filter(None, given), 1)
        elif field.is_required:
            fields[field.name] = _immediate(next(arguments)[0], im)
    call.attributes = kept
    return fields


def _immediate(argument: Any, im: Importer) -> object:
    if isinstance(argument, Operand):
        return attribute_of(argument)
    if isinstance(argument, str):  # "round.upward" or "fpexcept.strict"
        return argument.partition(".")[2]
    return alias_scopes(argument, im).items[0]
