"""Enumerations, and the attributes that give each dimension its role."""

from __future__ import annotations

from pyopt.define import AttrConstraint
from pyopt.define.attrs import array_of
from pyopt.define.enums import Enum
from pyopt.define.terms import (
    ATTRIBUTE,
    BOOLEAN,
    INTEGER,
    TYPE,
    Codec,
    DialectAttribute,
    list_of,
    parameter,
)
from pyopt.hints import TYPE_CHECKING, Self, Sequence
from pyopt.ir import F64, Attribute, Float, Type

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter


def _enumeration(name: str, cases: str) -> AttrConstraint:
    summary = name.replace("_", " ")
    return Enum(summary, cases).as_attribute(f"stablehlo.{name}", summary, "$value")


comparison_direction = _enumeration("comparison_direction", "EQ NE GE GT LE LT")
comparison_type = _enumeration("comparison_type", "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED")
fft_type = _enumeration("fft_type", "FFT IFFT RFFT IRFFT")
precision = _enumeration("precision", "DEFAULT HIGH HIGHEST")
precisions = array_of(precision, "array of precisions")
rng_algorithm = _enumeration("rng_algorithm", "DEFAULT THREE_FRY PHILOX")
transposition = _enumeration("transpose", "NO_TRANSPOSE TRANSPOSE ADJOINT")
accuracy_mode = Enum("accuracy mode", "DEFAULT HIGHEST TOLERANCE").as_attribute(
    "stablehlo.result_accuracy_mode", "accuracy mode"
)

_DIMS = list_of(INTEGER, "[]")
_TOLERANCE = Codec(lambda p: p.float_literal(F64.format), lambda p, value: p.float_literal(value))
_STRUCT = "`<` struct(params) `>`"


class ChannelHandle(DialectAttribute, name="stablehlo.channel_handle"):
    """A connection between devices."""

    handle: int = parameter(INTEGER)
    kind: int = parameter(INTEGER, name="type")
    syntax = _STRUCT


class ResultAccuracy(DialectAttribute, name="stablehlo.result_accuracy"):
    """How accurate a function is asked to be."""

    absolute: Float | None = parameter(_TOLERANCE, name="atol", default=None)
    relative: Float | None = parameter(_TOLERANCE, name="rtol", default=None)
    ulps: int = parameter(INTEGER, default=0)
    mode: Attribute = parameter(ATTRIBUTE, kw_only=True)
    syntax = _STRUCT


class DotDimensions(DialectAttribute, name="stablehlo.dot"):
    """Which dimensions of two factors go in step, and which are summed over."""

    lhs_batch: Sequence[int] = parameter(_DIMS, name="lhs_batching_dimensions", default=())
    rhs_batch: Sequence[int] = parameter(_DIMS, name="rhs_batching_dimensions", default=())
    lhs_summed: Sequence[int] = parameter(_DIMS, name="lhs_contracting_dimensions", default=())
    rhs_summed: Sequence[int] = parameter(_DIMS, name="rhs_contracting_dimensions", default=())
    syntax = _STRUCT


class DotAlgorithm(DialectAttribute, name="stablehlo.dot_algorithm"):
    """The least precision in which a product may be computed."""

    lhs_precision_type: Type = parameter(TYPE)
    rhs_precision_type: Type = parameter(TYPE)
    accumulation_type: Type = parameter(TYPE)
    lhs_component_count: int = parameter(INTEGER)
    rhs_component_count: int = parameter(INTEGER)
    num_primitive_operations: int = parameter(INTEGER)
    allow_imprecise_accumulation: bool = parameter(BOOLEAN)
    syntax = _STRUCT


class WindowDimensions(DialectAttribute):
    """How windows of an operand, which start where a tensor of indices says, lie side by side."""

    window: Sequence[int]
    """The dimensions of the tensor of windows that run within one."""
    collapsed: Sequence[int]
    """The operand's dimensions in which a window has one element, and no dimension."""
    operand_batch: Sequence[int]
    indices_batch: Sequence[int]
    indexed: Sequence[int]
    """The operand's dimension for each entry of a vector of indices."""
    vector_dim: int
    syntax = _STRUCT

    def spanned(self, rank: int) -> list[int]:
        """The operand's dimension for each of `window`."""
        return [d for d in range(rank) if d not in (*self.collapsed, *self.operand_batch)]


class GatherDimensions(WindowDimensions, name="stablehlo.gather"):
    """The windows that a gather reads."""

    window: Sequence[int] = parameter(_DIMS, name="offset_dims", default=())
    collapsed: Sequence[int] = parameter(_DIMS, name="collapsed_slice_dims", default=())
    operand_batch: Sequence[int] = parameter(_DIMS, name="operand_batching_dims", default=())
    indices_batch: Sequence[int] = parameter(_DIMS, name="start_indices_batching_dims", default=())
    indexed: Sequence[int] = parameter(_DIMS, name="start_index_map", default=())
    vector_dim: int = parameter(INTEGER, name="index_vector_dim", default=0)


class ScatterDimensions(WindowDimensions, name="stablehlo.scatter"):
    """The windows that a scatter updates."""

    window: Sequence[int] = parameter(_DIMS, name="update_window_dims", default=())
    collapsed: Sequence[int] = parameter(_DIMS, name="inserted_window_dims", default=())
    operand_batch: Sequence[int] = parameter(_DIMS, name="input_batching_dims", default=())
    indices_batch: Sequence[int] = parameter(
        _DIMS, name="scatter_indices_batching_dims", default=()
    )
    indexed: Sequence[int] = parameter(_DIMS, name="scatter_dims_to_operand_dims", default=())
    vector_dim: int = parameter(INTEGER, name="index_vector_dim", default=0)


_ROLES = list_of(
    Codec(lambda p: p.optional_keyword() or p.integer(), lambda p, role: p.write(str(role))), "[]"
)


class ConvolutionDimensions(DialectAttribute, name="stablehlo.conv"):
    """Each dimension's role: batch, feature, input or output feature, or a spatial number."""

    input: Sequence[str | int] = parameter(_ROLES)
    kernel: Sequence[str | int] = parameter(_ROLES)
    output: Sequence[str | int] = parameter(_ROLES)

    @classmethod
    def parse_roles(cls, p: AttributeParser) -> Self:
        start, roles = p.start, []
        for separator in ("x", "->", ""):
            roles.append(_ROLES.parse(p))
            if separator:
                p.expect(separator)
        self = cls(*roles)  # type: ignore[arg-type]
        spatial = range(len(self.input) - 2)
        for given, letters in ((self.input, "bf"), (self.kernel, "io"), (self.output, "bf")):
            if len(given) != len(self.input) or set(given) != {*letters, *spatial}:
                due = ", ".join(map(str, [*letters, *spatial]))
                raise p.plain_error(f"expected each of the dimensions {due} once", start)
        return self

    @property
    def roles_text(self) -> str:
        lists = [", ".join(map(str, roles)) for roles in (self.input, self.kernel, self.output)]
        return "[{}]x[{}]->[{}]".format(*lists)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        self = cls.parse_roles(p)
        p.expect(">")
        return self

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f"<{self.roles_text}>")
