"""Instructions that compute addresses and access memory."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.translate.annotations import attachments
from pyopt.ir import Type, pure
from pyopt.llvmir import constants, folding
from pyopt.llvmir.constants import Constant
from pyopt.llvmir.tables import translations
from pyopt.llvmir.text import joined, quoted
from pyopt.llvmir.translator import Translator
from pyopt.llvmir.types import I32


def _ordering(scope: str | None, *orderings: str) -> str:
    return joined(f"syncscope({quoted(scope)})" if scope else "", *orderings)


@translations.on(llvm.Alloca)
@pure
def translate_alloca(op: llvm.Alloca, t: Translator) -> str:
    type, count, pointer = t.type(op.elem_type), t.typed(op.array_size), t.type(op.type)
    parts = [joined("alloca", "inalloca" * op.inalloca, type.text)]
    if count != "i32 1":
        parts.append(count)
    parts.append(f"align {op.alignment or t.layout.alignment(type, preferred=True)}")
    if pointer.width:
        parts.append(f"addrspace({pointer.width})")
    return ", ".join(parts)


@translations.on(llvm.GEP)
@pure
def translate_address(op: llvm.GEP, t: Translator) -> str:
    element, base, no_wrap = t.type(op.elem_type), t.values[op.base], op.no_wrap
    flags = "inbounds " if "inbounds_flag" in no_wrap else "nusw " if "nusw" in no_wrap else ""
    flags += "nuw " if "nuw" in no_wrap else ""
    if isinstance(base, Constant):
        given = [
            constants.scalar(I32, i) if isinstance(i, int) else t.values[i] for i in op.indices
        ]
        known = [index for index in given if isinstance(index, Constant)]
        folded = len(known) == len(given) and folding.fold_address(
            base, element, known, flags, t.sizes
        )
        if folded:
            return folded
    indices = "".join(
        [f", i32 {i}" if isinstance(i, int) else f", {t.typed(i)}" for i in op.indices]
    )
    return f"getelementptr {flags}{element.text}, {t.typed(op.base)}{indices}"


def _access(
    op: llvm.Load | llvm.Store, opcode: str, operands: str, type: Type, t: Translator
) -> str:
    if op.attr_table is op.definition.layout.defaults:
        return f"{opcode} {operands}, align {t.alignment(type)}"
    is_atomic = op.ordering != "not_atomic"
    ordering = _ordering(op.syncscope, op.ordering) if is_atomic else ""
    text = joined(opcode, "atomic" * is_atomic, "volatile" * op.is_volatile, operands, ordering)
    return f"{text}, align {op.alignment or t.alignment(type)}{attachments(op, t)}"


@translations.on(llvm.Load)
@pure
def translate_load(op: llvm.Load, t: Translator) -> str:
    return _access(op, "load", f"{t.type(op.type).text}, {t.typed(op.addr)}", op.type, t)


@translations.on(llvm.Store)
@pure
def translate_store(op: llvm.Store, t: Translator) -> str:
    return _access(op, "store", f"{t.typed(op.value)}, {t.typed(op.addr)}", op.value.type, t)


def _atomic(
    op: llvm.AtomicRMW | llvm.AtomicCmpXchg, opcode: str, ordering: str, t: Translator
) -> str:
    alignment = op.alignment or t.layout.stored_size(t.type(op.val.type))
    return f"{opcode} {t.all_typed(op.operands)} {ordering}, align {alignment}{attachments(op, t)}"


@translations.on("llvm.atomicrmw")
def translate_update(op: llvm.AtomicRMW, t: Translator) -> str:
    opcode = joined("atomicrmw", "volatile" * op.is_volatile, op.bin_op.lstrip("_"))
    return _atomic(op, opcode, _ordering(op.syncscope, op.ordering), t)


@translations.on("llvm.cmpxchg")
def translate_exchange(op: llvm.AtomicCmpXchg, t: Translator) -> str:
    opcode = joined("cmpxchg", "weak" * op.weak, "volatile" * op.is_volatile)
    return _atomic(op, opcode, _ordering(op.syncscope, op.success_ordering, op.failure_ordering), t)


@translations.on("llvm.fence")
def translate_fence(op: llvm.Fence, t: Translator) -> str:
    return f"fence {_ordering(op.syncscope, op.ordering)}{attachments(op, t)}"


@translations.on("llvm.va_arg")
def translate_variadic_argument(op: llvm.VaArg, t: Translator) -> str:
    return f"va_arg {t.all_typed(op.operands)}, {t.type(op.type)}"
