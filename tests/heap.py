"""How much of the C heap this process uses."""

import ctypes
import gc

import pytest


class HeapStatistics(ctypes.Structure):
    """glibc's `struct mallinfo2`."""

    _fields_ = (("fields", ctypes.c_size_t * 10),)

    @property
    def bytes_in_use(self):
        return self.fields[4] + self.fields[7]


def heap_in_use():
    gc.collect(1)  # recent cycles, such as those of exceptions, are no leak
    statistics = getattr(ctypes.CDLL(None), "mallinfo2", None) or pytest.skip("needs glibc")
    statistics.restype = HeapStatistics
    return statistics().bytes_in_use


def heap_growth(call, count):
    call()
    before = heap_in_use()
    for _ in range(count):
        call()
    return heap_in_use() - before
