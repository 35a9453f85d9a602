"""The llvm dialect: LLVM IR as ops."""

from pyopt.dialects.llvm import discardable
from pyopt.dialects.llvm.attributes.debug_info import *  # noqa: F403
from pyopt.dialects.llvm.attributes.functions import *  # noqa: F403
from pyopt.dialects.llvm.attributes.generic import *  # noqa: F403
from pyopt.dialects.llvm.attributes.loops import *  # noqa: F403
from pyopt.dialects.llvm.attributes.memory import *  # noqa: F403
from pyopt.dialects.llvm.attributes.module import *  # noqa: F403
from pyopt.dialects.llvm.enums import INBOUNDS as INBOUNDS
from pyopt.dialects.llvm.intrinsics.base import Intrinsic as Intrinsic
from pyopt.dialects.llvm.intrinsics.constrained import *  # noqa: F403
from pyopt.dialects.llvm.intrinsics.coroutines import *  # noqa: F403
from pyopt.dialects.llvm.intrinsics.debug import *  # noqa: F403
from pyopt.dialects.llvm.intrinsics.floats import *  # noqa: F403
from pyopt.dialects.llvm.intrinsics.hints import *  # noqa: F403
from pyopt.dialects.llvm.intrinsics.integers import *  # noqa: F403
from pyopt.dialects.llvm.intrinsics.memory import *  # noqa: F403
from pyopt.dialects.llvm.intrinsics.predicated import predicated as predicated
from pyopt.dialects.llvm.intrinsics.vectors import *  # noqa: F403
from pyopt.dialects.llvm.ops.addresses import *  # noqa: F403
from pyopt.dialects.llvm.ops.aggregates import *  # noqa: F403
from pyopt.dialects.llvm.ops.arithmetic import *  # noqa: F403
from pyopt.dialects.llvm.ops.atomics import *  # noqa: F403
from pyopt.dialects.llvm.ops.casts import *  # noqa: F403
from pyopt.dialects.llvm.ops.constants import *  # noqa: F403
from pyopt.dialects.llvm.ops.control import *  # noqa: F403
from pyopt.dialects.llvm.ops.exceptions import *  # noqa: F403
from pyopt.dialects.llvm.ops.functions import *  # noqa: F403
from pyopt.dialects.llvm.ops.globals import *  # noqa: F403
from pyopt.dialects.llvm.ops.memory import *  # noqa: F403
from pyopt.dialects.llvm.ops.module import *  # noqa: F403
from pyopt.dialects.llvm.ops.special_calls import *  # noqa: F403
from pyopt.dialects.llvm.types import *  # noqa: F403
from pyopt.ir import declare_dialect

_dialect = declare_dialect("llvm")
_dialect.unknown_type_message = "unknown LLVM type: "
_dialect.verify_op_attribute = discardable.verify_op_attribute
_dialect.verify_signature_attribute = discardable.verify_signature_attribute
