"""The intrinsics that move a slice of a tile to or from memory, one for each width of element."""

from pyopt.dialects.arm_sme.intrinsics import MemoryIntrinsic


class Ld1bHorizIntr(MemoryIntrinsic, name="arm_sme.intr.ld1b.horiz"):
    """Loads a row of 8-bit elements."""


class Ld1hHorizIntr(MemoryIntrinsic, name="arm_sme.intr.ld1h.horiz"):
    """Loads a row of 16-bit elements."""


class Ld1wHorizIntr(MemoryIntrinsic, name="arm_sme.intr.ld1w.horiz"):
    """Loads a row of 32-bit elements."""


class Ld1dHorizIntr(MemoryIntrinsic, name="arm_sme.intr.ld1d.horiz"):
    """Loads a row of 64-bit elements."""


class Ld1qHorizIntr(MemoryIntrinsic, name="arm_sme.intr.ld1q.horiz"):
    """Loads a row of 128-bit elements."""


class Ld1bVertIntr(MemoryIntrinsic, name="arm_sme.intr.ld1b.vert"):
    """Loads a column of 8-bit elements."""


class Ld1hVertIntr(MemoryIntrinsic, name="arm_sme.intr.ld1h.vert"):
    """Loads a column of 16-bit elements."""


class Ld1wVertIntr(MemoryIntrinsic, name="arm_sme.intr.ld1w.vert"):
    """Loads a column of 32-bit elements."""


class Ld1dVertIntr(MemoryIntrinsic, name="arm_sme.intr.ld1d.vert"):
    """Loads a column of 64-bit elements."""


class Ld1qVertIntr(MemoryIntrinsic, name="arm_sme.intr.ld1q.vert"):
    """Loads a column of 128-bit elements."""


class St1bHorizIntr(MemoryIntrinsic, name="arm_sme.intr.st1b.horiz"):
    """Stores a row of 8-bit elements."""


class St1hHorizIntr(MemoryIntrinsic, name="arm_sme.intr.st1h.horiz"):
    """Stores a row of 16-bit elements."""


class St1wHorizIntr(MemoryIntrinsic, name="arm_sme.intr.st1w.horiz"):
    """Stores a row of 32-bit elements."""


class St1dHorizIntr(MemoryIntrinsic, name="arm_sme.intr.st1d.horiz"):
    """Stores a row of 64-bit elements."""


class St1qHorizIntr(MemoryIntrinsic, name="arm_sme.intr.st1q.horiz"):
    """Stores a row of 128-bit elements."""


class St1bVertIntr(MemoryIntrinsic, name="arm_sme.intr.st1b.vert"):
    """Stores a column of 8-bit elements."""


class St1hVertIntr(MemoryIntrinsic, name="arm_sme.intr.st1h.vert"):
    """Stores a column of 16-bit elements."""


class St1wVertIntr(MemoryIntrinsic, name="arm_sme.intr.st1w.vert"):
    """Stores a column of 32-bit elements."""


class St1dVertIntr(MemoryIntrinsic, name="arm_sme.intr.st1d.vert"):
    """Stores a column of 64-bit elements."""


class St1qVertIntr(MemoryIntrinsic, name="arm_sme.intr.st1q.vert"):
    """Stores a column of 128-bit elements."""
