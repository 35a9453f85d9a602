"""Attributes of a whole module: its flags, its profile and its libraries."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.define.terms import ATTRIBUTE, STRING, DialectAttribute, list_of, parameter
from pyopt.dialects.llvm.attributes.base import (
    SYMBOL,
    UINT32,
    UINT64,
    Record,
    nested,
    of_kind,
    optional,
)
from pyopt.hints import Sequence
from pyopt.ir import ArrayAttr, Attribute, FloatAttr, IntegerAttr, StringAttr, SymbolRefAttr

BEHAVIOR = Enum(
    "LLVM Module Flag Behavior",
    {
        case: number
        for number, case in enumerate(
            ["error", "warning", "require", "override", "append", "append_unique", "max", "min"], 1
        )
    },
    is_parameter=True,
)
_PROFILE_FORMAT = Enum(
    "LLVM ProfileSummary format kinds", "SampleProfile InstrProf CSInstrProf", is_parameter=True
)


class CGProfileEntryAttr(Record, name="llvm.cgprofile_entry"):
    """How often one function called another."""

    caller: SymbolRefAttr | None = optional(SYMBOL, "from")
    callee: SymbolRefAttr | None = optional(SYMBOL, "to")
    count: int = parameter(UINT64, kw_only=True)


class ProfileSummaryDetailedAttr(Record, name="llvm.profile_summary_detailed"):
    has_camel_case_keys = False
    cut_off: int = parameter(UINT32)
    min_count: int = parameter(UINT64)
    num_counts: int = parameter(UINT32)


class ProfileSummaryAttr(Record, name="llvm.profile_summary"):
    has_camel_case_keys = False
    format: str = parameter(_PROFILE_FORMAT)
    total_count: int = parameter(UINT64)
    max_count: int = parameter(UINT64)
    max_internal_count: int = parameter(UINT64)
    max_function_count: int = parameter(UINT64)
    num_counts: int = parameter(UINT64)
    num_functions: int = parameter(UINT64)
    is_partial_profile: int | None = optional(UINT64)
    partial_profile_ratio: FloatAttr | None = optional(of_kind(FloatAttr))
    detailed_summary: Sequence[ProfileSummaryDetailedAttr] = parameter(
        list_of(nested("profile_summary_detailed")), kw_only=True
    )


class ModuleFlagAttr(DialectAttribute, name="llvm.mlir.module_flag"):
    """A setting, and what linking does when two modules have it."""

    behavior: str = parameter(BEHAVIOR)
    key: str = parameter(STRING)
    value: Attribute = parameter(ATTRIBUTE)
    syntax = "`<` $behavior `,` $key `,` $value `>`"

    def problem(self) -> str | None:
        value = self.value
        if self.key == "CG Profile":
            if not isinstance(value, ArrayAttr) or not all(
                isinstance(item, CGProfileEntryAttr) for item in value.items
            ):
                return "'CG Profile' key expects an array of '#llvm.cgprofile_entry'"
        elif self.key == "ProfileSummary":
            if not isinstance(value, ProfileSummaryAttr):
                return "'ProfileSummary' key expects a '#llvm.profile_summary' attribute"
        elif not isinstance(value, IntegerAttr | StringAttr):
            return (
                "only integer and string values are currently supported for unknown key "
                f"'{StringAttr(self.key)}'"
            )
        return None


class DependentLibrariesAttr(DialectAttribute, name="llvm.dependent_libraries"):
    libraries: Sequence[str] = parameter(list_of(STRING), default=())
    syntax = "`<` ($libraries^)? `>`"
