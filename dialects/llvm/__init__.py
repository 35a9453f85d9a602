"""The llvm dialect: LLVM IR as ops.

What lowerings always need is imported here. The rest loads when the parser meets its name, or when
it is asked for, as in `llvm.Sqrt`.
"""

from __future__ import annotations

from pyopt.define.on_demand import load_on_demand
from pyopt.dialects.llvm import discardable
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
    "intrinsics.hints": "intr.an intr.as intr.de intr.expe intr.is.c intr.ptr. intr.ssa intr.trap "
    "intr.ub intr.var",
    "intrinsics.debug": "intr.dbg",
    "intrinsics.constrained": "intr.experimental.c",
    "intrinsics.coroutines": "intr.coro intr.eh",
    "intrinsics.predicated": "intr.vp intr.experimental.vp",
    "ops.special_calls": "inline_asm call_intrinsic va_arg",
    "ops.exceptions": "invoke landingpad resume",
    "ops.addresses": "block indirectbr dso_local",
    "ops.module": "comdat mlir.global_ linker_options module_flags",
    "attributes.debug_info": "di_",
    "attributes.functions": "memory_effects frame uwtable vscale vec_ mlir.work target constant_",
    "attributes.loops": "loop_",
    "attributes.memory": "access_group alias_scope tbaa mmra dereferenceable address_space",
    "attributes.module": "mlir.module_flag cgprofile profile_ dependent_",
}

_dialect = declare_dialect("llvm")
_dialect.unknown_type_message = "unknown LLVM type: "
_dialect.verify_op_attribute = discardable.verify_op_attribute
_dialect.verify_signature_attribute = discardable.verify_signature_attribute

if TYPE_CHECKING:
    from pyopt.dialects.llvm.attributes.debug_info import *  # noqa: F403
    from pyopt.dialects.llvm.attributes.functions import *  # noqa: F403
    from pyopt.dialects.llvm.attributes.loops import *  # noqa: F403
    from pyopt.dialects.llvm.attributes.memory import *  # noqa: F403
    from pyopt.dialects.llvm.attributes.module import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.base import Intrinsic as Intrinsic
    from pyopt.dialects.llvm.intrinsics.constrained import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.coroutines import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.debug import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.floats import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.hints import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.integers import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.memory import *  # noqa: F403
    from pyopt.dialects.llvm.intrinsics.vectors import *  # noqa: F403
    from pyopt.dialects.llvm.ops.addresses import *  # noqa: F403
    from pyopt.dialects.llvm.ops.atomics import *  # noqa: F403
    from pyopt.dialects.llvm.ops.exceptions import *  # noqa: F403
    from pyopt.dialects.llvm.ops.globals import *  # noqa: F403
    from pyopt.dialects.llvm.ops.module import *  # noqa: F403
    from pyopt.dialects.llvm.ops.special_calls import *  # noqa: F403
else:
    __getattr__ = load_on_demand(__name__, _DEFERRED)
