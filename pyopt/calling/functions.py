"""A compiled function as a Python callable."""

from __future__ import annotations

import ctypes

from pyopt.calling.entries import Entry
from pyopt.calling.scalars import Call, Codec, UnsupportedTypeError, scalar_codec
from pyopt.calling.sizes import size_rules
from pyopt.calling.writes import may_be_written
from pyopt.hints import Any, Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import BaseMemRefType, BaseTensorType, FunctionType, MemRefType, SymbolTables, Type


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
        self.size_rules = size_rules(function, symbols)
        self.takes_views = any(_may_be_view(p.type) for p in parameters)
        self.arguments: list[Codec] = []
        self.results: list[Codec] = []
        self.problem = ""
        try:
            self.arguments = [_codec(p.type, p.index in self.written) for p in parameters]
            self.results = [_codec(type) for type in function.result_types]
        except UnsupportedTypeError as error:
            self.problem = str(error)

    @property
    def may_overlap(self) -> bool:
        """Whether a call can pass memory that is written under one name and used under another."""
        return bool(self.written) and len(self.memrefs) > 1 and not self.problem

    def subject(self, index: int) -> str:
        """How a message about an argument starts."""
        return f"argument {index} of '{self.name}' ({self.type.inputs[index]})"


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

    def __init__(self, signature: Signature, entry: Entry) -> None:
        self.__name__ = signature.name
        self._signature = signature
        self._entry = entry
        end = sum(sum(codec.fields) for codec in signature.arguments)
        self._results: list[tuple[Codec, slice]] = []
        for codec in signature.results:
            self._results.append((codec, slice(end, end := end + sum(codec.fields))))
        self._frame_type = ctypes.c_char * end
        self._checked_shapes: list[object] = []
        self._arrays = signature.tensors + signature.memrefs

    def __repr__(self) -> str:
        return f"<compiled function {self.__name__}{self._signature.type}>"

    def __call__(self, *arguments: Any) -> Any:
        call, frame = Call(), self._frame_type()
        frame.raw = self._pack(arguments, call)
        self._entry_for(arguments)(frame)
        if not self._results:
            return None
        data = frame.raw
        if len(self._results) == 1:
            codec, place = self._results[0]
            return codec.unpack(data[place], call)
        return tuple([codec.unpack(data[place], call) for codec, place in self._results])

    def _entry_for(self, arguments: Sequence[Any]) -> Entry:
        """The code to run on `arguments`, which are valid."""
        return self._entry

    def _pack(self, arguments: Sequence[Any], call: Call) -> bytes:
        signature = self._signature
        if signature.problem:
            raise TypeError(f"'{signature.name}' cannot be called: {signature.problem}")
        if (count := len(signature.arguments)) != len(arguments):
            expected = f"{count} argument{'' if count == 1 else 's'}"
            raise TypeError(f"'{signature.name}' takes {expected}, not {len(arguments)}")
        if signature.tensors and signature.written:
            from pyopt.calling.overlaps import separated

            arguments = separated(arguments, signature.tensors, signature.written)
        pieces: list[bytes] = []
        try:
            for codec, argument in zip(signature.arguments, arguments):
                pieces.append(codec.pack(argument, call))
        except (TypeError, ValueError, OverflowError) as error:
            raise type(error)(f"{signature.subject(len(pieces))} {error}") from None
        if signature.size_rules:
            self._check_sizes(arguments)
        return b"".join(pieces)

    def _check_sizes(self, arguments: Sequence[Any]) -> None:
        shapes = [arguments[index].shape for index in self._arrays]
        if shapes != self._checked_shapes:
            for rule in self._signature.size_rules:
                if problem := rule.problem(arguments):
                    raise ValueError(f"{self._signature.subject(rule.extent.argument)} {problem}")
            self._checked_shapes = shapes
