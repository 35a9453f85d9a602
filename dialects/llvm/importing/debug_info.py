"""Debug information: metadata as `#llvm.di_*` attributes and locations."""

from __future__ import annotations

from pyopt.define.enums import Flags
from pyopt.dialects.llvm.attributes import debug_info as di
from pyopt.dialects.llvm.importing.reader import Node
from pyopt.dialects.llvm.translate.debug_info import EMISSION_KINDS, IMPLIED, NODES
from pyopt.hints import Any
from pyopt.ir import (
    I64,
    UNKNOWN,
    Attribute,
    CallSiteLocation,
    FileLocation,
    IntegerAttr,
    Location,
    fused,
)
from pyopt.ir.attributes import DistinctAttr

_KINDS = {description.split()[0]: mnemonic for mnemonic, description in NODES.items()}
_CLASSES = {mnemonic: getattr(di, f"{kind}Attr") for kind, mnemonic in _KINDS.items()}
# Where nodes refer to each other in a circle, the first one met is unfolded. These come first.
_VISITED_FIRST = {
    "DICompositeType": ("elements", "baseType"),
    "DIImportedEntity": ("elements",),
    "DISubprogram": ("scope", "type", "retainedNodes"),
}
_MAY_RECUR = ("DICompositeType", "DISubprogram")
# A node is dropped if what these fields refer to is.
_ESSENTIAL = {
    "DIDerivedType": ("baseType",),
    "DISubroutineType": ("types",),
    "DISubprogram": ("scope", "type"),
    **dict.fromkeys(
        ("DILabel", "DILexicalBlock", "DILexicalBlockFile", "DILocalVariable"), ("scope",)
    ),
}
_EXPRESSIONS = ("dataLocation", "rank", "allocated", "associated")
_BOUNDS = ("count", "lowerBound", "upperBound", "stride")


def expression_of(node: Node) -> di.DIExpressionAttr:
    operations: list[tuple[str, list[int | str]]] = []
    for item in node.items:
        if str(item).startswith("DW_OP_"):
            operations.append((item, []))
        else:
            operations[-1][1].append(item)
    return di.DIExpressionAttr(
        tuple([di.DIExpressionElemAttr(name, tuple(arguments)) for name, arguments in operations])
    )


def _flag_set(text: str, flags: Flags, prefix: str) -> frozenset[str]:
    words = [word.removeprefix(prefix) for word in text.split("|")]
    if not {"MultipleInheritance", "VirtualInheritance"}.isdisjoint(words):
        return frozenset()  # they have a bit that the dialect lacks
    cases = [case for word in words for case in flags.groups.get(word, [word])]
    bits = {flags.cases.get(case) for case in cases}
    return frozenset([case for case, bit in flags.cases.items() if bit in bits])


