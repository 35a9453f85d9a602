"""Compiles functions, and calls them in child processes."""

from __future__ import annotations

import ctypes
import os
import re
import resource
import signal
import tempfile
import time

from pyopt import native
from pyopt.calling.compiler import rename_functions
from pyopt.calling.entries import add_entry
from pyopt.calling.scalars import Call
from pyopt.debugging.checking.data import Data, Trial
from pyopt.debugging.checking.guards import Guards
from pyopt.debugging.checking.signatures import Signature
from pyopt.dialects import llvm
from pyopt.dialects.llvm.translate import translate
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import CompileError, Context, Operation, Type, current_context
from pyopt.ir.operation import destroy
from pyopt.machine.isolation import ChildDied, libc, run_in_child
from pyopt.machine.target import Target
from pyopt.pipeline import PassManager, parse_pipeline

_Entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
_ADDRESS = re.compile(r"(?<=base@ = )\S+")  # in what printMemref prints
_MOST_OUTPUT = 2**24
_STDOUT = 1
_M_PERTURB = -6  # makes glibc fill the memory that it hands out and takes back
_PATIENCE = 10  # the limit in real time, as a multiple of that in CPU time


class BuildError(Exception):
    """The functions cannot be compiled."""


class Outcome:
    """What one call did: its `values` by their descriptions and its output, or how it failed."""

    def __init__(self, failure: str = "", has_timed_out: bool = False) -> None:
        self.failure = failure
        self.has_timed_out = has_timed_out
        self.values: dict[str, Data] = {}
        self.printed = ""
        self.seconds = 0.0


class Program:
    """The functions of `module` that have these signatures, compiled. `module` is used up.

    An `is_wary` program differs from a plain one only where the behaviour is undefined: it has
    guards, it is optimised, and its memory starts out with other contents.
    """

    def __init__(
        self, module: Operation, signatures: Sequence[Signature], is_wary: bool = False
    ) -> None:
        self._is_wary = is_wary
        self._entries = {s.name: f"pyopt.check.{index}" for index, s in enumerate(signatures)}
        self.lowered_types: dict[str, Type] = {}
        outer = current_context()
        silent = Context(True, outer.mlir_version, report=lambda _: None)
        try:
            with silent:
                ir = self._lower(module, signatures)
            self._library = native.Library(ir, opt_level=2 if is_wary else 0)
        except CompileError as error:
            raise BuildError(error.diagnostics[0].message) from None
        except native.NativeError as error:
            raise BuildError(str(error)) from None
        finally:
            destroy(module)

    def _lower(self, module: Operation, signatures: Sequence[Signature]) -> str:
        functions = [op for op in module.regions[0].ops if isinstance(op, Function)]
        names = rename_functions(module, [f for f in functions if not f.is_declaration])
        manager = PassManager([Guards(module)] if self._is_wary else [], verify_each=False)
        manager.run(parse_pipeline("lower-to-llvm", module.name), module)
        lowered = {function.sym_name: function for function in module.find(llvm.Func)}
        for s in signatures:
            function = lowered.get(names[s.name])
            count = sum(len(slot.fields) for slot in s.arguments)
            if function is None or len(function.argument_types) != count:
                raise BuildError("it is not lowered to the usual calling convention")
            self.lowered_types[s.name] = function.function_type
            add_entry(self._entries[s.name], function, s.arguments, s.results)
        return translate(module, Target().data_layout)

    def close(self) -> None:
        self._library.close()

    def call(self, signature: Signature, trial: Trial, seconds: float) -> Outcome:
        """Calls a function for at most `seconds` of CPU time. Each call starts afresh."""
        entry = self._library.address(self._entries[signature.name])
        observed = [
            *[(f"argument {i}", s) for i, s in enumerate(signature.arguments) if s.is_mutable],
            *[(f"result {i}", s) for i, s in enumerate(signature.results)],
        ]
        with tempfile.TemporaryFile() as output:

            def work() -> tuple[float, list[tuple[tuple[int, ...], bytes]]]:
                _confine(output.fileno(), filler=0x5A if self._is_wary else 0xC3)
                return _call(entry, signature, trial, seconds)

            try:
                taken, values = run_in_child(work, capture_stderr=True).value
            except OverflowError as error:
                return Outcome(str(error))
            except ChildDied as death:
                if -death.status in (signal.SIGPROF, signal.SIGALRM):
                    return Outcome(f"does not finish in {seconds:g} s", has_timed_out=True)
                return Outcome(f"ends with {death}" if death.status >= 0 else f"crashes ({death})")
            output.seek(0)
            outcome = Outcome()
            outcome.printed = _ADDRESS.sub("...", output.read().decode(errors="backslashreplace"))
        outcome.seconds = taken
        for (label, slot), (shape, contents) in zip(observed, values):
            outcome.values[label] = Data(slot.element, shape, contents)
        return outcome


def _confine(output: int, filler: int) -> None:
    os.dup2(output, _STDOUT)
    for limit in (signal.SIGPROF, signal.SIGALRM, signal.SIGXFSZ):
        signal.signal(limit, signal.SIG_DFL)
    if resource.getrlimit(resource.RLIMIT_FSIZE)[0] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_FSIZE, (_MOST_OUTPUT, _MOST_OUTPUT))
    if hasattr(libc, "mallopt"):
        libc.mallopt(_M_PERTURB, filler)


def _call(
    entry: int, signature: Signature, trial: Trial, seconds: float
) -> tuple[float, list[tuple[tuple[int, ...], bytes]]]:
    """The time taken, and then the mutable arguments and the results."""
    arguments, call = signature.arguments, Call()
    packed = [slot.pack(data, call) for slot, data in zip(arguments, signature.inputs(trial))]
    start = sum(map(len, packed))
    size = start + sum(sum(slot.fields) for slot in signature.results)
    frame = ctypes.create_string_buffer(b"".join(packed), size + 1)

    started = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, seconds * _PATIENCE)
    _Entry(entry)(frame)
    signal.setitimer(signal.ITIMER_PROF, 0)
    taken = time.process_time() - started

    values = [slot.read(words) for slot, words in zip(arguments, packed) if slot.is_mutable]
    for slot in signature.results:
        values.append(slot.read(frame.raw[start : start + sum(slot.fields)]))
        start += sum(slot.fields)
    return taken, values
