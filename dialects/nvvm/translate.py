"""Translation to LLVM IR, of what is more than a call of an intrinsic."""

from __future__ import annotations

from pyopt.dialects import llvm, nvvm
from pyopt.dialects.llvm.translate.calls import translate_intrinsic
from pyopt.dialects.llvm.translate.constants import constant_of
from pyopt.dialects.llvm.translate.devices import literal, translate_register
from pyopt.dialects.nvvm.discardable import KERNEL, LIMITS, SIZES
from pyopt.dialects.nvvm.ops.base import Instruction
from pyopt.hints import Sequence
from pyopt.ir import I1, I32, I64, Attribute, DenseArrayAttr, IntegerAttr, Type, Value, bool_attr
from pyopt.llvmir.tables import Additions, attribute_translations, translations
from pyopt.llvmir.translator import Translator, UntranslatableError

_PARAMETERS = 101  # their address space


def _refuse_assembly(op: Instruction) -> None:
    if getattr(op, "predicate", None) or not op.llvm_name:
        raise UntranslatableError(f"this '{op.name}' has no intrinsic; run --convert-nvvm-to-llvm")


def _call(
    op: Instruction, t: Translator, arguments: Sequence[Value | Attribute], type: Type
) -> str:
    """For an intrinsic whose arguments or result are not quite those of the op."""
    _refuse_assembly(op)
    values = []
    for item in arguments:
        if not isinstance(item, Value):
            assert isinstance(item, IntegerAttr)
            item = literal(t, constant_of(item, t.type(item.type), t), item.type)
        values.append(item)
    return t.call(op.llvm_name, values, type)


def _in_space(address: Value, space: int, t: Translator) -> Value:
    if address.type is not llvm.PTR:
        return address
    type = llvm.PointerType(space)
    return t.emit(f"addrspacecast {t.typed(address)} to {t.type(type)}", type)


@translations.on(Instruction)
def translate_instruction(op: Instruction, t: Translator) -> str | None:
    _refuse_assembly(op)
    return translate_intrinsic(op, t)


@translations.on(nvvm.Dot)
def translate_dot(op: nvvm.Dot, t: Translator) -> str:
    words = [t.emit(f"bitcast {t.typed(packed)} to i32", I32) for packed in op.operands[:2]]
    half = [bool_attr(op.is_high)] if isinstance(op, nvvm.DotOfHalves) else []
    return _call(op, t, [*words, *half, op.operands[2]], I32)


@translations.on(nvvm.ScopedBarrier)
def translate_scoped_barrier(op: nvvm.ScopedBarrier, t: Translator) -> str | None:
    arguments = [_in_space(op.operands[0], 3, t), *op.llvm_arguments()[1:]]
    if isinstance(op, nvvm.Arrival) and not op.is_remote and not op.results:
        t.emit(_call(op, t, arguments, I64), I64)
        return None
    return _call(op, t, arguments, op.type if op.results else llvm.VOID)


@translations.on(nvvm.Prefetch)
def translate_prefetch(op: nvvm.Prefetch, t: Translator) -> str:
    address = _in_space(op.address, _PARAMETERS, t) if op.in_param_space else op.address
    return _call(op, t, [address], llvm.VOID)


@translations.on(nvvm.Barrier)
def translate_barrier(op: nvvm.Barrier, t: Translator) -> str | None:
    if op.condition is None:
        return translate_intrinsic(op, t)
    holds = t.emit(f"icmp ne {t.typed(op.condition)}, 0", I1)
    if op.reduction == "popc":
        return _call(op, t, [*op.llvm_arguments(), holds], I32)
    reduced = t.emit(_call(op, t, [*op.llvm_arguments(), holds], I1), I1)
    return f"zext {t.typed(reduced)} to i32"


@translations.on(nvvm.Elect)
def translate_election(op: nvvm.Elect, t: Translator) -> str:
    type = llvm.StructType((I32, I1))
    return f"extractvalue {t.typed(t.emit(_call(op, t, op.llvm_arguments(), type), type))}, 1"


translations.on(nvvm.Position)(translate_register)


@attribute_translations.on(KERNEL)
def translate_kernel(name: str, value: object, additions: Additions, t: Translator) -> None:
    additions.convention = "ptx_kernel"


@attribute_translations.on(*SIZES, *LIMITS)
def translate_bound(
    name: str, value: DenseArrayAttr | IntegerAttr, additions: Additions, t: Translator
) -> None:
    numbers = [value.value] if isinstance(value, IntegerAttr) else value.values
    name = name.replace("cluster_max_blocks", "maxclusterrank")
    additions.attributes.append(f'"{name}"="{",".join(map(str, numbers))}"')
