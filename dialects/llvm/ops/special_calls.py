"""Inline assembly, intrinsics called by name, and variadic arguments."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    flag,
    operand,
    optional_attribute,
    optional_result,
    result,
    variadic,
)
from pyopt.define.enums import Enum
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.constraints import compatible, pointer
from pyopt.dialects.llvm.ops.functions import WithBundles
from pyopt.dialects.llvm.types import MetadataType
from pyopt.hints import Sequence
from pyopt.ir import PURE, READ, WRITE, ArrayAttr, Attribute, DictionaryAttr, Effect, Value

_ASM_DIALECT = Enum("AsmDialect", "att intel").as_integer(
    "asm_dialect", summary="ATT (0) or Intel (1) asm dialect"
)


class InlineAsm(Op, name="llvm.inline_asm"):
    """Assembly text, with constraints that place its result and its arguments."""

    arguments: Sequence[Value] = variadic(compatible, name="operands")
    asm_string: str = attribute(attrs.string)
    constraints: str = attribute(attrs.string)
    has_side_effects: bool = flag()
    is_align_stack: bool = flag()
    tail_call_kind: str = attribute(enums.tail_call, default="none")
    asm_dialect: str | None = optional_attribute(_ASM_DIALECT)
    operand_attrs: ArrayAttr | None = optional_attribute(attrs.any_array)
    output: Value | None = optional_result(compatible, name="res")
    syntax = """(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?
        (`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)?
        (`operand_attrs` `=` $operand_attrs^)? attr-dict
        $asm_string `,` $constraints operands `:` functional-type(operands, results)"""

    def effects(self) -> list[Effect]:
        return [Effect(WRITE), Effect(READ)] if self.has_side_effects else []

    def verify(self) -> None:
        if self.tail_call_kind == "musttail":
            raise self.error("tail call kind 'musttail' is not supported by this operation")


class _NamedCall(Op):
    intrin: str = attribute(attrs.string)
    arguments: Sequence[Value] = variadic(compatible, name="args", default=())

    def verify(self) -> None:
        if not self.intrin.startswith("llvm."):
            raise self.error("intrinsic name must start with 'llvm.'")


class CallIntrinsic(WithBundles, _NamedCall, name="llvm.call_intrinsic"):
    """Calls any of LLVM's intrinsics by its name."""

    fastmath: frozenset[str] = attribute(
        enums.fastmath, name="fastmathFlags", default=enums.NO_FLAGS
    )
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    output: Value | None = optional_result(compatible, name="results")


class VaArg(Op, name="llvm.va_arg"):
    """The next of a function's variadic arguments."""

    arg: Value = operand(pointer)
    result: Value = result(compatible, name="res")
    syntax = "$arg attr-dict `:` functional-type($arg, $result)"


class MetadataAsValue(Op, name="llvm.mlir.metadata_as_value", traits=PURE):
    """Metadata as an argument for an intrinsic."""

    metadata: Attribute = attribute(attrs.any_attribute)
    result: Value = result(MetadataType.constraint("LLVM metadata type"), name="res")
    syntax = "$metadata attr-dict"
