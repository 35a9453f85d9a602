"""Debug information: `#llvm.di_*` attributes and locations as metadata."""

from __future__ import annotations

from pyopt.dialects.llvm.attributes import debug_info as di
from pyopt.dialects.llvm.legalize import merge_fragments
from pyopt.hints import Any
from pyopt.ir import (
    Attribute,
    CallSiteLocation,
    FileLocation,
    FusedLocation,
    IntegerAttr,
    Location,
    NameLocation,
)
from pyopt.llvmir.metadata import Node, metadata_string
from pyopt.llvmir.text import quoted
from pyopt.llvmir.translator import Translator

# For each attribute, LLVM's node and its fields in printed order. A field is `key` or `key=field`;
# after `!` it is written even if it is empty, and after `'` it is a string.
NODES = {
    "di_file": "DIFile 'filename=name! 'directory!",
    "di_compile_unit": "DICompileUnit language=source_language file 'producer "
    "isOptimized=is_optimized! runtimeVersion! 'splitDebugFilename=split_debug_filename "
    "emissionKind=emission_kind! globals imports=imported_entities "
    "debugInfoForProfiling=is_debug_info_for_profiling nameTableKind=name_table_kind",
    "di_basic_type": "DIBasicType tag 'name size=size_in_bits encoding",
    "di_derived_type": "DIDerivedType tag 'name scope file line baseType=base_type! "
    "size=size_in_bits align=align_in_bits offset=offset_in_bits flags extraData=extra_data "
    "dwarfAddressSpace=dwarf_address_space",
    "di_composite_type": "DICompositeType tag 'name scope file line baseType=base_type "
    "size=size_in_bits align=align_in_bits flags elements 'identifier discriminator "
    "dataLocation=data_location associated allocated rank",
    "di_string_type": "DIStringType tag 'name stringLength=string_length "
    "stringLengthExpression=string_length_exp stringLocationExpression=string_location_exp "
    "size=size_in_bits align=align_in_bits encoding",
    "di_subroutine_type": "DISubroutineType cc=calling_convention types!",
    "di_subrange": "DISubrange count lowerBound=lower_bound upperBound=upper_bound stride",
    "di_generic_subrange": "DIGenericSubrange count lowerBound=lower_bound upperBound=upper_bound "
    "stride",
    "di_subprogram": "DISubprogram 'name 'linkageName=linkage_name scope! file line "
    "type=source_type scopeLine=scope_line spFlags=subprogram_flags! unit=compile_unit "
    "retainedNodes=retained_nodes annotations",
    "di_lexical_block": "DILexicalBlock scope! file line column",
    "di_lexical_block_file": "DILexicalBlockFile scope! file discriminator!",
    "di_module": "DIModule scope! 'name 'configMacros=config_macros 'includePath=include_path "
    "'apinotes file line isDecl=is_decl",
    "di_namespace": "DINamespace 'name scope! exportSymbols=export_symbols",
    "di_common_block": "DICommonBlock scope! declaration=decl! 'name file line",
    "di_local_variable": "DILocalVariable 'name arg scope! file line type=source_type flags "
    "align=align_in_bits",
    "di_global_variable": "DIGlobalVariable 'name 'linkageName=linkage_name scope! file line "
    "type=source_type isLocal=is_local_to_unit! isDefinition=is_defined! align=align_in_bits",
    "di_global_variable_expression": "DIGlobalVariableExpression var expr!",
    "di_label": "DILabel scope! 'name file line",
    "di_imported_entity": "DIImportedEntity tag 'name scope! entity file line elements",
}
# LLVM keeps these nodes' file before their scope, which decides the numbering.
_FILE_FIRST = (
    "DICompositeType",
    "DIDerivedType",
    "DISubprogram",
    "DILexicalBlock",
    "DILexicalBlockFile",
    "DIModule",
)
_ALWAYS_DISTINCT = ("DICompileUnit", "DILexicalBlock", "DILexicalBlockFile", "DIGlobalVariable")
_DISTINCT_TAGS = [f"DW_TAG_{kind}_type" for kind in ("class", "enumeration", "structure", "union")]
IMPLIED = {"DIBasicType": "DW_TAG_base_type", "DIStringType": "DW_TAG_string_type"}
IMPLIED["DICompileUnit"] = "Default"
EMISSION_KINDS = {"None": "NoDebug", "Full": "FullDebug"}
_ABSENT = {"runtimeVersion": "0", "isOptimized": "false", "emissionKind": "NoDebug"}
_LOCAL_SCOPES = (di.DISubprogramAttr, di.DILexicalBlockAttr, di.DILexicalBlockFileAttr)


def expression_text(expression: di.DIExpressionAttr | None) -> str:
    operations = merge_fragments(expression).operations if expression else ()
    items = [
        str(item) for operation in operations for item in (operation.opcode, *operation.arguments)
    ]
    return f"!DIExpression({', '.join(items)})"


def _is_static_member(item: object) -> bool:
    """LLVM refuses one without its scope and flags, which MLIR 22 leaves out."""
    return (
        isinstance(item, di.DIDerivedTypeAttr) and item.tag == "DW_TAG_variable" and not item.flags
    )


