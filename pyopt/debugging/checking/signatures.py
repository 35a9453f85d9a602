"""How generated data crosses into compiled code and back. Unlike `pyopt.jit`, it needs no NumPy."""

from __future__ import annotations

import ctypes
import itertools
import math
import struct
from random import Random

from pyopt.calling.scalars import WORD, Call, Codec, UnsupportedTypeError
from pyopt.debugging.checking.data import TRIALS, Data, Element, Trial, power_of_two_above
from pyopt.dialects import llvm
from pyopt.hints import Iterator, Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import DYNAMIC, F32, MemRefType, TensorType, Type, VectorType

MOST_BYTES = 2**28  # in one argument or result
_MARGIN = 4096  # around a buffer, so that a stray access meets known bytes
_POINTEE = (1024,)  # what is behind a pointer, as an array of f32

_malloc = ctypes.CDLL(None).malloc
_malloc.argtypes, _malloc.restype = [ctypes.c_size_t], ctypes.c_void_p


class Slot(Codec):
    """An argument or a result. It is packed only in a child process, which frees nothing."""

    is_mutable = False
    """Whether the caller can see what a function does to an argument."""

    def __init__(self, element: Type, shape: Sequence[int]) -> None:
        self.element = Element(element)
        self.shape = tuple(shape)

    def shape_in(self, trial: Trial) -> tuple[int, ...]:
        return tuple(trial.extent if extent == DYNAMIC else extent for extent in self.shape)

    def fits(self, trial: Trial) -> bool:
        return math.prod(self.shape_in(trial)) * self.element.size <= MOST_BYTES

    def generate(self, trial: Trial, rng: Random) -> Data:
        shape = self.shape_in(trial)
        return Data(self.element, shape, self.element.generate(math.prod(shape), trial, rng))

    def read(self, packed: bytes) -> tuple[tuple[int, ...], bytes]:
        """The shape and the contents of a value in a frame."""
        raise NotImplementedError


class _Immediate(Slot):
    """A number or a vector. LLVM pads each row of a vector to a power of two."""

    def __init__(self, element: Type, shape: Sequence[int] = ()) -> None:
        super().__init__(element, shape)
        self._rows = math.prod(shape[:-1])
        self._row = math.prod(shape[-1:]) * self.element.size
        self._pitch = power_of_two_above(self._row)
        self.fields = [math.ceil(self._rows * self._pitch / WORD) * WORD]

    def pack(self, value: Data, call: Call) -> bytes:
        starts = range(0, len(value.contents), self._row)
        rows = [value.contents[start : start + self._row].ljust(self._pitch) for start in starts]
        return b"".join(rows).ljust(self.fields[0])

    def read(self, packed: bytes) -> tuple[tuple[int, ...], bytes]:
        starts = range(0, self._rows * self._pitch, self._pitch)
        return self.shape, b"".join(packed[start : start + self._row] for start in starts)


