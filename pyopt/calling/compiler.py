"""From a module to loaded code: what `pyopt.jit` does."""

from __future__ import annotations

from dataclasses import dataclass, replace

from pyopt import native
from pyopt.calling.entries import Entry, add_entry, entry_at
from pyopt.calling.exports import exported_functions
from pyopt.calling.functions import CompiledFunction, Signature
from pyopt.dialects import llvm
from pyopt.dialects.llvm.widths import check_native_widths
from pyopt.hints import Iterator, Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import (
    BaseTensorType,
    CompileError,
    Operation,
    StringAttr,
    SymbolTables,
    bool_attr,
    current_context,
)
from pyopt.ir.symbols import SYMBOL_NAME, rename_references
from pyopt.native.programs import program_of
from pyopt.pipeline import PassManager, parse_pipeline

# A function named like one of the C library's, such as `exp`, would otherwise take its place.
_FUNCTION_PREFIX = "pyopt.function."
_ENTRY_PREFIX = "pyopt.entry."


class CompiledModule:
    """The public functions of a module: as attributes, and by `module["any name"]`."""

    def __init__(self, functions: dict[str, CompiledFunction]) -> None:
        self.__functions = functions

    def __getattr__(self, name: str) -> CompiledFunction:
        functions: dict[str, CompiledFunction] = vars(self).get("_CompiledModule__functions", {})
        if name not in functions:
            known = ", ".join(functions) or "none"
            raise AttributeError(f"the module has no public function '{name}'; it has {known}")
        return functions[name]

    def __getitem__(self, name: str) -> CompiledFunction:
        return self.__functions[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.__functions)

    def __dir__(self) -> list[str]:
        return list(self)

    def __repr__(self) -> str:
        return f"<compiled module: {', '.join(self)}>"


@dataclass(frozen=True)
class Options:
    """The keywords of `pyopt.jit`."""

    optimize: bool
    threads: int
    opt_level: int
    shared_libs: Sequence[str]


def compile_module(module: Operation, options: Options) -> CompiledModule:
    """Lowers `module`, which is of no use afterwards, and loads it."""
    check_native_widths(module, native.Target().data_layout)
    symbols = SymbolTables()
    signatures = [Signature(function, symbols) for function in exported_functions(module)]
    guarded = [s for s in signatures if options.optimize and s.may_overlap]
    source, context = module.clone() if guarded else module, current_context()

    def load_variant(variant: Operation, signature: Signature, optimize: bool) -> Entry:
        with context:
            return _load(variant, [signature], replace(options, optimize=optimize))[0]

    functions: dict[str, CompiledFunction] = {}
    for signature, entry in zip(signatures, _load(module, signatures, options)):
        if signature in guarded:
            from pyopt.calling.variants import GuardedFunction

            functions[signature.name] = GuardedFunction(signature, entry, source, load_variant)
        else:
            functions[signature.name] = CompiledFunction(signature, entry)
    return CompiledModule(functions)


def _load(module: Operation, signatures: list[Signature], options: Options) -> list[Entry]:
    """An entry point for each signature."""
    for function in exported_functions(module):
        _protect_tensors(function)
    ops = module.regions[0].ops
    defined = [op for op in ops if isinstance(op, Function) and not op.is_declaration]
    names = rename_functions(module, defined)

    optimize = f"optimize{{threads={options.threads}}}," if options.optimize else ""
    pipeline = parse_pipeline(f"{optimize}lower-to-llvm", module.name)
    PassManager(verify_each=False).run(pipeline, module)
    if any(signature.takes_views for signature in signatures):
        _allow_negative_strides(module)
    lowered = {function.sym_name: function for function in module.find(llvm.Func)}
    entries = {f"{_ENTRY_PREFIX}{index}": s for index, s in enumerate(signatures)}
    for entry, signature in entries.items():
        if not signature.problem:
            function = lowered[names[signature.name]]
            add_entry(entry, function, signature.arguments, signature.results)
    library = _link(module, options)
    return [entry_at(library, entry) for entry in entries]


def _link(module: Operation, options: Options) -> native.Library:
    (ir, data), level = program_of(module, native.Target()), options.opt_level
    unroll = options.optimize or level == 3  # on plain loop nests it takes most of LLVM's time
    try:
        return native.Library(
            ir, opt_level=level, unroll=unroll, data=data, shared_libs=options.shared_libs
        )
    except native.NativeError as error:
        raise CompileError(module.location, str(error)) from None


def _protect_tensors(function: Function) -> None:
    """Makes bufferization copy a tensor argument rather than write to it."""
    attrs = function.argument_attrs()
    for type, entries in zip(function.argument_types, attrs):
        if isinstance(type, BaseTensorType):
            entries["bufferization.writable"] = bool_attr(False)
            entries.pop("bufferization.buffer_layout", None)
    function.set_argument_attrs(attrs)


def _allow_negative_strides(module: Operation) -> None:
    """Lowering promises LLVM that addresses only go up, which a reversed view would break."""
    for op in module.walk():
        if isinstance(op, llvm.GEP):
            op.no_wrap -= {"nuw"}
        elif isinstance(op, llvm.Add | llvm.Mul):
            op.overflow -= {"nuw"}


def rename_functions(module: Operation, functions: list[Function]) -> dict[str, str]:
    names = {f.symbol: f"{_FUNCTION_PREFIX}{index}" for index, f in enumerate(functions)}
    rename_references(module, names)
    for function in functions:
        function.set_attr(SYMBOL_NAME, StringAttr(names[function.symbol]))
    return names
