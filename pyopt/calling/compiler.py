"""From a module to loaded code: what `pyopt.jit` does."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from pyopt import native
from pyopt.calling.binding import bind_arguments
from pyopt.calling.callbacks import callbacks_of, can_guard_teams
from pyopt.calling.checking import Checks, guard_calls
from pyopt.calling.devices import lower_kernels
from pyopt.calling.entries import Entry, add_entry, add_hook_entry, entry_at, run_hook
from pyopt.calling.exports import exported_functions
from pyopt.calling.functions import CompiledFunction, Signature
from pyopt.dialects import bufferization, linalg, llvm
from pyopt.dialects.llvm.widths import check_native_widths
from pyopt.hints import Any, Callable, Iterator, Mapping, Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import (
    Attribute,
    BaseTensorType,
    CompileError,
    Operation,
    StringAttr,
    SymbolTables,
    bool_attr,
)
from pyopt.ir.operation import destroy
from pyopt.ir.symbols import SYMBOL_NAME, rename_references
from pyopt.native.guards import guard_symbols
from pyopt.native.programs import program_of
from pyopt.passes.transform.schedule import apply_schedule
from pyopt.pipeline import PassManager, parse_pipeline
from pyopt.rewrite import Rewriter
from pyopt.transforms.checks.checker import Failures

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
    checked: bool
    profile: bool
    bind: Mapping[str, Mapping[int, Any]]
    opt_level: int
    shared_libs: Sequence[str]
    gpu: str


class LoweredModule:
    """`module` in LLVM IR, with an entry point for each public function. `module` is used up."""

    def __init__(self, module: Operation, options: Options) -> None:
        target = native.Target()
        check_native_widths(module, target.data_layout)
        self._options = options
        self._location = module.location.resolved()
        for name, values in options.bind.items():
            bind_arguments(module, name, values)
        symbols, functions = SymbolTables(), exported_functions(module)
        self._signatures = {
            f"{_ENTRY_PREFIX}{index}": Signature(function, symbols)
            for index, function in enumerate(functions)
        }
        for function in functions:
            _set_on_tensors(function, bufferization.BUFFER_LAYOUT, None)
        # Before functions are renamed, and checks get in the way.
        apply_schedule(module)
        scheduled = {function.symbol: function for function in exported_functions(module)}
        for signature in self._signatures.values():
            signature.follow(scheduled.get(signature.name))
        for function in scheduled.values():  # bufferization is to copy rather than write to them
            _set_on_tensors(function, bufferization.WRITABLE, bool_attr(False))
        self._device = lower_kernels(module, options.gpu)
        _allow_copied_destinations(module)
        ops = module.regions[0].ops
        defined = [op for op in ops if isinstance(op, Function) and not op.is_declaration]
        names = rename_functions(module, defined)
        owns_teams = not options.shared_libs or can_guard_teams(module)
        # If a member of libomp's team returned early, the others would wait for it forever.
        callbacks = callbacks_of(module) if owns_teams else set()
        checks = Checks(module, names) if options.checked else None
        self._failures = checks.failures if checks else Failures()
        self._guard: Callable[[Entry], Entry] = lambda entry: entry
        if self._device:
            from pyopt.calling.faults import raise_cuda_errors, raise_faults

            raise_faults(module, checks.failures if checks else None)
            if options.gpu == "cuda":  # even without checks: these are no faults of the program
                self._guard = raise_cuda_errors(module, self._failures)

        tuning = f"threads={options.threads} profile={options.profile:d}"
        optimize = f"optimize{{{tuning}}}," if options.optimize else ""
        pipeline = parse_pipeline(f"{optimize}lower-to-llvm", module.name)
        PassManager([checks] if checks else [], verify_each=False).run(pipeline, module)
        if any(signature.takes_views for signature in self._signatures.values()):
            _allow_negative_strides(module)
        lowered = {function.sym_name: function for function in module.find(llvm.Func)}
        entries = [
            add_entry(name, lowered[names[s.name]], s.arguments, s.results)
            for name, s in self._signatures.items()
            if not s.problem
        ]
        if checks:
            checks.finish(entries + add_hook_entry(module), callbacks)
        elif self._failures:
            guard_calls(module, entries, self._failures)
        self._symbols = guard_symbols() if checks or self._failures else {}
        self._guards_teams = owns_teams and bool(self._failures)
        self._ir, self._data = program_of(module, target)
        destroy(module)

    def load(self) -> CompiledModule:
        """This needs no lock, and other threads may compile meanwhile."""
        options = self._options
        try:
            library = native.Library(
                self._ir,
                opt_level=options.opt_level,
                # On plain loop nests, unrolling takes most of LLVM's time.
                unroll=options.optimize or options.opt_level == 3,
                data=self._data,
                symbols=self._symbols | (self._device.symbols() if self._device else {}),
                shared_libs=options.shared_libs,
                guards_teams=self._guards_teams,
                run_hook=partial(run_hook, self._failures) if self._failures else None,
            )
        except native.NativeError as error:
            raise CompileError(self._location, str(error)) from None
        failures, guard = self._failures, self._guard
        return CompiledModule(
            {
                s.name: CompiledFunction(
                    s, guard(entry_at(library, name, bool(failures))), failures
                )
                for name, s in self._signatures.items()
            }
        )


def _set_on_tensors(function: Function, name: str, value: Attribute | None) -> None:
    attrs = function.argument_attrs()
    for type, entries in zip(function.argument_types, attrs):
        if isinstance(type, BaseTensorType):
            entries.pop(name, None)
            entries |= {name: value} if value else {}
    function.set_argument_attrs(attrs)


def _allow_copied_destinations(module: Operation) -> None:
    """A tensor that must be written in place may be an argument, which is never written."""
    for op in module.find(bufferization.MaterializeInDestination):
        if op.results and op.type.has_rank:
            Rewriter(op).replace(op, linalg.Copy([op.source], [op.dest]))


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