class DebugInfo:
    def __init__(self, t: Translator) -> None:
        self.metadata = t.module.metadata
        self.globals: dict[Attribute, list[Node]] = {}  # of each compile unit
        self._nodes: dict[Attribute, Node] = {}
        self._recursive: dict[Attribute | None, Any] = {}  # by `rec_id`

    def node(self, attribute: Any) -> Node:
        node = self._nodes.get(attribute)
        if node is None:
            node = self._nodes[attribute] = self._make_node(attribute)
        return node

    def _make_node(self, attribute: Any) -> Node:
        if isinstance(attribute, di.DIAnnotationAttr):
            return self.metadata.tuple(
                metadata_string(attribute.name), metadata_string(attribute.value)
            )
        identity = getattr(attribute, "rec_id", None)
        if identity in self._recursive and attribute.is_rec_self:
            return self._nodes[self._recursive[identity]]
        kind = NODES[attribute.mnemonic].partition(" ")[0]
        is_distinct = (
            kind in _ALWAYS_DISTINCT
            or getattr(attribute, "tag", None) in _DISTINCT_TAGS
            or "Definition" in getattr(attribute, "subprogram_flags", ())
        )
        if not is_distinct and identity is None:
            return self.metadata.node(*self._describe(attribute))
        node = self._nodes[attribute] = self.metadata.blank()
        if identity is not None:
            self._recursive[identity] = attribute
        if kind == "DICompileUnit":
            self.metadata.named.setdefault("llvm.dbg.cu", []).append(node)
        text, node.operands = self._describe(attribute)
        node.text = "distinct " * is_distinct + text
        return node

    def _describe(self, attribute: Any) -> tuple[str, list[Node]]:
        kind, *fields = NODES[attribute.mnemonic].split()
        texts, operands = [], {}
        for field in fields:
            key, _, name = field.strip("'!").partition("=")
            value: Any = (
                self.globals.get(attribute)
                if key == "globals"
                else getattr(attribute, name or key, None)
            )
            if not field.endswith("!") and (not value or value == IMPLIED.get(kind)):
                continue
            written = quoted(value or "") if field[0] == "'" else self._field(key, value)
            texts.append(f"{key}: {written}")
            if isinstance(written, Node):
                operands[key] = written
        order = sorted(operands, key=lambda key: key != "file" or kind not in _FILE_FIRST)
        return f"!{kind}({', '.join(texts)})", [operands[key] for key in order]

    def _field(self, key: str, value: Any) -> Node | str:
        match value:
            case di.DIExpressionAttr() | None if value or key == "expr":
                return expression_text(value)
            case None | di.DINullTypeAttr():
                return _ABSENT.get(key, "null")
            case bool():
                return str(value).lower()
            case IntegerAttr():
                return f"{value.type} {value.value}" if key == "extraData" else str(value.value)
            case Node():
                return value
            case Attribute():
                return self.node(value)
            case tuple() | list():
                items = [item for item in value if not _is_static_member(item)]
                return self.metadata.tuple(*[self._field("", item) for item in items])
            case frozenset():
                flags, prefix = (
                    (di.FLAGS, "DIFlag") if key == "flags" else (di.SUBPROGRAM_FLAGS, "DISPFlag")
                )
                return (
                    " | ".join([prefix + flag for flag in flags.text(value).split("|")])
                    if value
                    else "0"
                )
        return EMISSION_KINDS.get(value, value) if key == "emissionKind" else str(value)

    def add_global(self, expression: di.DIGlobalVariableExpressionAttr) -> Node:
        """The node for a global variable, which is also listed in its compile unit."""
        node = self.node(expression)
        unit = expression.var.scope
        while unit is not None and not isinstance(unit, di.DICompileUnitAttr):
            unit = getattr(unit, "compile_unit", None) or getattr(unit, "scope", None)
        if unit is not None:
            unit = self._recursive.get(unit.rec_id, unit)
            self.globals.setdefault(unit, []).append(node)
            text, self.node(unit).operands = self._describe(unit)
            self.node(unit).text = f"distinct {text}"
        return node

    def location(
        self, location: Location, scope: Node | None, caller: Node | None = None
    ) -> Node | None:
        """The node for a place in `scope`, unless the location names a scope of its own."""
        match location.resolved():
            case FileLocation() as place if scope is not None:
                column = f", column: {place.column}" if 0 < place.column < 2**16 else ""
                inlined = f", inlinedAt: {caller}" if caller else ""
                text = f"!DILocation(line: {place.line}{column}, scope: {scope}{inlined})"
                return self.metadata.node(text, [scope, caller] if caller else [scope])
            case CallSiteLocation() as call:
                site = self.location(call.caller, scope, caller) or caller
                return (site and self.location(call.callee, None, site)) or site
            case FusedLocation() as fusion:
                scope = (
                    self.node(fusion.metadata)
                    if isinstance(fusion.metadata, _LOCAL_SCOPES)
                    else scope
                )
                places = [self.location(part, scope, caller) for part in fusion.locations]
                return next(filter(None, places), None)
            case NameLocation() as named:
                return self.location(named.child, scope, caller)
        return None
