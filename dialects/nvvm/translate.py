"""Translation to LLVM IR, of what is more than a call of an intrinsic."""

from __future__ import annotations

from pyopt.dialects import nvvm
from pyopt.dialects.llvm.translate.calls import translate_intrinsic
from pyopt.dialects.llvm.translate.devices import translate_register
from pyopt.dialects.nvvm.discardable import KERNEL, LIMITS, SIZES
from pyopt.dialects.nvvm.ops.base import Instruction
from pyopt.ir import I32, DenseArrayAttr, IntegerAttr
from pyopt.llvmir.tables import Additions, attribute_translations, translations
from pyopt.llvmir.translator import Translator, UntranslatableError


@translations.on(Instruction)
def translate_instruction(op: Instruction, t: Translator) -> str | None:
    if not op.llvm_name:
        raise UntranslatableError(f"this form of '{op.name}' cannot be translated to LLVM IR")
    return translate_intrinsic(op, t)


@translations.on(nvvm.DotAccumulate)
def translate_dot(op: nvvm.DotAccumulate, t: Translator) -> str:
    words = [t.emit(f"bitcast {t.typed(bytes)} to i32", I32) for bytes in (op.a, op.b)]
    return t.call(f"llvm.nvvm.idp4a.{op.a_type[0]}.{op.b_type[0]}", [*words, op.c], I32)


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
