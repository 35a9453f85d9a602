"""The module-level ops that become named metadata or special variables."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.attributes.module import (
    BEHAVIOR,
    CGProfileEntryAttr,
    ModuleFlagAttr,
    ProfileSummaryAttr,
)
from pyopt.dialects.llvm.translate.constants import constant_of
from pyopt.dialects.llvm.translate.metadata import node_of
from pyopt.hints import Any
from pyopt.ir import ArrayAttr, Attribute, IntegerAttr, StringAttr
from pyopt.llvmir.metadata import Node, metadata_name, metadata_string
from pyopt.llvmir.tables import definitions
from pyopt.llvmir.translator import Translator, UntranslatableError
from pyopt.llvmir.types import PTR

_PROFILE_COUNTS = """
    total_count max_count max_internal_count max_function_count num_counts num_functions
    is_partial_profile
"""


@definitions.on("llvm.module_flags")
def add_flags(op: llvm.ModuleFlags, t: Translator) -> None:
    nodes = t.module.metadata
    for flag in op.flags.items:
        assert isinstance(flag, ModuleFlagAttr)
        behavior = f"i32 {BEHAVIOR.encode(flag.behavior)}"
        node = nodes.tuple(behavior, metadata_string(flag.key), _flag_value(flag.value, t))
        nodes.named.setdefault("llvm.module.flags", []).append(node)


def _flag_value(value: Attribute, t: Translator) -> Node | str:
    nodes = t.module.metadata
    if isinstance(value, IntegerAttr):
        return f"i32 {value.value}"
    if isinstance(value, StringAttr):
        return metadata_string(value.value)
    if isinstance(value, ProfileSummaryAttr):
        return _profile_summary(value, t)
    assert isinstance(value, ArrayAttr)
    edges = []
    for entry in value.items:
        assert isinstance(entry, CGProfileEntryAttr)
        known = [end and t.symbols.get(end.root) for end in (entry.caller, entry.callee)]
        ends = [function.typed if function else "null" for function in known]
        edges.append(nodes.tuple(*ends, f"i64 {entry.count}"))
    return nodes.fill_distinct(nodes.blank(), *edges)


def _profile_summary(summary: ProfileSummaryAttr, t: Translator) -> Node:
    nodes = t.module.metadata
    entries: dict[str, Node | str] = {"ProfileFormat": metadata_string(summary.format)}
    for field in _PROFILE_COUNTS.split():
        if getattr(summary, field) is not None:
            entries[field.title().replace("_", "")] = f"i64 {getattr(summary, field)}"
    if summary.partial_profile_ratio is not None:
        entries["PartialProfileRatio"] = f"double {summary.partial_profile_ratio.value.llvm_text()}"
    entries["DetailedSummary"] = nodes.tuple(
        *[
            nodes.tuple(f"i64 {row.cut_off}", f"i64 {row.min_count}", f"i64 {row.num_counts}")
            for row in summary.detailed_summary
        ]
    )
    return nodes.tuple(
        *[nodes.tuple(metadata_string(key), value) for key, value in entries.items()]
    )


@definitions.on("llvm.linker_options")
def add_linker_options(op: llvm.LinkerOptions, t: Translator) -> None:
    nodes = t.module.metadata
    options = nodes.tuple(*map(metadata_string, op.options))
    nodes.named.setdefault("llvm.linker.options", []).append(options)


@definitions.on("llvm.named_metadata")
def add_named_metadata(op: llvm.NamedMetadata, t: Translator) -> None:
    nodes = [node_of(node, t) for node in op.nodes.items]
    if not op.metadata_name:
        raise UntranslatableError("named metadata needs a name")
    t.module.metadata.named.setdefault(metadata_name(op.metadata_name), []).extend(nodes)


@definitions.on(llvm.Structors)
def skip_structors(op: llvm.Structors, t: Translator) -> None:
    """`structor_tables` joins them at the end."""


def structor_tables(ops: list[Any], t: Translator) -> list[str]:
    """`@llvm.global_ctors` and `@llvm.global_dtors`, each with the entries of all its ops."""
    entry = "{ i32, ptr, ptr }"
    tables: dict[str, list[str]] = {}
    for op in ops:
        rows = tables.setdefault(op.name.replace("mlir.", ""), [])
        for name, priority, data in zip(op.functions, op.priorities, op.data.items):
            fields = f"i32 {priority}, {t.symbols[name].typed}, {constant_of(data, PTR, t).typed}"
            rows.append(f"{entry} {{ {fields} }}")
    return [
        f"@{name} = appending global [{len(rows)} x {entry}] "
        + (f"[{', '.join(rows)}]" if rows else "zeroinitializer")
        for name, rows in tables.items()
    ]
