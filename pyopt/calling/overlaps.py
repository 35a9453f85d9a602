"""Which arrays of a call share memory with one that the function writes."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from pyopt.hints import Any, Sequence

_EFFORT = 1000  # the exact answer can take exponential time


def share_memory(first: NDArray[Any], second: NDArray[Any]) -> bool:
    """Interleaved views, such as two columns, do not. In doubt, the answer is yes."""
    return np.may_share_memory(first, second, _EFFORT)  # type: ignore[arg-type]


def overlaps_itself(array: NDArray[Any]) -> bool:
    """Whether two elements may have one address, as in a broadcast or in sliding windows."""
    if array.flags.forc:
        return False
    span = array.itemsize
    for step, size in sorted(zip(map(abs, array.strides), array.shape)):
        if size > 1 and step < span:
            return True
        span += step * (size - 1)
    return False


def separated(
    arguments: Sequence[Any], tensors: list[int], written: list[int], overwritten: list[int]
) -> list[Any]:
    """The arguments, with copies of the tensors that would change, alone or along with a memref."""
    result = list(arguments)
    buffers = [arguments[index] for index in written if isinstance(arguments[index], np.ndarray)]
    for index in tensors:
        tensor = arguments[index]
        if not isinstance(tensor, np.ndarray):
            continue
        if index in overwritten or any(share_memory(tensor, b) for b in buffers):
            result[index] = tensor.copy()
    return result
