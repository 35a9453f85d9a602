"""A whole module: its settings, then its symbols."""

from __future__ import annotations

import re

from pyopt.builtin import Module
from pyopt.dialects import llvm
from pyopt.dialects.llvm.importing import symbols
from pyopt.dialects.llvm.importing.calls import intrinsic_op
from pyopt.dialects.llvm.importing.importer import Callee, Importer, ImportOptions
from pyopt.dialects.llvm.importing.listing import Listing, text_of
from pyopt.dialects.llvm.importing.named_metadata import import_named_metadata
from pyopt.dialects.llvm.importing.symbols import Symbol
from pyopt.dialects.llvm.layout_spec import spec_of
from pyopt.ir import (
    ArrayAttr,
    CompileError,
    Diagnostic,
    FileLocation,
    Operation,
    Source,
    StringAttr,
    current_context,
)
from pyopt.machine import BITCODE_MAGIC
from pyopt.machine.errors import NativeError

_PARSER_ERROR = re.compile(r"<string>:(\d+):(\d+): error: (.*)")


def import_module(source: Source, start: int, limit: int, options: ImportOptions) -> Operation:
    """The module that is in `source` from `start` to `limit`, as text or as bitcode."""
    listing = Listing(_regular_text(source, start, limit), source.data.startswith(BITCODE_MAGIC))
    name = listing.settings.get("source_filename", "")
    im = Importer(listing, FileLocation(source.name if name == "<string>" else name, 0, 0), options)
    module = Module()
    module.location = im.location
    spec, unhandled = spec_of(listing.settings.get("datalayout", ""))
    for token in unhandled:
        im.warn(f"unhandled data layout token: {token}")
    module.set_attr("dlti.dl_spec", spec)
    module.set_attr("llvm.target_triple", StringAttr(listing.settings.get("triple", "")))
    module.set_attr(
        "llvm.module_asm", ArrayAttr([*map(StringAttr, filter(None, listing.assembly))])
    )
    im.b.at_end(module.regions[0].entry)
    _import_symbols(module, im)
    return module


def _regular_text(source: Source, start: int, limit: int) -> str:
    from pyopt.machine.reading import regular_text

    first_line = source.position(start)[0]
    whole = FileLocation(source.name, 0, 0)
    try:
        text, warnings = regular_text(source.data[start:limit])
    except NativeError as error:
        if found := _PARSER_ERROR.search(str(error)):
            place = FileLocation(source.name, first_line + int(found[1]) - 1, int(found[2]))
            raise CompileError(place, found[3]) from None
        raise CompileError(whole, f"invalid LLVM IR: {error}") from None
    if warnings:
        current_context().report(Diagnostic("warning", whole, warnings.strip()))
    return text


def _import_symbols(module: Operation, im: Importer) -> None:
    variables = [Symbol(source, im) for source in im.listing.variables]
    functions = [Symbol(source, im) for source in im.listing.functions]
    for symbol in (*functions, *[v for v in variables if v.kind == "ifunc"]):
        im.callees[symbol.source.name] = Callee(symbol.type, symbol.attributes)
    _import_comdats([*variables, *functions], im)
    for symbol in variables:
        if symbol.kind in ("global", "constant"):
            symbols.import_variable(symbol, im)
    last_variable = module.regions[0].entry.last
    import_named_metadata(module, im)
    for symbol in functions:
        if not intrinsic_op(text_of(symbol.source.name)):
            symbols.import_function(symbol, im)
    im.b.after(last_variable) if last_variable else im.b.at_start(module.regions[0].entry)
    im.b.location = im.location
    for kind, convert in (("alias", symbols.import_alias), ("ifunc", symbols.import_ifunc)):
        for symbol in variables:
            if symbol.kind == kind:
                convert(symbol, im)


def _import_comdats(users: list[Symbol], im: Importer) -> None:
    names = dict.fromkeys([user.comdat for user in users if user.comdat])
    if names:
        with im.b.at_end(im.b.insert(llvm.Comdat(symbols.COMDATS)).body.entry):
            for name in names:
                im.b.insert(llvm.ComdatSelector(text_of(name), im.listing.entities[name][1]))
