"""A compiled function as a Python callable."""

from __future__ import annotations

import ctypes
import struct

from pyopt.analysis.aliases import buffers_among, may_be_written, targets_of
from pyopt.analysis.graphs import reachable
from pyopt.calling.assumptions import assumptions
from pyopt.calling.entries import Entry
from pyopt.calling.scalars import Call, Codec, UnsupportedTypeError, scalar_codec
from pyopt.dialects import llvm, memref
from pyopt.hints import Any, Sequence
from pyopt.interfaces.functions import Call as CallOp
from pyopt.interfaces.functions import Function
from pyopt.interfaces.views import View
from pyopt.ir import (
    BaseMemRefType,
    BaseTensorType,
    FunctionType,
    MemRefType,
    SymbolTables,
    Type,
    Value,
)
from pyopt.transforms.checks.checker import Failures

_INTEGERS = struct.Struct("<2q")  # that a failure leaves at the start of the frame


class Signature:
    """How to call a function, as read from it before it is lowered.

    `problem` says why it cannot be called from Python, if it cannot.
    """

    def __init__(self, function: Function, symbols: SymbolTables) -> None:
        self.name = function.symbol
        self.type = FunctionType(function.argument_types, function.result_types)
        parameters = function.function_body.arguments
        self.tensors = [p.index for p in parameters if isinstance(p.type, BaseTensorType)]
        self.memrefs = [p.index for p in parameters if isinstance(p.type, BaseMemRefType)]
        self.written = [i for i in self.memrefs if may_be_written(parameters[i], symbols)]
        self.overwritten: list[int] = []  # tensors
        self.distinct = {
            pair: flag
            for pair, flag in assumptions(function).items()
            if set(pair) <= set(self.memrefs) and set(pair) & set(self.written)
        }
        self.takes_views = any(_may_be_view(p.type) for p in parameters)
        self.arguments: list[Codec] = []
        self.results: list[Codec] = []
        self.problem = ""
        try:
            self.arguments = [_codec(p.type, p.index in self.written) for p in parameters]
            self.results = [_codec(type) for type in function.result_types]
        except UnsupportedTypeError as error:
            self.problem = str(error)
        for index in self.memrefs:
            if _is_freed(parameters[index], symbols):
                self.problem = f"it frees argument {index}, whose memory is NumPy's"

    def follow(self, function: Function | None) -> None:
        """Takes in what a schedule has made of the function, which may have been bufferized."""
        if isinstance(function, llvm.Func):
            self.overwritten = self.tensors
            return
        counts = len(self.type.inputs), len(self.type.results)
        if not function or (len(function.argument_types), len(function.result_types)) != counts:
            self.problem = "the schedule has changed its arguments or results"
            return
        symbols, parameters = SymbolTables(), function.function_body.arguments
        buffers = buffers_among(parameters[index] for index in self.tensors)
        self.overwritten = [buffer.index for buffer in buffers if may_be_written(buffer, symbols)]

    def subject(self, index: int) -> str:
        """How a message about an argument starts."""
        return f"argument {index} of '{self.name}' ({self.type.inputs[index]})"


def _is_freed(buffer: Value, symbols: SymbolTables) -> bool:
    """Whether an op frees `buffer` itself, rather than a choice of it and others."""

    def copies(value: Value) -> list[Value]:
        views = [use for use in value.uses if isinstance(use.op, View)]
        calls = [use for use in value.uses if isinstance(use.op, CallOp)]
        passed = [target for use in calls for target in targets_of(use, symbols) if target.owner]
        return passed + [target for use in views for target in targets_of(use)]

    users = [user for value in reachable([buffer], copies) for user in value.users]
    return any(isinstance(user, memref.Dealloc | memref.Realloc) for user in users)


def _may_be_view(type: Type) -> bool:
    is_contiguous = isinstance(type, MemRefType) and type.has_identity_layout
    return isinstance(type, BaseMemRefType) and not is_contiguous


def _codec(type: Type, is_written: bool = False) -> Codec:
    if not isinstance(type, BaseMemRefType | BaseTensorType):
        return scalar_codec(type)
    try:
        from pyopt.calling.arrays import Array
    except ModuleNotFoundError as error:
        if error.name != "numpy":
            raise
        raise UnsupportedTypeError("arrays need NumPy: pip install 'pyopt-mlir[numpy]'") from None
    return Array(type, is_written)


class CompiledFunction:
    """Returns None, the one result, or a tuple of several. The call releases the GIL."""

    def __init__(self, signature: Signature, entry: Entry, failures: Failures) -> None:
        self.__name__ = signature.name
        self._signature = signature
        self._entry = entry
        self._failures = failures
        end = sum(sum(codec.fields) for codec in signature.arguments)
        self._results: list[tuple[Codec, slice]] = []
        for codec in signature.results:
            self._results.append((codec, slice(end, end := end + sum(codec.fields))))
        self._frame_type = ctypes.c_char * max(end, _INTEGERS.size)

    def __repr__(self) -> str:
        return f"<compiled function {self.__name__}{self._signature.type}>"

    def __call__(self, *arguments: Any) -> Any:
        call, frame = Call(), self._frame_type()
        frame.raw = self._pack(arguments, call)
        if number := self._entry(frame):
            raise self._failures.exception(number, *_INTEGERS.unpack_from(frame))
        if not self._results:
            return None
        data = frame.raw
        if len(self._results) == 1:
            codec, place = self._results[0]
            return codec.unpack(data[place], call)
        return tuple([codec.unpack(data[place], call) for codec, place in self._results])

    def _pack(self, arguments: Sequence[Any], call: Call) -> bytes:
        signature = self._signature
        if signature.problem:
            raise TypeError(f"'{signature.name}' cannot be called: {signature.problem}")
        if (count := len(signature.arguments)) != len(arguments):
            expected = f"{count} argument{'' if count == 1 else 's'}"
            raise TypeError(f"'{signature.name}' takes {expected}, not {len(arguments)}")
        if signature.overwritten or (signature.tensors and signature.written):
            from pyopt.calling.overlaps import separated

            arguments = separated(
                arguments, signature.tensors, signature.written, signature.overwritten
            )
        pieces: list[bytes] = []
        try:
            for codec, argument in zip(signature.arguments, arguments):
                pieces.append(codec.pack(argument, call))
        except (TypeError, ValueError, OverflowError) as error:
            raise type(error)(f"{signature.subject(len(pieces))} {error}") from None
        if signature.distinct:
            self._check_distinct(arguments)
        return b"".join(pieces)

    def _check_distinct(self, arguments: Sequence[Any]) -> None:
        from pyopt.calling.overlaps import share_memory

        for (first, second), flag in self._signature.distinct.items():
            if share_memory(arguments[first], arguments[second]):
                raise ValueError(
                    f"{self._signature.subject(second)} overlaps argument {first}, which "
                    f"--{flag} took to be distinct from it; pass a copy"
                )
