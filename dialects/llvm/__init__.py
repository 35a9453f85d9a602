"""The llvm dialect: LLVM IR as ops.

What lowerings always need is imported here. The rest loads when the parser meets its name, or when
it is asked for, as in `llvm.Sqrt`.
"""

from __future__ import annotations

from pyopt.dialects.llvm.enums import INBOUNDS as INBOUNDS
from pyopt.dialects.llvm.ops.aggregates import *  # noqa: F403
from pyopt.dialects.llvm.ops.arithmetic import *  # noqa: F403
from pyopt.dialects.llvm.ops.casts import *  # noqa: F403
from pyopt.dialects.llvm.ops.constants import *  # noqa: F403
from pyopt.dialects.llvm.ops.control import *  # noqa: F403
from pyopt.dialects.llvm.ops.functions import *  # noqa: F403
from pyopt.dialects.llvm.ops.memory import *  # noqa: F403
from pyopt.dialects.llvm.types import *  # noqa: F403
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import declare_dialect

# Each module, and how the names of its ops and attributes start.
_DEFERRED = {
    "ops.globals": "mlir.global mlir.alias mlir.ifunc",
    "intrinsics.floats": "intr.a intr.c intr.exp intr.f intr.is.f intr.l intr.max intr.min "
    "intr.n intr.pow intr.r intr.s intr.t",
    "intrinsics.memory": "intr.mem intr.pr intr.ptrmask intr.st intr.li intr.la intr.inv intr.th "
    "intr.va",
    "intrinsics.integers": "intr.abs intr.b intr.ct intr.fsh intr.s intr.u",
    "ops.atomics": "atomicrmw cmpxchg fence",
    "intrinsics.vectors": "intr.ve intr.vs intr.step intr.get intr.mas intr.mat",
    "intrinsics.hints": "intr.an intr.as intr.d intr.expe intr.is.c intr.ptr. intr.ssa intr.trap "
    "intr.ub intr.var",
}

_dialect = declare_dialect("llvm")
for _part, _prefixes in _DEFERRED.items():
    _dialect.deferred[_part] = tuple(_prefixes.split())

if TYPE_CHECKING:
    from pyopt.dialects.llvm.intrinsics.base import Intrinsic as Intrinsic
    from pyopt.dialects.llvm.intrinsics.floats import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.hints import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.integers import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.memory import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.vectors import *  # noqa: F403
    from pyopt.dialects.llvm.ops.atomics import *  # noqa: F403
    from pyopt.dialects.llvm.ops.globals import *  # noqa: F403
else:

    def __getattr__(name):
        for part in _DEFERRED if name[0].isupper() else ():
            found = getattr(_dialect.part(part), name, None)
            if found is not None:
                globals()[name] = found
                return found
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
