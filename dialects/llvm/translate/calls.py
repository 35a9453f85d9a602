"""Calls of functions, intrinsics and inline assembly."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.dialects.llvm.translate.annotations import attachments
from pyopt.dialects.llvm.translate.attributes import (
    calling_convention,
    function_attributes,
    parameter_attributes,
)
from pyopt.dialects.llvm.translate.constants import constant_of
from pyopt.dialects.llvm.translate.instructions import fastmath_text
from pyopt.hints import Sequence
from pyopt.ir import Attribute, IntegerAttr, Operation, Type, Value, pure
from pyopt.ir.functions import ARGUMENT_ATTRS, RESULT_ATTRS, signature_attrs
from pyopt.llvmir.constants import undefined
from pyopt.llvmir.intrinsics import COMMON
from pyopt.llvmir.tables import translations
from pyopt.llvmir.text import identifier, joined, quoted
from pyopt.llvmir.translator import Translator, UntranslatableError
from pyopt.llvmir.types import POINTER, IRType

Argument = tuple[IRType, str]


def arguments_of(values: Sequence[Value], t: Translator) -> list[Argument]:
    return [(t.type(value.type), t.values[value]) for value in values]


def _is_float(type: Type) -> bool:
    """Whether a call that returns this may have fast-math flags."""
    if isinstance(type, llvm.StructType) and type.name is None and len(set(type.fields)) == 1:
        type = type.fields[0]
    while isinstance(type, llvm.ArrayType):
        type = type.element
    return llvm.is_float(type.element_type)


def call_text(
    op: Operation,
    callee: str,
    arguments: Sequence[Argument],
    t: Translator,
    *,
    opcode: str = "call",
    type: str = "",
    extra: dict[int, str] | None = None,
    attributes: Sequence[str] = (),
) -> str:
    """All but the attachments. `extra` has attributes for arguments, beyond those of the op."""
    if op.results and _is_float(op.type):
        opcode += fastmath_text(getattr(op, "fastmath", frozenset()))
    own = [parameter_attributes(a, t) for a in signature_attrs(op, ARGUMENT_ATTRS, 0)]
    by_position = {**(extra or {}), **{i: text for i, text in enumerate(own) if text}}
    listed = [
        joined(kind.text, by_position.get(i, ""), text) for i, (kind, text) in enumerate(arguments)
    ]
    head = joined(
        opcode,
        calling_convention(getattr(op, "cconv", "ccc")),
        *[parameter_attributes(attrs, t) for attrs in signature_attrs(op, RESULT_ATTRS, 0)],
        type or t.result_type(op).text,
        callee,
    )
    text = f"{head}({', '.join(listed)}){t.module.attribute_group([*attributes])}"
    bundles = op.bundles if isinstance(op, llvm.WithBundles) else []
    described = [f"{quoted(tag)}({t.all_typed(values)})" for tag, values in bundles]
    return f"{text} [ {', '.join(described)} ]" if bundles else text


def function_call(op: llvm.CallSite, opcode: str, t: Translator) -> str:
    callee = t.values[op.callee_operands[0]] if op.callee is None else t.symbols[op.callee]
    type = t.type(op.var_callee_type).text if op.var_callee_type else ""
    arguments = arguments_of(op.call_arguments, t)
    return call_text(
        op, callee, arguments, t, opcode=opcode, type=type, attributes=function_attributes(op)
    )


def call_opcode(kind: str) -> str:
    return "call" if kind == "none" else f"{kind} call"


@translations.on(llvm.Call)
@pure
def translate_call(op: llvm.Call, t: Translator) -> str:
    return function_call(op, call_opcode(op.tail_call_kind), t) + attachments(op, t)


def intrinsic_call(
    name: str,
    op: Operation,
    arguments: Sequence[Argument],
    t: Translator,
    extra: dict[int, str] | None = None,
    attributes: Sequence[str] = (),
) -> str:
    overloads = op.overloaded_types() if isinstance(op, Intrinsic) and name in COMMON else None
    intrinsic = t.intrinsic(name, t.result_type(op), [type for type, _ in arguments], overloads)
    callee, type = identifier("@", intrinsic.name), intrinsic.variadic_type
    text = call_text(op, callee, arguments, t, type=type, extra=extra, attributes=attributes)
    return text + attachments(op, t)


def _intrinsic_arguments(op: Intrinsic, t: Translator) -> list[Argument]:
    arguments = []
    for item in op.llvm_arguments():
        if item.type is None:
            raise UntranslatableError(f"unsupported argument {item} of an intrinsic")
        type = t.type(item.type)
        arguments.append(
            (type, constant_of(item, type, t) if isinstance(item, Attribute) else t.values[item])
        )
    return arguments


@translations.on(Intrinsic)
@pure
def translate_intrinsic(op: Intrinsic, t: Translator) -> str:
    return intrinsic_call(op.llvm_name, op, _intrinsic_arguments(op, t), t)


@translations.on(*[f"llvm.intr.masked.{kind}" for kind in ("load", "store", "gather", "scatter")])
@pure
def translate_masked_access(op: Intrinsic, t: Translator) -> str:
    arguments = _intrinsic_arguments(op, t)
    if op.results and len(arguments) == 2:
        arguments.append((t.type(op.type), undefined(t.type(op.type))))
    alignment = op.attr("alignment")
    assert isinstance(alignment, IntegerAttr)
    address = 0 if op.results else 1
    extra = {address: f"align {alignment.value}"} if alignment.value else {}
    return intrinsic_call(op.llvm_name, op, arguments, t, extra)


@translations.on("llvm.intr.matrix.column.major.load", "llvm.intr.matrix.column.major.store")
def translate_matrix_access(op: Intrinsic, t: Translator) -> str:
    arguments = _intrinsic_arguments(op, t)
    matrix = op.type if op.results else op.operands[0].type
    address = next(i for i, (type, _) in enumerate(arguments) if type.kind == POINTER)
    extra = {address: f"align {t.alignment(matrix.element_type)}"}
    return intrinsic_call(op.llvm_name, op, arguments, t, extra)
