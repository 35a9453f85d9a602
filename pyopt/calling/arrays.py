"""How NumPy arrays cross into compiled code as memref descriptors, and come back."""

from __future__ import annotations

import ctypes
import struct

import numpy as np
from numpy.typing import NDArray

from pyopt.calling.scalars import WORD, Call, Codec, UnsupportedTypeError, wrong_type
from pyopt.hints import Any, Sequence
from pyopt.ir import DYNAMIC, BaseTensorType, MemRefType, ShapedType
from pyopt.ir.types import contiguous_strides
from pyopt.passes.convert.llvm.memref.allocation import NEVER_ALLOCATED

_free = ctypes.CDLL(None).free
_free.argtypes, _free.restype = [ctypes.c_void_p], None

# The dtypes that an element type accepts. Results have the first.
_DTYPES = {
    "i1": ["bool"],
    "index": ["int64", "uint64"],
    **{f"i{width}": [f"int{width}", f"uint{width}"] for width in (8, 16, 32, 64)},
    **{f"si{width}": [f"int{width}"] for width in (8, 16, 32, 64)},
    **{f"ui{width}": [f"uint{width}"] for width in (8, 16, 32, 64)},
    **{f"f{width}": [f"float{width}"] for width in (16, 32, 64)},
    **{f"complex<f{width}>": [f"complex{2 * width}"] for width in (32, 64)},
}


class _Allocation:
    """Memory that compiled code has handed over. It is freed with the last array on it."""

    def __init__(self, address: int) -> None:
        self.address = address
        self.free = _free  # which outlives this module's globals at exit

    def __del__(self) -> None:
        self.free(self.address)


class _Window:
    """What NumPy makes an array of. The array keeps it, and so `owner`, alive."""

    def __init__(self, interface: dict[str, object], owner: object) -> None:
        self.__array_interface__ = interface
        self.owner = owner


class Array(Codec):
    """A tensor or a memref. `is_written` says whether the function may write to it."""

    def __init__(self, type: ShapedType, is_written: bool = False) -> None:
        names = _DTYPES.get(str(type.element_type))
        layout = type.strides_and_offset() if isinstance(type, MemRefType) else ((), 0)
        if names is None or layout is None:
            raise UnsupportedTypeError(f"'{type}' has no counterpart in NumPy")
        self.type = type
        self.dtypes = [np.dtype(name) for name in names]
        self.is_tensor = isinstance(type, BaseTensorType)
        self.is_written = is_written
        self.is_contiguous = self.is_tensor or (
            isinstance(type, MemRefType) and type.has_identity_layout
        )
        self.strides = layout[0]
        self.offset = 0 if layout[1] == DYNAMIC else layout[1]
        self.fields = [WORD] * (3 + 2 * type.rank if type.has_rank else 2)

    # Arguments

    def pack(self, value: Any, call: Call) -> bytes:
        array = self._accept(value)
        address = array.__array_interface__["data"][0]
        strides = self._strides_of(array)
        call.kept.append(array)
        call.owners[address] = array
        base = address - self.offset * array.itemsize
        words = (address, base, self.offset, *array.shape, *strides)
        descriptor = struct.pack(f"<{len(words)}q", *words)
        if self.type.has_rank:
            return descriptor
        stored = ctypes.create_string_buffer(descriptor)
        call.kept.append(stored)
        return struct.pack("<qQ", array.ndim, ctypes.addressof(stored))

    def _accept(self, value: Any) -> NDArray[Any]:
        """The array to pass: `value` itself, unless it is a tensor that has to be rearranged."""
        if self.is_tensor and isinstance(value, np.generic):
            value = np.asarray(value)
        if not isinstance(value, np.ndarray):
            raise wrong_type(value, "a NumPy array")
        if value.dtype not in self.dtypes:
            raise TypeError(f"must have dtype {self.dtypes[0]}, not {value.dtype}")
        if self.type.has_rank and value.shape != self.type.shape:
            self._check_shape(value.shape)
        flags = value.flags
        if self.is_tensor:
            return value if flags.c_contiguous and flags.aligned else value.copy(order="C")
        if self.is_written and not flags.writeable:
            raise ValueError("is read-only, but the function may write to it")
        if not flags.aligned:
            raise ValueError("is not aligned to its elements")
        return value

    def _check_shape(self, shape: tuple[int, ...]) -> None:
        expected = self.type.shape
        if len(shape) != len(expected):
            raise ValueError(f"must have rank {len(expected)}, not {len(shape)}")
        if any(wanted not in (DYNAMIC, size) for wanted, size in zip(expected, shape)):
            raise ValueError(f"must have shape {_spelled(expected)}, not {_spelled(shape)}")

    def _strides_of(self, array: NDArray[Any]) -> Sequence[int]:
        """In elements. Where no step is ever taken, NumPy's are arbitrary and the type's count."""
        if self.is_contiguous:
            if not array.flags.c_contiguous:
                raise ValueError(
                    "must be C-contiguous; copy it, or give the memref a strided layout"
                )
            return contiguous_strides(array.shape)
        wanted = self.strides or [DYNAMIC] * array.ndim
        strides = []
        for size, step, stride in zip(array.shape, array.strides, wanted):
            if size > 1 and array.size and step % array.itemsize:
                raise ValueError("must have strides that are whole numbers of elements")
            if size > 1 and array.size and stride not in (DYNAMIC, step // array.itemsize):
                actual = _spelled([step // array.itemsize for step in array.strides])
                raise ValueError(f"must have strides {_spelled(wanted)} in elements, not {actual}")
            strides.append(step // array.itemsize if stride == DYNAMIC else stride)
        return strides

    # Results

    def unpack(self, data: bytes, call: Call) -> object:
        if not self.type.has_rank:
            rank, address = struct.unpack("<qQ", data)
            data = ctypes.string_at(address, (3 + 2 * rank) * WORD)
            _free(address)
        allocated, aligned, offset, *extents = struct.unpack(f"<{len(data) // WORD}q", data)
        shape, strides = extents[: len(extents) // 2], extents[len(extents) // 2 :]
        is_new = allocated != NEVER_ALLOCATED and allocated not in call.owners
        if is_new:
            call.owners[allocated] = _Allocation(allocated)
        owner, dtype = call.owners.get(allocated), self.dtypes[0]
        if 0 in shape:
            return np.empty(shape, dtype)
        is_read_only = isinstance(owner, np.ndarray) and not owner.flags.writeable
        interface: dict[str, object] = {
            "version": 3,
            "typestr": dtype.str,
            "data": (aligned + offset * dtype.itemsize, is_read_only),
            "shape": tuple(shape),
            "strides": tuple([stride * dtype.itemsize for stride in strides]),
        }
        array = np.asarray(_Window(interface, owner))
        # A global goes when the code does, and a tensor shares its memory with nothing.
        return array.copy() if owner is None or (self.is_tensor and not is_new) else array


def separate(arguments: list[Any], tensors: list[int], written: list[int]) -> None:
    """Replaces with copies the tensors that would change along with a memref."""
    buffers = [arguments[index] for index in written if isinstance(arguments[index], np.ndarray)]
    for index in tensors:
        tensor = arguments[index]
        if isinstance(tensor, np.ndarray) and any(np.may_share_memory(tensor, b) for b in buffers):
            arguments[index] = tensor.copy()


def _spelled(extents: Sequence[int]) -> str:
    return f"({', '.join('?' if extent == DYNAMIC else str(extent) for extent in extents)})"
