"""Large initial values, such as weights, which stay bytes and do not pass through LLVM IR text."""

from __future__ import annotations

import ctypes
import mmap

from pyopt.hints import Sequence
from pyopt.llvmir.text import identifier
from pyopt.machine.errors import NativeError

_HUGE_PAGE = 2 << 20


class Data:
    """The contents of a global that the IR only declares: `pattern`, repeated up to `size`."""

    def __init__(
        self,
        name: str,
        linkage: str,
        is_constant: bool,
        alignment: int,
        pattern: bytes | memoryview,
        size: int,
    ) -> None:
        self.name = name
        self.linkage = linkage
        self.is_constant = is_constant
        self.alignment = alignment
        self.pattern = pattern
        self.size = size

    @property
    def contents(self) -> bytes | memoryview:
        count = self.size // len(self.pattern)
        return self.pattern if count == 1 else bytes(self.pattern) * count

    def definition(self) -> str:
        """The global as a string in LLVM IR, which LLVM reads far faster than numbers."""
        kind, escaped = "constant" if self.is_constant else "global", self.contents.hex("\\")
        value = f'[{self.size} x i8] c"\\{escaped}"'
        return f"{identifier('@', self.name)} = {kind} {value}, align {self.alignment}"


class LoadedData:
    """Memory that holds `items` for code in this process, on huge pages if the system has them."""

    def __init__(self, items: Sequence[Data]) -> None:
        self.addresses: dict[str, int] = {}
        if not items:
            return
        size = sum(item.size + item.alignment for item in items)
        try:
            self._memory = mmap.mmap(-1, size, mmap.MAP_PRIVATE)
        except OSError as error:
            raise NativeError(f"cannot allocate {size} bytes of data: {error.strerror}") from None
        if size >= _HUGE_PAGE:
            try:
                self._memory.madvise(mmap.MADV_HUGEPAGE)
            except OSError:
                pass  # this kernel has none
        start = end = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        for item in items:
            self.addresses[item.name] = address = end + -end % item.alignment
            end = address + item.size
            self._memory[address - start : end - start] = item.contents
