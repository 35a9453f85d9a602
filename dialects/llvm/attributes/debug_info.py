"""Debug information: the scopes, types and variables of the source program.

A type or subprogram that contains itself has a `rec_id`, and stands inside itself as an attribute
with that same id and `is_rec_self`.
"""

from __future__ import annotations

from pyopt.define.enums import Enum, Flags
from pyopt.define.terms import (
    ATTRIBUTE,
    BOOLEAN,
    Codec,
    DialectAttribute,
    parameter,
)
from pyopt.dialects.llvm.attributes import dwarf
from pyopt.dialects.llvm.attributes.base import (
    DISTINCT,
    TEXT,
    UINT32,
    UINT64,
    Metadata,
    nested,
    number,
    of_kind,
    one_or_more,
    optional,
    several,
    switch,
    text,
)
from pyopt.hints import TYPE_CHECKING, Any, Self, Sequence
from pyopt.ir import Attribute, IntegerAttr
from pyopt.ir.attributes import DistinctAttr

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter


def _flags(flags: Flags) -> Any:
    """A parameter that is a set of flags, written `One` or `"One|Other"`."""

    def parse(p: AttributeParser) -> object:
        start = p.start
        written = p.optional_keyword_or_string()
        if written is None:
            raise p.error(f"expected keyword for {flags.name}", start)
        words = {word.strip() for word in written.split("|")} - {flags.none}
        if not written or not words <= {*flags.cases, *flags.groups}:
            raise flags.unknown_case(p, written, [flags.none, *flags.groups, *flags.cases], start)
        cases = [case for word in words for case in flags.groups.get(word, [word])]
        bits = {flags.cases[case] for case in cases}
        return frozenset([case for case, bit in flags.cases.items() if bit in bits])

    return parameter(Codec(parse, flags.print), default=frozenset())


def _bits(runs: dict[int, str]) -> dict[str, int]:
    return {
        name: 1 << first + offset
        for first, run in runs.items()
        for offset, name in enumerate(run.split())
    }


FLAGS = Flags(
    "LLVM DI flags",
    _bits({0: "Bit0 Bit1 FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped"})
    | _bits({9: "ObjcClassComplete ObjectPointer Vector StaticMember LValueReference"})
    | _bits({14: "RValueReference ExportSymbols"})
    | dict.fromkeys(["SingleInheritance", "MultipleInheritance", "VirtualInheritance"], 1 << 16)
    | _bits({18: "IntroducedVirtual BitField NoReturn", 22: "TypePassByValue TypePassByReference"})
    | _bits({24: "EnumClass Thunk NonTrivial BigEndian LittleEndian AllCallsDescribed"}),
    {"Public": "Bit0 Bit1", "Protected": "Bit1", "Private": "Bit0"},
    separator="|",
    none="Zero",
    is_parameter=True,
)
SUBPROGRAM_FLAGS = Flags(
    "LLVM DISubprogram flags",
    _bits({0: "Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive"})
    | _bits({8: "MainSubprogram Deleted", 11: "ObjCDirect"}),
    separator="|",
    none="",
    is_parameter=True,
)
EMISSION = Enum(
    "LLVM debug emission kind", "None Full LineTablesOnly DebugDirectivesOnly", is_parameter=True
)
NAME_TABLE = Enum("LLVM debug name table kind", "Default GNU None Apple", is_parameter=True)


class DIExpressionElemAttr(DialectAttribute, name="llvm.di_expression_elem"):
    """One operation of a `DIExpressionAttr`."""

    opcode: str = parameter(dwarf.OPERATION)
    arguments: Sequence[int | str] = several(UINT64)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        def parse_argument() -> object:
            is_encoding = opcode == "DW_OP_LLVM_convert" and p.word.startswith("DW_")
            return (dwarf.ENCODING if is_encoding else UINT64).parse(p)

        opcode = str(dwarf.OPERATION.parse(p))
        arguments: Any = p.optional_list_of(parse_argument, "()") or ()
        return cls(opcode, arguments)

    def spelling(self) -> str:
        arguments = ", ".join(map(str, self.arguments))
        return f"{self.opcode}({arguments})" if arguments else self.opcode

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f" {self.spelling()}")


_OPERATION = Codec(DIExpressionElemAttr.parse_body, lambda p, item: p.write(item.spelling()))


class DIExpressionAttr(DialectAttribute, name="llvm.di_expression"):
    """A program for DWARF's stack machine."""

    operations: Sequence[DIExpressionElemAttr] = parameter(
        one_or_more(_OPERATION, "[]"), default=()
    )
    syntax = "`<` ($operations^)? `>`"


class DINode(Metadata):
    """Any node of the debug information."""


class DIScope(DINode):
    """A node that others can be declared in."""


class DIType(DIScope):
    """A type of the source program."""


class DIVariable(DINode):
    """A variable of the source program."""


_NODE = of_kind(DINode)
_SCOPE = of_kind(DIScope)
_TYPE = of_kind(DIType)
_FILE = nested("di_file")
_EXPRESSION = nested("di_expression")


