"""The module's flags, linker options, libraries and identification."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.attributes.module import BEHAVIOR
from pyopt.dialects.llvm.importing.constants import attribute_of
from pyopt.dialects.llvm.importing.importer import Importer
from pyopt.dialects.llvm.importing.reader import Node, Operand
from pyopt.hints import Any
from pyopt.ir import (
    I32,
    ArrayAttr,
    Attribute,
    FloatAttr,
    IntegerAttr,
    Operation,
    StringAttr,
    SymbolRefAttr,
)

_BEHAVIORS = {number: name for name, number in BEHAVIOR.cases.items()}


def import_named_metadata(module: Operation, im: Importer) -> None:
    def listed(name: str) -> list[Node]:
        return im.scope.nodes.get(f"!llvm.{name}", Node()).items

    for node in listed("linker.options"):
        im.b.insert(llvm.LinkerOptions([item for item in node.items if isinstance(item, str)]))
    if libraries := [node.items[0] for node in listed("dependent-libraries") if node.items]:
        module.set_attr("llvm.dependent_libraries", ArrayAttr([*map(StringAttr, libraries)]))
    if flags := [flag for node in listed("module.flags") if (flag := _flag(*node.items, im=im))]:
        im.b.insert(llvm.ModuleFlags(ArrayAttr(flags)))
    for name in ("ident", "commandline"):
        if len(listed(name)) == 1:
            module.set_attr(f"llvm.{name}", StringAttr(*listed(name)[0].items))


def _flag(*items: Any, im: Importer) -> Attribute | None:
    behavior, key, given = items
    value: Attribute | None = None
    if isinstance(given, Operand) and given.is_number and str(given.type)[0] == "i":
        value = IntegerAttr(given.integer % 2**given.type.width, I32)
    elif isinstance(given, str):
        value = StringAttr(given)
    elif key == "CG Profile":
        value = ArrayAttr([_call_count(*edge.items, im=im) for edge in given.items])
    elif key == "ProfileSummary":
        value = _profile_summary(given)
    if value is None:
        im.warn(f"unsupported module flag value for key '{key}'")
    return value and llvm.ModuleFlagAttr(_BEHAVIORS[behavior.integer], key, value)


def _call_count(*items: Any, im: Importer) -> Attribute:
    ends = [end and SymbolRefAttr(im.symbol(end.word)) for end in items[:2]]
    return llvm.CGProfileEntryAttr(*ends, count=items[2].integer)


def _profile_summary(node: Node) -> Attribute | None:
    """LLVM does not verify a summary, so it may have any shape."""
    parameters = llvm.ProfileSummaryAttr.parameters
    names = {name.title().replace("_", ""): name for name in parameters} | {
        "ProfileFormat": "format"
    }
    try:
        fields = {names[key]: given for key, given in [item.items for item in node.items]}
        rows = [[n.integer for n in row.items] for row in fields.pop("detailed_summary").items]
        format, ratio = fields.pop("format"), fields.pop("partial_profile_ratio", None)
        ratio = ratio and attribute_of(ratio)
        return llvm.ProfileSummaryAttr(
            format=format,
            partial_profile_ratio=ratio if isinstance(ratio, FloatAttr) else None,
            detailed_summary=tuple([llvm.ProfileSummaryDetailedAttr(*row) for row in rows]),
            **{name: given.integer for name, given in fields.items()},
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        return None
