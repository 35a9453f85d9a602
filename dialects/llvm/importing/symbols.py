"""Functions, global variables, aliases and comdats."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.importing import attributes
from pyopt.dialects.llvm.importing.annotations import annotate
from pyopt.dialects.llvm.importing.constants import attribute_of, value
from pyopt.dialects.llvm.importing.functions import import_body
from pyopt.dialects.llvm.importing.importer import Importer
from pyopt.dialects.llvm.importing.instructions import number_in
from pyopt.dialects.llvm.importing.listing import Definition, text_of
from pyopt.dialects.llvm.importing.reader import Keywords, Node, Operand, Reader
from pyopt.hints import Any
from pyopt.ir import ArrayAttr, Operation, Region, SymbolRefAttr, Type

COMDATS = "__llvm_global_comdat"
_STRUCTORS = {"@llvm.global_ctors": llvm.GlobalCtors, "@llvm.global_dtors": llvm.GlobalDtors}
_WITH_OPERANDS = ("prefix", "prologue", "personality")
_PLACEMENT = {"unnamed_addr", "local_unnamed_addr", "addrspace", "section", "partition", "comdat"}
_PLACEMENT |= {"align", "gc", "code_model", "sanitize_address_dyninit", "no_sanitize_address"}


class Symbol:
    """The parts of a definition or a declaration. `kind` is "function", "global", "alias", ..."""

    def __init__(self, source: Definition, im: Importer) -> None:
        self.source = source
        self.attachments: list[tuple[str, Node]] = []
        self.operands: dict[str, Operand] = {}  # the initial value, the personality and such
        self.parameters: list[tuple[Type, Keywords, str]] = []
        r = im.reader(source.tokens)
        if r.take() in ("define", "declare"):
            self._read_details(r)
            self.kind, self.prefix = "function", r.keywords()
            self.type = self._read_signature(r)
        else:
            r.take()
            self.prefix = r.keywords()
            self.kind, self.type = [*self.prefix][-1], r.type()
            self._read_value(r)
        self.details = self._read_details(r)
        self.words = self.prefix | self.details

    def _read_signature(self, r: Reader) -> Type:
        def read_parameter() -> bool:
            if r.accept("..."):
                return True
            self.parameters.append((r.type(), r.attributes(), r.take() if r.next[0] == "%" else ""))
            return False

        result, _ = r.type(), r.take()
        is_variadic = any(r.listed(read_parameter))
        return llvm.FunctionType(result, tuple([p[0] for p in self.parameters]), is_variadic)

    def _read_value(self, r: Reader) -> None:
        if self.kind in ("alias", "ifunc"):
            r.take()  # an expression comes without its type, which is that of its last pointer
            spaces = [n for word, n in zip(r.tokens, r.tokens[2:]) if word == "addrspace"]
            pointer = llvm.PointerType(int(spaces[-1]) if spaces else 0)
            self.operands["value"] = r.operand(None if r.is_at_type else pointer)
        elif self.prefix.keys().isdisjoint({"external", "extern_weak"}):
            self.operands["value"] = r.operand(self.type)

    def _read_details(self, r: Reader) -> Keywords:
        details: Keywords = {}
        is_header = r.position == 1  # where a declaration has its metadata
        while r.next[0] == "!" or not (is_header or r.is_at_end or r.next == "{"):
            if r.next[0] == "!":
                self.attachments.append((text_of(r.take()), r.metadata()))
            elif r.next in _WITH_OPERANDS:
                name = r.take()
                self.operands[name] = r.operand()
            elif not r.accept(","):
                details |= r.keywords(*_WITH_OPERANDS)
        return details

    @property
    def attributes(self) -> Keywords:
        return {word: tokens for word, tokens in self.details.items() if word not in _PLACEMENT}

    @property
    def comdat(self) -> str | None:
        given = self.details.get("comdat")
        return None if given is None else given[0] if given else f"${self.source.name[1:]}"

    def _choice(self, cases: dict[str, int], default: str) -> str:
        return next((word for word in self.words if word in cases), default)

    def linkage_fields(self, im: Importer) -> dict[str, Any]:
        """Being local or hidden implies `dso_local`."""
        linkage = self._choice(enums.LINKAGE.cases, "external")
        visibility = self._choice(enums.VISIBILITY.cases, "")
        is_implied = linkage in ("private", "internal") or (visibility and linkage != "extern_weak")
        return {
            "sym_name": im.symbol(self.source.name),
            "linkage": linkage,
            "dso_local": bool(is_implied) or "dso_local" in self.words,
            "link_visibility": visibility,
            "unnamed_addr": self._choice(enums.UNNAMED_ADDRESS.cases, ""),
        }

    def placement_fields(self) -> dict[str, Any]:
        return {
            "alignment": number_in(self.details, "align"),
            "section": self.string("section"),
            "comdat": self.comdat and SymbolRefAttr(COMDATS, [text_of(self.comdat)]),
        }

    def string(self, word: str) -> str | None:
        return text_of(self.details[word][0]) if word in self.details else None


def import_function(symbol: Symbol, im: Importer) -> None:
    assert isinstance(symbol.type, llvm.FunctionType)
    attachments = dict(symbol.attachments)
    im.b.location = im.debug_info.function_location(attachments.pop("dbg", None))
    personality = symbol.operands.get("personality")
    is_named = personality is not None and personality.word[0] == "@"
    function = llvm.Func(
        function_type=symbol.type,
        cconv=attributes.convention_in(symbol.prefix, im),
        personality=im.symbol(personality.word) if personality and is_named else None,
        garbage_collector=symbol.string("gc"),
        **symbol.linkage_fields(im),
        **symbol.placement_fields(),
        **attributes.function_fields(symbol.attributes, im),
    )
    function.set_argument_attrs(
        [attributes.parameter_attributes(p[1], im) for p in symbol.parameters]
    )
    if function.result_types:
        function.set_result_attrs([attributes.parameter_attributes(symbol.prefix, im)])
    im.b.insert(function)
    annotate(function, attachments, symbol.source.name, im)
    if symbol.source.blocks:
        with im.b.guard():
            import_body(function, symbol.source, [name for *_, name in symbol.parameters], im)


def import_variable(symbol: Symbol, im: Importer) -> None:
    initial = symbol.operands.get("value")
    if symbol.source.name in _STRUCTORS and initial:
        im.b.insert(_structors(symbol.source.name, initial, im))
        return
    attribute = attribute_of(initial) if initial else None
    expressions = [node for kind, node in symbol.attachments if kind == "dbg"]
    variable = llvm.Global(
        global_type=symbol.type,
        value=attribute,
        constant=symbol.kind == "constant",
        thread_local="thread_local" in symbol.prefix,
        externally_initialized="externally_initialized" in symbol.prefix,
        addr_space=number_in(symbol.prefix, "addrspace") or 0,
        dbg_exprs=ArrayAttr([*map(im.debug_info.attribute, expressions)]) if expressions else None,
        target_specific_attrs=attributes.passed(symbol.attributes, im),
        **symbol.linkage_fields(im),
        **symbol.placement_fields(),
    )
    im.b.insert(variable)
    if initial and attribute is None:
        _initialize(variable.initializer, initial, im)


def _structors(name: str, table: Operand, im: Importer) -> Operation:
    rows = [row.parts for row in table.parts]
    if not all(row and row[1].word[0] == "@" and row[2].word[0] in "@n" for row in rows):
        raise im.error(f"unhandled global variable: {name}")
    data = [
        llvm.ZeroAttr() if r[2].word == "null" else SymbolRefAttr(im.symbol(r[2].word))
        for r in rows
    ]
    functions = [im.symbol(row[1].word) for row in rows]
    return _STRUCTORS[name](functions, [row[0].integer for row in rows], ArrayAttr(data))


def _initialize(region: Region, initial: Operand, im: Importer) -> None:
    with im.b.guard():
        im.start_region(region.blocks[0] if region.blocks else region.add_block())
        result = value(initial, im)
        im.b.at_end(im.entry)
        im.b.insert(llvm.Return(result))


def import_alias(symbol: Symbol, im: Importer) -> None:
    is_thread_local = "thread_local" in symbol.prefix
    alias = llvm.Alias(symbol.type, thread_local=is_thread_local, **symbol.linkage_fields(im))
    _initialize(im.b.insert(alias).initializer, symbol.operands["value"], im)


def import_ifunc(symbol: Symbol, im: Importer) -> None:
    resolver = symbol.operands["value"]
    if resolver.word[0] != "@":
        raise im.error(f"unhandled global ifunc: {symbol.source.name}")
    fields: dict[str, Any] = {"resolver": im.symbol(resolver.word), "resolver_type": resolver.type}
    im.b.insert(llvm.IFunc(i_func_type=symbol.type, **fields, **symbol.linkage_fields(im)))
