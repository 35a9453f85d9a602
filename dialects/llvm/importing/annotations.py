"""The metadata of instructions and functions, as attributes of their ops."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.importing.importer import Importer
from pyopt.dialects.llvm.importing.loops import loop_annotation
from pyopt.dialects.llvm.importing.reader import Node, Operand
from pyopt.hints import Any, Callable
from pyopt.ir import (
    I32,
    I64,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    IntegerAttr,
    Operation,
    StringAttr,
)
from pyopt.ir.attributes import DistinctAttr

Conversion = Callable[[Node, Importer], Any]


def _once(convert: Conversion) -> Conversion:
    """One attribute for each node, which matters for those that are distinct."""

    def remembered(node: Node, im: Importer) -> Attribute | None:
        if (convert, node) not in im.annotations:
            im.annotations[convert, node] = convert(node, im)
        return im.annotations[convert, node]

    return remembered


def _integers(items: list[Any]) -> list[int] | None:
    numbers = [item.integer for item in items if isinstance(item, Operand) and item.is_number]
    return numbers if len(numbers) == len(items) else None


# Aliasing


def _identity(node: Node, length: int, im: Importer) -> tuple[Attribute, str | None]:
    """The id of a domain or scope, and the description that may follow its first items."""
    first, description = node.items[0], node.items[length:][:1]
    if not (first is node or isinstance(first, str)) or not all(
        isinstance(d, str) for d in description
    ):
        raise im.error(f"unsupported alias scope or domain node: {node.name}")
    return StringAttr(first) if isinstance(first, str) else DistinctAttr(), next(
        iter(description), None
    )


@_once
def _domain(node: Node, im: Importer) -> Attribute:
    return llvm.AliasScopeDomainAttr(*_identity(node, 1, im))


@_once
def _scope(node: Node, im: Importer) -> Attribute:
    id, description = _identity(node, 2, im)
    return llvm.AliasScopeAttr(id, _domain(node.items[1], im), description)


def alias_scopes(node: Node, im: Importer) -> ArrayAttr:
    return ArrayAttr([_scope(item, im) for item in node.items])


@_once
def _tbaa_type(node: Node, im: Importer) -> Attribute:
    name, *rest = node.items or [None]
    if not rest:
        return llvm.TBAARootAttr(name if isinstance(name, str) else None)
    offsets = _integers(rest[1::2]) if len(rest) > 1 else [0]
    if not isinstance(name, str) or offsets is None:
        raise im.error(f"unsupported TBAA node format: {node.name}")
    members = [llvm.TBAAMemberAttr(_tbaa_type(t, im), at) for t, at in zip(rest[::2], offsets)]
    return llvm.TBAATypeDescriptorAttr(name, tuple(members))


def _tbaa(node: Node, im: Importer) -> Attribute:
    base, access, *rest = node.items
    offset, *is_constant = _integers(rest) or [0]
    types = _tbaa_type(base, im), _tbaa_type(access, im)
    return ArrayAttr([llvm.TBAATagAttr(*types, offset, any(is_constant))])


@_once
def access_group(node: Node, im: Importer) -> Attribute:
    return llvm.AccessGroupAttr(DistinctAttr())


def _access_groups(node: Node, im: Importer) -> Attribute:
    return ArrayAttr([access_group(group, im) for group in node.items or [node]])


def _mmra(node: Node, im: Importer) -> Attribute | None:
    tags = [node] if node.items and isinstance(node.items[0], str) else node.items
    attributes = [llvm.MMRATagAttr(*tag.items) for tag in tags]
    return ArrayAttr(attributes) if len(tags) > 1 else next(iter(attributes), None)


# Profiles and hints


def _weights(node: Node, im: Importer) -> Attribute | None:
    numbers = _integers([item for item in node.items[1:] if item != "expected"])
    return DenseArrayAttr(numbers, I32) if node.items[0] == "branch_weights" and numbers else None


def _entry_count(node: Node, im: Importer) -> Attribute | None:
    numbers = _integers(node.items[1:]) or []
    is_count = node.items[0] == "function_entry_count" and len(numbers) == 1
    return IntegerAttr(numbers[0], I64) if is_count else None


def _dereferenceable(may_be_null: bool) -> Conversion:
    return lambda node, im: llvm.DereferenceableAttr(node.items[0].integer, may_be_null)


def _sizes(node: Node, im: Importer) -> Attribute | None:
    numbers = _integers(node.items)
    return DenseArrayAttr(numbers, I32) if numbers else None


def _size(node: Node, im: Importer) -> Attribute | None:
    numbers = _integers(node.items) or []
    return IntegerAttr(numbers[0], I32) if len(numbers) == 1 else None


def _vector_hint(node: Node, im: Importer) -> Attribute | None:
    is_signed = _integers(node.items[1:]) or []
    if len(is_signed) != 1 or not isinstance(node.items[0], Operand):
        return None
    return llvm.VecTypeHintAttr(node.items[0].type, bool(is_signed[0]))


# The kind of metadata, the attribute that it becomes on ops that have such, and how.
_ATTACHMENTS: list[tuple[str, str, Conversion]] = [
    ("tbaa", "tbaa", _tbaa),
    ("prof", "branch_weights", _weights),
    ("prof", "function_entry_count", _entry_count),
    ("invariant.load", "invariant", lambda node, im: UNIT),
    ("invariant.group", "invariantGroup", lambda node, im: UNIT),
    ("nontemporal", "nontemporal", lambda node, im: UNIT),
    ("alias.scope", "alias_scopes", alias_scopes),
    ("noalias", "noalias_scopes", alias_scopes),
    ("dereferenceable", "dereferenceable", _dereferenceable(False)),
    ("dereferenceable_or_null", "dereferenceable", _dereferenceable(True)),
    ("llvm.loop", "loop_annotation", _once(lambda n, im: loop_annotation(n, access_group, im))),
    ("llvm.access.group", "access_groups", _access_groups),
    ("mmra", "llvm.mmra", _mmra),
    ("vec_type_hint", "vec_type_hint", _vector_hint),
    ("work_group_size_hint", "work_group_size_hint", _sizes),
    ("reqd_work_group_size", "reqd_work_group_size", _sizes),
    ("intel_reqd_sub_group_size", "intel_reqd_sub_group_size", _size),
]


def annotate(op: Operation, attachments: dict[str, Node], subject: object, im: Importer) -> None:
    """`subject` is the instruction or the name of the function."""
    if not attachments:
        return
    lost = dict(attachments)
    for kind, name, convert in _ATTACHMENTS:
        is_held = name in op.definition.inherent_names or name.startswith("llvm.")
        if kind in lost and is_held and (attribute := convert(lost[kind], im)) is not None:
            op.set_attr(name, attribute)
            del lost[kind]
    for node in lost.values():
        kind = "function metadata" if isinstance(op, llvm.Func) else "metadata"
        im.warn_of_loss(f"unhandled {kind}: {node.name} on {subject}")