class _Visit:
    """A node that is being converted."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.stand_ins: set[int] = set()  # the depths of the visits that it has a stand-in for
        self.dependents: list[Node] = []  # those whose attributes hold only within this visit


class DebugInfo:
    """An attribute cannot contain itself, so one that would has a stand-in with the same `rec_id`.

    What holds a stand-in is valid only inside the attribute that it stands for.
    """

    def __init__(self, drops_elements: bool) -> None:
        self._drops_elements = drops_elements
        self._known: dict[Node, tuple[Any, set[int]]] = {}  # each with its `stand_ins`
        self._visits: list[_Visit] = []
        self._depths: dict[Node, int] = {}
        self._identities: dict[tuple[str, Node], DistinctAttr] = {}

    def location(self, node: Node | None) -> Location:
        if node is None:
            return UNKNOWN
        fields = node.fields
        place = FileLocation(_file_name(fields["scope"]), fields["line"], fields.get("column", 0))
        location = fused([place], self.attribute(fields["scope"]))
        caller = fields.get("inlinedAt")
        return CallSiteLocation(location, self.location(caller)) if caller else location

    def function_location(self, node: Node | None) -> Location:
        if node is None:
            return UNKNOWN
        place = FileLocation(_file_name(node), node.fields.get("line", 0), 0)
        return fused([place], self.attribute(node))

    def attribute(self, node: Node) -> Any:
        """None if the dialect has nothing for `node`."""
        if node in self._known:
            attribute, stand_ins = self._known[node]
        elif node in self._depths:
            kind = _CLASSES[_KINDS[node.kind]]
            attribute = kind(rec_id=self._identity("rec_id", node), is_rec_self=True)
            stand_ins = {self._depths[node]}
        else:
            attribute, stand_ins = self._visit(node)
        if stand_ins:
            self._visits[-1].stand_ins |= stand_ins
        return attribute

    def _identity(self, field: str, node: Node) -> DistinctAttr:
        return self._identities.setdefault((field, node), DistinctAttr())

    def _visit(self, node: Node) -> tuple[Any, set[int]]:
        if node.kind not in _KINDS:
            return None, set()
        visit, depth = _Visit(node), len(self._visits)
        if node.kind in _MAY_RECUR:
            self._depths[node] = depth
        elif sum(outer.node is node for outer in self._visits) > 1:
            return None, set()  # a circle in which nothing can have a stand-in
        self._visits.append(visit)
        fields = self._fields(node)
        self._visits.pop()
        self._depths.pop(node, None)
        if fields is not None and depth in visit.stand_ins:
            fields["rec_id"] = self._identity("rec_id", node)
        visit.stand_ins.discard(depth)
        for dependent in visit.dependents:
            self._known.pop(dependent, None)
        if visit.stand_ins:
            self._visits[max(visit.stand_ins)].dependents.append(node)
        attribute = None if fields is None else _CLASSES[_KINDS[node.kind]](**fields)
        self._known[node] = attribute, visit.stand_ins
        return self._known[node]

    def _fields(self, node: Node) -> dict[str, Any] | None:
        mnemonic = _KINDS[node.kind]
        parameters = _CLASSES[mnemonic].parameters
        pairs = [field.strip("'!").split("=") for field in NODES[mnemonic].split()[1:]]
        known = parameters.keys() - _CLASSES[mnemonic].newer_parameters
        names = {pair[0]: pair[-1] for pair in pairs if pair[-1] in known}
        fields: dict[str, Any] = {}
        for key in dict.fromkeys([*_VISITED_FIRST.get(node.kind, ()), *names]):
            if node.fields.get(key) is not None:
                fields[names[key]] = self._field(node, key, parameters[names[key]].default == 0)
                if fields[names[key]] is None and key in _ESSENTIAL.get(node.kind, ()):
                    return None
        fields = {name: field for name, field in fields.items() if field is not None}
        return (
            _completed(node, fields) if "id" not in parameters else self._identified(node, fields)
        )

    def _identified(self, node: Node, fields: dict[str, Any]) -> dict[str, Any]:
        return {**fields, "id": self._identity("id", node)} if node.is_distinct else fields

    def _field(self, node: Node, key: str, is_number: bool) -> object:
        given = node.fields[key]
        if key in ("flags", "spFlags"):
            flags = (di.FLAGS, "DIFlag") if key == "flags" else (di.SUBPROGRAM_FLAGS, "DISPFlag")
            return _flag_set(str(given), *flags)
        if key == "emissionKind":
            return next((kind for kind, name in EMISSION_KINDS.items() if name == given), given)
        if not isinstance(given, Node):
            is_scalar = isinstance(given, int | str) and (key != "extraData")
            return IntegerAttr(given, I64) if key in _BOUNDS else given if is_scalar else None
        if is_number or (key in _EXPRESSIONS and given.kind != "DIExpression"):
            return None
        if given.kind == "DIExpression":
            return expression_of(given)
        if given.kind:
            return self.attribute(given)
        return self._list(node, key, given.items)

    def _list(self, node: Node, key: str, items: list[Any]) -> tuple[Attribute, ...] | None:
        """None unless every item has an attribute."""
        if key == "annotations":
            pairs = [item.items for item in items if len(item.items) == 2]
            return tuple([di.DIAnnotationAttr(*p) for p in pairs if isinstance(p[1], str)])
        is_vector = "DIFlagVector" in str(node.fields.get("flags"))
        is_dropped = node.kind == "DICompositeType" and self._drops_elements and not is_vector
        if is_dropped or key not in ("elements", "types", "retainedNodes"):
            return None
        converted = [self.attribute(item) if item else di.DINullTypeAttr() for item in items]
        return None if None in converted else tuple(converted)


def _completed(node: Node, fields: dict[str, Any]) -> dict[str, Any] | None:
    """`fields` with what LLVM leaves out when it is the default; None if they are too few."""
    if node.kind in ("DIBasicType", "DIStringType"):
        return {"tag": IMPLIED[node.kind], "name": "", **fields}
    if node.kind == "DIGlobalVariable":
        if "linkage_name" in fields:
            fields["linkage_name"] = fields.get("name")  # as in MLIR
        return {"line": 0, "file": None, "source_type": None, **fields}
    if node.kind == "DINamespace":
        return {"export_symbols": False, **fields}
    if node.kind == "DICommonBlock":
        return {"name": "", **fields}
    is_unbounded = node.kind == "DISubrange" and fields.keys().isdisjoint({"count", "upper_bound"})
    is_untyped = fields.get("tag") == "DW_TAG_array_type" and "base_type" not in fields
    is_empty = node.kind == "DIImportedEntity" and "entity" not in fields
    return None if is_unbounded or is_untyped or is_empty else fields


def _file_name(scope: Node) -> str:
    file = scope.fields.get("file")
    return str(file.fields["filename"]) if file else ""
