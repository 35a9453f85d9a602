"""Attributes of functions, of their parameters and of their targets."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.define.terms import INTEGER, STRING, TYPE, DialectAttribute, list_of, parameter
from pyopt.dialects.llvm.attributes.base import (
    INTEGER_ATTRIBUTE,
    UINT64,
    Record,
    nested,
    optional,
    several,
    switch,
)
from pyopt.hints import TYPE_CHECKING, Self, Sequence
from pyopt.ir import IntegerAttr, IntegerType, Type, signed

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter

_ACCESS = Enum("LLVM ModRefInfo", "none read write readwrite", is_parameter=True)
_DENORMALS = Enum(
    "LLVM Denormal Mode Kinds", "ieee preservesign positivezero dynamic", is_parameter=True
)
_COUNT_TYPE = Enum("LLVM profile count type", "real synthetic", is_parameter=True)
_FRAME_POINTER = Enum(
    "LLVM FramePointerKind", "none non-leaf all reserved non-leaf-no-reserve", is_parameter=True
)


class MemoryEffectsAttr(Record, name="llvm.memory_effects"):
    """Whether a function reads and writes each kind of memory."""

    other: str = parameter(_ACCESS)
    arg_mem: str = parameter(_ACCESS)
    inaccessible_mem: str = parameter(_ACCESS)
    errno_mem: str = parameter(_ACCESS)
    target_mem0: str = parameter(_ACCESS)
    target_mem1: str = parameter(_ACCESS)


class DenormalFPEnvAttr(Record, name="llvm.denormal_fpenv"):
    """What a function does with subnormal results and operands, and with those of `f32`."""

    has_camel_case_keys = False
    default_output_mode: str = parameter(_DENORMALS)
    default_input_mode: str = parameter(_DENORMALS)
    float_output_mode: str = parameter(_DENORMALS)
    float_input_mode: str = parameter(_DENORMALS)


class FunctionEntryCountAttr(Record, name="llvm.function_entry_count"):
    """How often a function was called, and the ids of functions that were inlined into it."""

    has_camel_case_keys = False
    entry_count: int = parameter(UINT64)
    count_type: str = parameter(_COUNT_TYPE, default="real")
    imports: Sequence[int] = several(UINT64)


class FramePointerKindAttr(DialectAttribute, name="llvm.framePointerKind"):
    kind: str = parameter(_FRAME_POINTER)
    syntax = "`<` $kind `>`"


class UWTableKindAttr(DialectAttribute, name="llvm.uwtableKind"):
    """Which unwind tables a function needs."""

    kind: str = parameter(Enum("LLVM Unwind Behavior", "none sync async", is_parameter=True))
    syntax = "`<` $kind `>`"


class VScaleRangeAttr(Record, name="llvm.vscale_range"):
    min_range: IntegerAttr = parameter(INTEGER_ATTRIBUTE)
    max_range: IntegerAttr = parameter(INTEGER_ATTRIBUTE)


class VecTypeHintAttr(Record, name="llvm.vec_type_hint"):
    """The type that an OpenCL kernel mostly computes with."""

    has_camel_case_keys = False
    hint: Type = parameter(TYPE)
    is_signed: bool = switch()


class WorkgroupAttributionAttr(DialectAttribute, name="llvm.mlir.workgroup_attribution"):
    """The workgroup memory that a kernel's parameter points to."""

    num_elements: IntegerAttr = parameter(INTEGER_ATTRIBUTE)
    element_type: Type = parameter(TYPE)
    syntax = "`<` $num_elements `,` $element_type `>`"


class TargetFeaturesAttr(DialectAttribute, name="llvm.target_features"):
    """Features to turn on or off, like "+avx2"."""

    features: Sequence[str] = parameter(list_of(STRING, "[]"))
    syntax = "`<` $features `>`"

    def problem(self) -> str | None:
        for feature in self.features:
            if not feature:
                return "target features can not be null or empty"
            if feature[0] not in "+-":
                return "target features must start with '+' or '-'"
            if "," in feature:
                return "target features can not contain ','"
        return None


class TargetAttr(Record, name="llvm.target"):
    triple: str = parameter(STRING)
    chip: str = parameter(STRING)
    features: TargetFeaturesAttr | None = optional(nested("target_features"))


class ConstantRangeAttr(DialectAttribute, name="llvm.constant_range"):
    """The integers of `width` bits from `lower` up to but not `upper`, wrapping around."""

    width: int = parameter(INTEGER)
    lower: int = parameter(INTEGER)
    upper: int = parameter(INTEGER)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        start = p.start
        type = p.type()
        if not isinstance(type, IntegerType):
            raise p.error(
                f"invalid kind of type specified: expected builtin.integer, but found '{type}'",
                start,
            )
        bounds = []
        for _ in range(2):
            p.expect(",")
            bounds.append(signed(p.integer(0), type.width))
        p.expect(">")
        return cls(type.width, *bounds)

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f"<i{self.width}, {self.lower}, {self.upper}>")