class DIFileAttr(DIScope, name="llvm.di_file"):
    name: str = parameter(TEXT)
    directory: str = parameter(TEXT)
    syntax = "`<` $name `in` $directory `>`"


class DICompileUnitAttr(DIScope, name="llvm.di_compile_unit"):
    newer_parameters = ("rec_id", "is_rec_self", "is_debug_info_for_profiling", "imported_entities")
    rec_id: DistinctAttr | None = optional(DISTINCT)
    is_rec_self: bool = switch()
    id: DistinctAttr | None = optional(DISTINCT)
    source_language: str | None = optional(dwarf.LANGUAGE)
    file: DIFileAttr | None = optional(_FILE)
    producer: str | None = text()
    is_optimized: bool | None = optional(BOOLEAN)
    emission_kind: str | None = optional(EMISSION)
    is_debug_info_for_profiling: bool = switch()
    name_table_kind: str = parameter(NAME_TABLE, default="Default")
    split_debug_filename: str | None = text()
    imported_entities: Sequence[DINode] = several(_NODE)

    @property
    def is_newer(self) -> bool:
        return super().is_newer or None in (self.is_optimized, self.emission_kind)

    def problem(self) -> str | None:
        for name in () if self.is_rec_self else ("id", "source_language", "file"):
            if getattr(self, name) is None:
                return f"struct is missing required parameter: {self.parameters[name].key}"
        return None


class DINullTypeAttr(DIType, name="llvm.di_null_type"):
    """The result type of a subroutine that has none."""

    syntax = ""


class DIBasicTypeAttr(DIType, name="llvm.di_basic_type"):
    tag: str | None = optional(dwarf.TAG)
    name: str = parameter(TEXT, kw_only=True)
    size_in_bits: int = number(UINT64)
    encoding: str | None = optional(dwarf.ENCODING)


class DIDerivedTypeAttr(DIType, name="llvm.di_derived_type"):
    """A pointer, a member, a typedef or a qualified type."""

    newer_parameters = ("file", "line", "scope", "flags")
    tag: str | None = optional(dwarf.TAG)
    name: str | None = text()
    file: DIFileAttr | None = optional(_FILE)
    line: int = number()
    scope: DIScope | None = optional(_SCOPE)
    base_type: DIType | None = optional(_TYPE)
    size_in_bits: int = number(UINT64)
    align_in_bits: int = number()
    offset_in_bits: int = number(UINT64)
    dwarf_address_space: int | None = optional(UINT32)
    flags: frozenset[str] = _flags(FLAGS)
    extra_data: Attribute | None = optional(of_kind(DINode, IntegerAttr))

    @property
    def is_newer(self) -> bool:
        return super().is_newer or isinstance(self.extra_data, IntegerAttr)


class DICompositeTypeAttr(DIType, name="llvm.di_composite_type"):
    """A struct, a union, an array or an enumeration."""

    newer_parameters = ("identifier", "discriminator")
    rec_id: DistinctAttr | None = optional(DISTINCT)
    is_rec_self: bool = switch()
    tag: str | None = optional(dwarf.TAG)
    name: str | None = text()
    file: DIFileAttr | None = optional(_FILE)
    line: int = number()
    scope: DIScope | None = optional(_SCOPE)
    base_type: DIType | None = optional(_TYPE)
    flags: frozenset[str] = _flags(FLAGS)
    size_in_bits: int = number(UINT64)
    align_in_bits: int = number(UINT64)
    data_location: DIExpressionAttr | None = optional(_EXPRESSION)
    rank: DIExpressionAttr | None = optional(_EXPRESSION)
    allocated: DIExpressionAttr | None = optional(_EXPRESSION)
    associated: DIExpressionAttr | None = optional(_EXPRESSION)
    identifier: str | None = text()
    discriminator: DIDerivedTypeAttr | None = optional(nested("di_derived_type"))
    elements: Sequence[DINode] = several(_NODE)


class DIStringTypeAttr(DIType, name="llvm.di_string_type"):
    tag: str | None = optional(dwarf.TAG)
    name: str = parameter(TEXT, kw_only=True)
    size_in_bits: int = number(UINT64)
    align_in_bits: int = number()
    string_length: DIVariable | None = optional(of_kind(DIVariable))
    string_length_exp: DIExpressionAttr | None = optional(_EXPRESSION)
    string_location_exp: DIExpressionAttr | None = optional(_EXPRESSION)
    encoding: str | None = optional(dwarf.ENCODING)


class DISubroutineTypeAttr(DIType, name="llvm.di_subroutine_type"):
    """The first of `types` is the result's."""

    calling_convention: str | None = optional(dwarf.CALLING_CONVENTION)
    types: Sequence[DIType] = several(_TYPE)


class DISubrangeAttr(DINode, name="llvm.di_subrange"):
    """A dimension of an array. Each parameter is a number, a variable or an expression."""

    has_alias = False
    count: Attribute | None = optional(ATTRIBUTE)
    lower_bound: Attribute | None = optional(ATTRIBUTE)
    upper_bound: Attribute | None = optional(ATTRIBUTE)
    stride: Attribute | None = optional(ATTRIBUTE)


