"""How NumPy arrays cross into compiled code as memref descriptors, and come back."""

from __future__ import annotations

import ctypes
import importlib
import struct
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pyopt.calling.overlaps import overlaps_itself
from pyopt.calling.scalars import WORD, Call, Codec, UnsupportedTypeError, wrong_type
from pyopt.hints import Any, Sequence
from pyopt.ir import DYNAMIC, BaseTensorType, MemRefType, ShapedType
from pyopt.ir.types import contiguous_strides
from pyopt.passes.convert.llvm.memref.allocation import NEVER_ALLOCATED

_free = ctypes.PyDLL(None).free  # too brief to release the GIL for
_free.argtypes, _free.restype = [ctypes.c_void_p], None

_word_at = ctypes.c_size_t.from_address
_TWO_WORDS = struct.Struct("<2q")

# NumPy's ABI puts the address of an array's first element right after the object's header.
# Asking for it through `__array_interface__` would take longer than a whole call.
_DATA_FIELD = object.__basicsize__
_MOST_LAYOUTS = 64  # that are remembered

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

# NumPy has these through ml_dtypes.
_EXTRA_DTYPES = {"bf16": "bfloat16", "f8E4M3FN": "float8_e4m3fn", "f8E5M2": "float8_e5m2"}


def _dtypes_for(element: str) -> list[np.dtype[Any]]:
    if element not in _EXTRA_DTYPES:
        return [np.dtype(name) for name in _DTYPES.get(element, ())]
    try:
        return [np.dtype(getattr(importlib.import_module("ml_dtypes"), _EXTRA_DTYPES[element]))]
    except ModuleNotFoundError:
        raise UnsupportedTypeError(f"arrays of {element} need ml_dtypes: pip install it") from None


class _Allocation:
    """Memory that compiled code has handed over. It is freed with the last array on it."""

    __slots__ = ("address",)
    free = _free  # which outlives this module's globals at exit

    def __init__(self, address: int) -> None:
        self.address = address

    def __del__(self) -> None:
        self.free(self.address)


class _Window:
    """What NumPy makes an array of. The array keeps it, and so `owner`, alive."""

    __slots__ = ("__array_interface__", "owner")

    def __init__(self, interface: dict[str, object], owner: object) -> None:
        self.__array_interface__ = interface
        self.owner = owner


class Array(Codec):
    """A tensor or a memref. `is_written` says whether the function may write to it."""

    def __init__(self, type: ShapedType, is_written: bool = False) -> None:
        self.dtypes = _dtypes_for(str(type.element_type))
        layout = type.strides_and_offset() if isinstance(type, MemRefType) else ((), 0)
        if not self.dtypes or layout is None:
            raise UnsupportedTypeError(f"'{type}' has no counterpart in NumPy")
        self.type = type
        self.is_tensor = isinstance(type, BaseTensorType)
        self.is_written = is_written
        self.is_contiguous = self.is_tensor or (
            isinstance(type, MemRefType) and type.has_identity_layout
        )
        self.strides = layout[0]
        self.offset = 0 if layout[1] == DYNAMIC else layout[1]
        self._offset_bytes = self.offset * self.dtypes[0].itemsize
        self._has_rank = type.has_rank
        self.fields = [WORD] * (3 + 2 * type.rank if type.has_rank else 2)
        self._layouts: dict[object, bytes] = {}  # the ends of descriptors, for arrays that passed

    # Arguments

    def pack(self, value: Any, call: Call) -> bytes:
        if type(value) is not np.ndarray:
            value = self._as_array(value)
        key = value.dtype, value.shape, value.strides, value.flags.num
        if (layout := self._layouts.get(key)) is None:
            self._check(value)
            if self.is_tensor and not (value.flags.c_contiguous and value.flags.aligned):
                return self.pack(value.copy(order="C"), call)
            if len(self._layouts) >= _MOST_LAYOUTS:
                self._layouts.clear()
            words = (self.offset, *value.shape, *self._strides_of(value))
            layout = self._layouts[key] = struct.pack(f"<{len(words)}q", *words)
        address = _word_at(id(value) + _DATA_FIELD).value
        call.kept.append(value)
        call.owners[address] = value
        descriptor = _TWO_WORDS.pack(address, address - self._offset_bytes) + layout
        if self._has_rank:
            return descriptor
        stored = ctypes.create_string_buffer(descriptor)
        call.kept.append(stored)
        return _TWO_WORDS.pack(value.ndim, ctypes.addressof(stored))

    def _as_array(self, value: Any) -> NDArray[Any]:
        if not isinstance(value, (np.ndarray, np.generic) if self.is_tensor else np.ndarray):
            raise wrong_type(value, "a NumPy array")
        if np.ma.is_masked(value):
            raise ValueError("has masked elements, which compiled code would not skip")
        return np.asarray(value)

    def _check(self, array: NDArray[Any]) -> None:
        if array.dtype not in self.dtypes:
            raise TypeError(f"must have dtype {self.dtypes[0]}, not {array.dtype}")
        if self._has_rank:
            self._check_shape(array.shape)
        if self.is_written and not array.flags.writeable:
            raise ValueError("is read-only, but the function may write to it")
        if self.is_written and overlaps_itself(array):
            raise ValueError("has elements that share memory, but the function may write to it")
        if not self.is_tensor and not array.flags.aligned:
            raise ValueError("is not aligned to its elements")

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
        if not self._has_rank:
            rank, address = struct.unpack("<qQ", data)
            data = ctypes.string_at(address, (3 + 2 * rank) * WORD)
            _free(address)
        allocated, aligned = _TWO_WORDS.unpack_from(data)
        owner = call.owners.get(allocated)
        is_new = owner is None and allocated != NEVER_ALLOCATED
        if is_new:
            owner = call.owners[allocated] = _Allocation(allocated)
        offset, layout = _layout_in(data[_TWO_WORDS.size :], self.dtypes[0])
        if 0 in layout["shape"]:
            return np.empty(layout["shape"], self.dtypes[0])
        is_read_only = type(owner) is np.ndarray and not owner.flags.writeable
        array = np.asarray(_Window({**layout, "data": (aligned + offset, is_read_only)}, owner))
        if array.dtype != self.dtypes[0]:
            array = array.view(self.dtypes[0])
        # A global goes when the code does, and a tensor shares its memory with nothing.
        return array.copy() if owner is None or (self.is_tensor and not is_new) else array


@lru_cache(_MOST_LAYOUTS)
def _layout_in(words: bytes, dtype: np.dtype[Any]) -> tuple[int, dict[str, Any]]:
    """From the end of a descriptor: the offset in bytes, and the rest as NumPy takes it."""
    offset, *extents = struct.unpack(f"<{len(words) // WORD}q", words)
    shape, strides = extents[: len(extents) // 2], extents[len(extents) // 2 :]
    return offset * dtype.itemsize, {
        "version": 3,
        "typestr": dtype.str if dtype.isbuiltin == 1 else f"<u{dtype.itemsize}",
        "shape": tuple(shape),
        "strides": tuple([stride * dtype.itemsize for stride in strides]),
    }


def _spelled(extents: Sequence[int]) -> str:
    return f"({', '.join('?' if extent == DYNAMIC else str(extent) for extent in extents)})"
