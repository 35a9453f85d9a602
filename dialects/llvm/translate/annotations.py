"""The metadata that instructions and functions carry for attributes of their ops."""

from __future__ import annotations

from pyopt.dialects.llvm.translate.metadata import node_of
from pyopt.hints import Any, Callable, Iterable
from pyopt.ir import ArrayAttr, Attribute, DenseArrayAttr, IntegerAttr, Operation, signed
from pyopt.llvmir.metadata import Node, attachments_text, metadata_string
from pyopt.llvmir.translator import Translator


def _numbers(array: DenseArrayAttr) -> list[str]:
    return [f"i32 {number}" for number in array.values]


def _list(array: ArrayAttr, t: Translator) -> Node | None:
    return (
        t.module.metadata.tuple(*[node_of(item, t) for item in array.items])
        if array.items
        else None
    )


def _one_or_list(given: Attribute, t: Translator) -> Node | None:
    if not isinstance(given, ArrayAttr):
        return node_of(given, t)
    return node_of(given.items[0], t) if len(given.items) == 1 else _list(given, t)


def _only(array: ArrayAttr, t: Translator) -> Node | None:
    """LLVM has no place for several tags, and none is the safe choice."""
    return node_of(array.items[0], t) if len(array.items) == 1 else None


def _dereferenceable(may_be_null: bool) -> Callable[[Any, Translator], Node | None]:
    return lambda size, t: (
        t.module.metadata.tuple(f"i64 {size.bytes}") if size.may_be_null == may_be_null else None
    )


def _tuple(items: Callable[[Any], Iterable[str]]) -> Callable[[Any, Translator], Node]:
    return lambda attribute, t: t.module.metadata.tuple(*items(attribute))


def _entry_count(count: Any) -> list[str]:
    if isinstance(count, IntegerAttr):
        return [metadata_string("function_entry_count"), f"i64 {count.value}"]
    label = "synthetic_" * (count.count_type == "synthetic") + "function_entry_count"
    numbers = [count.entry_count, *sorted(set(count.imports))]
    return [metadata_string(label), *[f"i64 {signed(number, 64)}" for number in numbers]]


def _vector_hint(hint: Any, t: Translator) -> Node:
    return t.module.metadata.tuple(f"{t.type(hint.hint)} undef", f"i32 {int(hint.is_signed)}")


# In the order that LLVM prints them: the attribute, the kind of metadata, and how to make it.
_ATTACHMENTS: list[tuple[str, str, Callable[[Any, Translator], Node | None]]] = [
    ("tbaa", "tbaa", _only),
    ("branch_weights", "prof", _tuple(lambda a: [metadata_string("branch_weights"), *_numbers(a)])),
    ("function_entry_count", "prof", _tuple(_entry_count)),
    ("invariant", "invariant.load", _tuple(lambda _: [])),
    ("alias_scopes", "alias.scope", _list),
    ("noalias_scopes", "noalias", _list),
    ("nontemporal", "nontemporal", _tuple(lambda _: ["i32 1"])),
    ("dereferenceable", "dereferenceable", _dereferenceable(False)),
    ("dereferenceable", "dereferenceable_or_null", _dereferenceable(True)),
    ("invariantGroup", "invariant.group", _tuple(lambda _: [])),
    ("loop_annotation", "llvm.loop", node_of),
    ("access_groups", "llvm.access.group", _one_or_list),
    ("llvm.mmra", "mmra", _one_or_list),
    ("vec_type_hint", "vec_type_hint", _vector_hint),
    ("work_group_size_hint", "work_group_size_hint", _tuple(_numbers)),
    ("reqd_work_group_size", "reqd_work_group_size", _tuple(_numbers)),
    (
        "intel_reqd_sub_group_size",
        "intel_reqd_sub_group_size",
        _tuple(lambda n: [f"i32 {n.value}"]),
    ),
]
_ATTACHED_NAMES = {name for name, _, _ in _ATTACHMENTS}


def attached_nodes(op: Operation, t: Translator) -> dict[str, Node]:
    """By kind of metadata."""
    if _ATTACHED_NAMES.isdisjoint(op.attr_table):
        return {}
    present = op.attr_table.keys() & {*op.definition.inherent_names, "llvm.mmra"}
    nodes = {kind: make(op.attr(name), t) for name, kind, make in _ATTACHMENTS if name in present}
    return {kind: node for kind, node in nodes.items() if node is not None}


def attachments(op: Operation, t: Translator) -> str:
    return attachments_text(attached_nodes(op, t))