class DIGenericSubrangeAttr(DINode, name="llvm.di_generic_subrange"):
    """All dimensions of an array whose rank is not known."""

    has_alias = False
    count: Attribute | None = optional(ATTRIBUTE)
    lower_bound: Attribute = parameter(ATTRIBUTE, kw_only=True)
    upper_bound: Attribute | None = optional(ATTRIBUTE)
    stride: Attribute = parameter(ATTRIBUTE, kw_only=True)


class DISubprogramAttr(DIScope, name="llvm.di_subprogram"):
    rec_id: DistinctAttr | None = optional(DISTINCT)
    is_rec_self: bool = switch()
    id: DistinctAttr | None = optional(DISTINCT)
    compile_unit: DICompileUnitAttr | None = optional(nested("di_compile_unit"))
    scope: DIScope | None = optional(_SCOPE)
    name: str | None = text()
    linkage_name: str | None = text()
    file: DIFileAttr | None = optional(_FILE)
    line: int = number()
    scope_line: int = number()
    subprogram_flags: frozenset[str] = _flags(SUBPROGRAM_FLAGS)
    source_type: DISubroutineTypeAttr | None = optional(nested("di_subroutine_type"), "type")
    retained_nodes: Sequence[DINode] = several(_NODE)
    annotations: Sequence[DINode] = several(_NODE)


class DILexicalBlockAttr(DIScope, name="llvm.di_lexical_block"):
    scope: DIScope = parameter(_SCOPE)
    file: DIFileAttr | None = optional(_FILE)
    line: int = number()
    column: int = number()


class DILexicalBlockFileAttr(DIScope, name="llvm.di_lexical_block_file"):
    """A part of a scope that is in another file."""

    scope: DIScope = parameter(_SCOPE)
    file: DIFileAttr | None = optional(_FILE)
    discriminator: int = parameter(UINT32, kw_only=True)


class DIModuleAttr(DIScope, name="llvm.di_module"):
    file: DIFileAttr | None = optional(_FILE)
    scope: DIScope | None = optional(_SCOPE)
    name: str | None = text()
    config_macros: str | None = text()
    include_path: str | None = text()
    apinotes: str | None = text()
    line: int = number()
    is_decl: bool = switch()


class DINamespaceAttr(DIScope, name="llvm.di_namespace"):
    name: str | None = text()
    scope: DIScope | None = optional(_SCOPE)
    export_symbols: bool = parameter(BOOLEAN, kw_only=True)


class DICommonBlockAttr(DIScope, name="llvm.di_common_block"):
    scope: DIScope = parameter(_SCOPE)
    decl: DIGlobalVariableAttr | None = optional(nested("di_global_variable"))
    name: str = parameter(TEXT, kw_only=True)
    file: DIFileAttr | None = optional(_FILE)
    line: int = number()


class DILocalVariableAttr(DIVariable, name="llvm.di_local_variable"):
    """`arg` counts parameters from 1, and is 0 for other variables."""

    scope: DIScope = parameter(_SCOPE)
    name: str | None = text()
    file: DIFileAttr | None = optional(_FILE)
    line: int = number()
    arg: int = number()
    align_in_bits: int = number()
    source_type: DIType | None = optional(_TYPE, "type")
    flags: frozenset[str] = _flags(FLAGS)


class DIGlobalVariableAttr(DIVariable, name="llvm.di_global_variable"):
    scope: DIScope | None = optional(_SCOPE)
    name: str | None = text()
    linkage_name: str | None = text()
    file: DIFileAttr = parameter(_FILE, kw_only=True)
    line: int = parameter(UINT32, kw_only=True)
    source_type: DIType = parameter(_TYPE, name="type", kw_only=True)
    is_local_to_unit: bool = switch()
    is_defined: bool = switch()
    align_in_bits: int = number()


class DIGlobalVariableExpressionAttr(Metadata, name="llvm.di_global_variable_expression"):
    """Where a variable is, given the address of the global that has this attribute."""

    var: DIGlobalVariableAttr = parameter(nested("di_global_variable"))
    expr: DIExpressionAttr | None = optional(_EXPRESSION)


class DILabelAttr(DINode, name="llvm.di_label"):
    scope: DIScope = parameter(_SCOPE)
    name: str | None = text()
    file: DIFileAttr | None = optional(_FILE)
    line: int = number()


class DIImportedEntityAttr(DINode, name="llvm.di_imported_entity"):
    tag: str | None = optional(dwarf.TAG)
    scope: DIScope = parameter(_SCOPE, kw_only=True)
    entity: DINode = parameter(_NODE, kw_only=True)
    file: DIFileAttr | None = optional(_FILE)
    line: int = number()
    name: str | None = text()
    elements: Sequence[DINode] = several(_NODE)


class DIAnnotationAttr(DINode, name="llvm.di_annotation"):
    has_alias = False
    name: str = parameter(TEXT)
    value: str = parameter(TEXT)
