"""A compiled function as a Python callable."""

from __future__ import annotations

import ctypes

from pyopt.calling.scalars import Call, Codec, UnsupportedTypeError, scalar_codec
from pyopt.calling.writes import may_be_written
from pyopt.hints import TYPE_CHECKING, Any
from pyopt.interfaces.functions import Function
from pyopt.ir import BaseMemRefType, BaseTensorType, FunctionType, MemRefType, SymbolTables, Type

if TYPE_CHECKING:
    from pyopt.native import Library

_Entry = ctypes.CFUNCTYPE(None, ctypes.c_void_p)


class Signature:
    """How to call a function, as read from it before it is lowered.

    `problem` says why it cannot be called from Python, if it cannot.
    """

    def __init__(self, function: Function, symbols: SymbolTables) -> None:
        self.name = function.symbol
        self.type = FunctionType(function.argument_types, function.result_types)
        parameters = function.function_body.arguments
        self.tensors = [p.index for p in parameters if isinstance(p.type, BaseTensorType)]
        self.written = [
            p.index
            for p in parameters
            if isinstance(p.type, BaseMemRefType) and may_be_written(p, symbols)
        ]
        self.takes_views = any(_may_be_view(p.type) for p in parameters)
        self.arguments: list[Codec] = []
        self.results: list[Codec] = []
        self.problem = ""
        try:
            self.arguments = [_codec(p.type, p.index in self.written) for p in parameters]
            self.results = [_codec(type) for type in function.result_types]
        except UnsupportedTypeError as error:
            self.problem = str(error)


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

    def __init__(self, signature: Signature, library: Library, entry: str) -> None:
        self.__name__ = signature.name
        self._signature = signature
        self._library = library  # the code lives as long as this does
        self._entry = _Entry(0 if signature.problem else library.address(entry))
        self._result_sizes = [sum(codec.fields) for codec in signature.results]

    def __repr__(self) -> str:
        return f"<compiled function {self.__name__}{self._signature.type}>"

    def __call__(self, *arguments: Any) -> Any:
        call = Call()
        packed = self._pack(list(arguments), call)
        frame = ctypes.create_string_buffer(packed, len(packed) + sum(self._result_sizes))
        self._entry(frame)
        data, start = frame.raw, len(packed)
        results = []
        for codec, size in zip(self._signature.results, self._result_sizes):
            results.append(codec.unpack(data[start : start + size], call))
            start += size
        return tuple(results) if len(results) > 1 else results[0] if results else None

    def _pack(self, arguments: list[Any], call: Call) -> bytes:
        signature = self._signature
        if signature.problem:
            raise TypeError(f"'{signature.name}' cannot be called: {signature.problem}")
        if (count := len(signature.arguments)) != len(arguments):
            expected = f"{count} argument{'' if count == 1 else 's'}"
            raise TypeError(f"'{signature.name}' takes {expected}, not {len(arguments)}")
        if signature.tensors and signature.written:
            from pyopt.calling.arrays import separate

            separate(arguments, signature.tensors, signature.written)
        pieces = []
        for index, codec in enumerate(signature.arguments):
            try:
                pieces.append(codec.pack(arguments[index], call))
            except (TypeError, ValueError, OverflowError) as error:
                subject = f"argument {index} of '{signature.name}' ({signature.type.inputs[index]})"
                raise type(error)(f"{subject} {error}") from None
        return b"".join(pieces)