class _Buffer(Slot):
    """A tensor or a memref, which is passed as a descriptor."""

    def __init__(self, type: TensorType | MemRefType) -> None:
        super().__init__(type.element_type, type.shape)
        self.is_mutable = isinstance(type, MemRefType)
        self.fields = [WORD] * (3 + 2 * type.rank)
        as_memref = type if isinstance(type, MemRefType) else MemRefType(self.shape, F32)
        layout = as_memref.strides_and_offset()
        if layout is None or any(step != DYNAMIC and step < 0 for step in (*layout[0], layout[1])):
            raise UnsupportedTypeError(type)
        self._strides, self._offset = layout[0], max(layout[1], 0)

    def pack(self, value: Data, call: Call) -> bytes:
        strides: list[int] = []
        span = 1
        for extent, stride in zip(reversed(value.shape), reversed(self._strides)):
            strides.insert(0, span if stride == DYNAMIC else stride)
            span = max(span, extent * strides[0], span + (extent - 1) * strides[0])
        base = _allocate((self._offset + span) * self.element.size)
        taken = 0
        for address, size in self._runs(base, self._offset, value.shape, strides):
            ctypes.memmove(address, value.contents[taken : taken + size], size)
            taken += size
        # The function may free its argument, and the contents are to outlive that.
        words = (_malloc(1), base, self._offset, *value.shape, *strides)
        return struct.pack(f"<{len(words)}q", *words)

    def read(self, packed: bytes) -> tuple[tuple[int, ...], bytes]:
        _, base, offset, *extents = struct.unpack(f"<{len(self.fields)}q", packed)
        shape, strides = tuple(extents[: len(self.shape)]), extents[len(self.shape) :]
        if min(shape, default=0) < 0 or math.prod(shape) * self.element.size > MOST_BYTES:
            raise OverflowError(f"returns an array of shape {'x'.join(map(str, shape))}")
        runs = self._runs(base, offset, shape, strides)
        return shape, b"".join(itertools.starmap(ctypes.string_at, runs))

    def _runs(
        self, base: int, offset: int, shape: Sequence[int], strides: Sequence[int]
    ) -> Iterator[tuple[int, int]]:
        """The address and the size of each contiguous stretch of elements."""
        rank, length, size = len(shape), 1, self.element.size
        while rank and strides[rank - 1] == length:
            rank -= 1
            length *= shape[rank]
        for indices in itertools.product(*map(range, shape[:rank])):
            start = offset + sum(index * stride for index, stride in zip(indices, strides))
            yield base + start * size, length * size


class _Pointer(Slot):
    is_mutable = True

    def __init__(self) -> None:
        super().__init__(F32, _POINTEE)
        self.fields = [WORD]

    def pack(self, value: Data, call: Call) -> bytes:
        address = _allocate(len(value.contents))
        ctypes.memmove(address, value.contents, len(value.contents))
        return address.to_bytes(WORD, "little")

    def read(self, packed: bytes) -> tuple[tuple[int, ...], bytes]:
        size = math.prod(self.shape) * self.element.size
        return self.shape, ctypes.string_at(int.from_bytes(packed, "little"), size)


def _allocate(size: int) -> int:
    address: int | None = _malloc(size + 3 * _MARGIN)
    if address is None:
        raise OverflowError("needs more memory than there is")
    return address + 2 * _MARGIN - address % _MARGIN


def _slot(type: Type, role: str) -> Slot:
    try:
        if isinstance(type, TensorType | MemRefType):
            return _Buffer(type)
        if isinstance(type, VectorType) and not type.is_scalable:
            vector = _Immediate(type.element_type, type.shape)
            if vector.element.size * 8 == type.element_type.width:  # others are packed as bits
                return vector
        if type is llvm.PTR and role == "takes":
            return _Pointer()
        return _Immediate(type)
    except UnsupportedTypeError:
        raise UnsupportedTypeError(f"it {role} a value of type '{type}'") from None


class Signature:
    """How to call a function. Raises `UnsupportedTypeError` if that cannot be done."""

    def __init__(self, function: Function) -> None:
        self.name = function.symbol
        self.arguments = [_slot(type, "takes") for type in function.argument_types]
        self.results = [_slot(type, "returns") for type in function.result_types]

    def trials(self) -> list[Trial]:
        fitting = [trial for trial in TRIALS if all(slot.fits(trial) for slot in self.arguments)]
        return fitting if self.arguments else fitting[:1]

    def inputs(self, trial: Trial) -> list[Data]:
        """They depend on nothing that a lowering changes, such as a tensor becoming a memref."""
        return [
            slot.generate(trial, Random(f"{TRIALS.index(trial)} {index}"))
            for index, slot in enumerate(self.arguments)
        ]

    def is_like(self, other: Signature) -> bool:
        """Whether both take the same inputs, and their results can be compared."""

        def essence(signature: Signature) -> object:
            return (
                [(s.element.part, s.element.parts, s.shape) for s in signature.arguments],
                [(s.element.part, s.element.parts) for s in signature.results],
            )

        return essence(self) == essence(other)
