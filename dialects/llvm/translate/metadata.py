"""Alias scopes, access groups, TBAA and loop annotations as metadata nodes."""

from __future__ import annotations

from pyopt.dialects.llvm.attributes import generic, loops, memory
from pyopt.dialects.llvm.translate.constants import constant_of
from pyopt.dialects.llvm.translate.debug_info import DebugInfo
from pyopt.ir import Attribute, IntegerAttr, StringAttr
from pyopt.llvmir.metadata import Node, metadata_string
from pyopt.llvmir.translator import Translator, UntranslatableError

# How a loop option is written: only if it is true, as a value, or as its opposite's value; or as
# one of two options.
IF_TRUE, VALUE, OPPOSITE, COUNT, EITHER = range(5)
LOOP_OPTIONS = [
    ("disable_nonforced", "disable_nonforced", IF_TRUE),
    ("must_progress", "mustprogress", IF_TRUE),
    ("is_vectorized", "isvectorized", COUNT),
    ("vectorize.disable", "vectorize.enable", OPPOSITE),
    ("vectorize.predicate_enable", "vectorize.predicate.enable", VALUE),
    ("vectorize.scalable_enable", "vectorize.scalable.enable", VALUE),
    ("vectorize.width", "", COUNT),
    *[(f"vectorize.followup_{name}", "", VALUE) for name in ("vectorized", "epilogue", "all")],
    ("interleave.count", "", COUNT),
    ("unroll.disable", "unroll", EITHER),
    ("unroll.count", "", COUNT),
    ("unroll.runtime_disable", "unroll.runtime.disable", VALUE),
    ("unroll.full", "", IF_TRUE),
    *[(f"unroll.followup_{name}", "", VALUE) for name in ("unrolled", "remainder", "all")],
    ("unroll_and_jam.disable", "unroll_and_jam", EITHER),
    ("unroll_and_jam.count", "", COUNT),
    *[
        (f"unroll_and_jam.followup_{name}", "", VALUE)
        for name in ("outer", "inner", "remainder_outer", "remainder_inner", "all")
    ],
    ("licm.disable", "llvm.licm.disable", IF_TRUE),
    ("licm.versioning_disable", "licm_versioning.disable", IF_TRUE),
    ("distribute.disable", "distribute.enable", OPPOSITE),
    *[
        (f"distribute.followup_{name}", "", VALUE)
        for name in ("coincident", "sequential", "fallback", "all")
    ],
    ("pipeline.disable", "", VALUE),
    ("pipeline.initiation_interval", "pipeline.initiationinterval", COUNT),
    ("peeled.count", "", COUNT),
    ("unswitch.partial_disable", "unswitch.partial.disable", IF_TRUE),
]


class _Nodes(dict[Attribute, Node]):
    def __init__(self, t: Translator) -> None:
        self.t = t

    def __missing__(self, attribute: Attribute) -> Node:
        node = self[attribute] = _make_node(attribute, self.t)
        return node


def node_of(attribute: Attribute, t: Translator) -> Node:
    return t.state(_Nodes)[attribute]


def operand_of(attribute: Attribute, t: Translator) -> Node | str:
    """What one of the `#llvm.md_*` attributes is in a node."""
    match attribute:
        case generic.MDStringAttr():
            return metadata_string(attribute.value)
        case generic.MDConstantAttr():
            type = t.type(attribute.value.type)
            return f"{type} {constant_of(attribute.value, type, t)}"
        case generic.MDGlobalValueAttr():
            if attribute.name.root not in t.symbols:
                raise UntranslatableError(f"metadata refers to {attribute.name}, which is unknown")
            address = t.symbols[attribute.name.root]
            return f"{address.type} {address}"
    return node_of(attribute, t)


def _make_node(attribute: Attribute, t: Translator) -> Node:
    nodes = t.module.metadata
    match attribute:
        case memory.AccessGroupAttr():
            return nodes.fill_distinct(nodes.blank())
        case memory.AliasScopeDomainAttr():
            return _identified(attribute.id, [], attribute.description, t)
        case memory.AliasScopeAttr():
            return _identified(
                attribute.id, [node_of(attribute.domain, t)], attribute.description, t
            )
        case memory.TBAARootAttr() if attribute.id is None:
            return _identified(attribute, [], None, t)
        case memory.TBAARootAttr():
            return nodes.tuple(metadata_string(attribute.id or ""))
        case memory.TBAATypeDescriptorAttr():
            items: list[Node | str] = [metadata_string(attribute.id)]
            for member in attribute.members:
                items += [node_of(member.descriptor, t), f"i64 {member.offset}"]
            return nodes.tuple(*items)
        case memory.TBAATagAttr():
            types = (node_of(attribute.base_type, t), node_of(attribute.access_type, t))
            return nodes.tuple(*types, f"i64 {attribute.offset}", *["i64 1"] * attribute.constant)
        case memory.MMRATagAttr():
            return nodes.tuple(metadata_string(attribute.prefix), metadata_string(attribute.suffix))
        case generic.MDNodeAttr():
            return nodes.tuple(*[operand_of(item, t) for item in attribute.operands])
        case loops.LoopAnnotationAttr():
            return _loop(attribute, t)
    raise UntranslatableError(f"{attribute} cannot be written as metadata")


def _identified(id: Attribute, parts: list[Node], description: str | None, t: Translator) -> Node:
    """A node that starts with its name or, to be unlike any other, with itself."""
    nodes = t.module.metadata
    rest: list[Node | str] = [
        *parts,
        *([] if description is None else [metadata_string(description)]),
    ]
    if isinstance(id, StringAttr):
        return nodes.tuple(metadata_string(id.value), *rest)
    node = nodes.blank()
    return nodes.fill_distinct(node, node, *rest)


def _loop(loop: loops.LoopAnnotationAttr, t: Translator) -> Node:
    nodes = t.module.metadata
    options = [
        t.state(DebugInfo).location(place, None)
        for place in (loop.start_loc, loop.end_loc)
        if place
    ]
    for path, name, form in LOOP_OPTIONS:
        value: object = loop
        for field in path.split("."):
            value = getattr(value, field, None)
        if value is None or (form == IF_TRUE and not value):
            continue
        name = name or path
        if form == EITHER:
            name += ".disable" if value else ".enable"
        label = metadata_string(name if name.startswith("llvm.") else f"llvm.loop.{name}")
        options.append(nodes.tuple(label, *_option_operands(value, form, t)))
    if loop.parallel_accesses:
        groups = [node_of(group, t) for group in loop.parallel_accesses]
        options.append(nodes.tuple(metadata_string("llvm.loop.parallel_accesses"), *groups))
    node = nodes.blank()
    return nodes.fill_distinct(node, node, *filter(None, options))


def _option_operands(value: object, form: int, t: Translator) -> list[Node | str]:
    if form in (IF_TRUE, EITHER):
        return []
    if form == COUNT:
        return [f"i32 {value.value if isinstance(value, IntegerAttr) else int(bool(value))}"]
    if isinstance(value, Attribute):
        return [node_of(value, t)]
    return [f"i1 {'true' if bool(value) != (form == OPPOSITE) else 'false'}"]
