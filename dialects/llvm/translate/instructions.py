"""Constants, arithmetic, casts, and the instructions on aggregates and vectors."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.translate.annotations import attachments
from pyopt.dialects.llvm.translate.constants import constant_of
from pyopt.ir import Operation, pure
from pyopt.llvmir import constants, folding
from pyopt.llvmir.constants import Constant
from pyopt.llvmir.tables import translations
from pyopt.llvmir.translator import Translator
from pyopt.llvmir.types import I32, vector_type

_FASTMATH = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
_UNIT_FLAGS = {"isExact": " exact", "isDisjoint": " disjoint", "nonNeg": " nneg"}


def fastmath_text(flags: frozenset[str]) -> str:
    """Each flag after a space."""
    if len(flags) == len(_FASTMATH):
        return " fast"
    return "".join([f" {flag}" for flag in _FASTMATH if flag in flags])


def _opcode(op: Operation) -> str:
    return op.definition.name[len("llvm.") :]


def _with_flags(op: Operation) -> str:
    text = _opcode(op)
    if op.attr_table is op.definition.layout.defaults:
        return text
    text += "".join([f" {flag}" for flag in ("nuw", "nsw") if flag in getattr(op, "overflow", ())])
    text += "".join([flag for name, flag in _UNIT_FLAGS.items() if op.attr(name)])
    return text + fastmath_text(getattr(op, "fastmath", None) or frozenset())


@translations.on(
    llvm.Constant, "llvm.mlir.undef", "llvm.mlir.poison", "llvm.mlir.zero", "llvm.mlir.addressof"
)
@pure
def translate_constant(op: Operation, t: Translator) -> str:
    result = op.results[0]
    assert result.constant is not None
    return constant_of(result.constant, t.type(result.type), t)


@translations.on(llvm.NoneToken)
def translate_none(op: llvm.NoneToken, t: Translator) -> str:
    return constants.zero(t.type(op.type))


@translations.on(llvm.IntBinary, llvm.FloatBinary)
@pure
def translate_binary(op: llvm.IntBinary | llvm.FloatBinary, t: Translator) -> str:
    lhs, left, right = op.lhs, t.values[op.lhs], t.values[op.rhs]
    if isinstance(left, Constant) and isinstance(right, Constant):
        folded = folding.fold_binary(_opcode(op), left, right)
        if folded is not None:
            return folded
    return f"{_with_flags(op)} {t.type(lhs.type).text} {left}, {right}"


@translations.on(llvm.FNeg)
@pure
def translate_negation(op: llvm.FNeg, t: Translator) -> str:
    known = t.constants(op.operands)
    folded = folding.fold_negation(*known) if known else None
    return folded or f"{_with_flags(op)} {t.typed(op.operand)}"


@translations.on("llvm.icmp", "llvm.fcmp")
@pure
def translate_comparison(op: llvm.ICmp | llvm.FCmp, t: Translator) -> str:
    predicate, known = op.predicate.lstrip("_"), t.constants(op.operands)
    folded = (
        folding.fold_comparison(predicate, known[0], known[1], t.type(op.type)) if known else None
    )
    return folded or f"{_with_flags(op)} {predicate} {t.typed(op.lhs)}, {t.values[op.rhs]}"


@translations.on(llvm.Select)
@pure
def translate_select(op: llvm.Select, t: Translator) -> str:
    known = t.constants(op.operands)
    folded = folding.fold_select(*known) if known else None
    opcode = _with_flags(op) if llvm.is_float(op.type.element_type) else "select"
    return folded or f"{opcode} {t.all_typed(op.operands)}"


@translations.on(llvm.Freeze)
def translate_freeze(op: llvm.Freeze, t: Translator) -> str:
    return f"freeze {t.typed(op.value)}"


@translations.on(llvm.Cast)
@pure
def translate_cast(op: llvm.Cast, t: Translator) -> str | None:
    source, type = t.values[op.arg], t.type(op.type)
    if op.arg.type is op.type:
        t.values[op.result] = source
        return None
    folded = (
        folding.fold_cast(_opcode(op), source, type, t.sizes)
        if isinstance(source, Constant)
        else None
    )
    return folded or f"{_with_flags(op)} {t.typed(op.arg)} to {type.text}{attachments(op, t)}"


@translations.on(llvm.ExtractValue)
@pure
def translate_extract_value(op: llvm.ExtractValue, t: Translator) -> str:
    container, position = t.values[op.container], op.position
    folded = folding.fold_extract(container, position) if isinstance(container, Constant) else None
    return folded or f"extractvalue {t.typed(op.container)}, {', '.join(map(str, position))}"


def _is_draft(op: llvm.InsertValue) -> bool:
    """Whether the result serves only to have another constant inserted."""
    use = op.result.first_use
    if use is None or use.next or use.index or not isinstance(use.op, llvm.InsertValue):
        return False
    return isinstance(op.parent_op, llvm.Global) or isinstance(use.op.value.producer, llvm.Constant)


@translations.on(llvm.InsertValue)
@pure
def translate_insert_value(op: llvm.InsertValue, t: Translator) -> str:
    operands, position = op.operands, op.position
    known = t.constants(operands)
    folded = folding.fold_insert(known[0], known[1], position, _is_draft(op)) if known else None
    return folded or f"insertvalue {t.all_typed(operands)}, {', '.join(map(str, position))}"


@translations.on(llvm.ExtractElement, llvm.InsertElement)
@pure
def translate_lane_access(op: Operation, t: Translator) -> str:
    known = t.constants(op.operands)
    folded = None
    if known:
        is_insert = isinstance(op, llvm.InsertElement)
        folded = (
            folding.fold_insert_lane(*known) if is_insert else folding.fold_extract_lane(*known)
        )
    return folded or f"{_opcode(op)} {t.all_typed(op.operands)}"


@translations.on(llvm.ShuffleVector)
@pure
def translate_shuffle(op: llvm.ShuffleVector, t: Translator) -> str:
    type, known = t.type(op.type), t.constants(op.operands)
    folded = folding.fold_shuffle(known[0], known[1], op.mask, type) if known else None
    if folded is not None:
        return folded
    lanes = [constants.scalar(I32, i) if i >= 0 else constants.undefined(I32) for i in op.mask]
    mask_type = vector_type(I32, type.count, type.is_scalable)
    is_uniform = len(set(lanes)) == 1 and op.mask[0] <= 0
    mask = (
        constants.aggregate(mask_type, lanes) if is_uniform else constants.listed(mask_type, lanes)
    )
    return f"shufflevector {t.all_typed(op.operands)}, {mask.typed}"
