"""The emitc dialect: C and C++ as IR."""

from pyopt.dialects.emitc.ops.declarations import *  # noqa: F403
from pyopt.dialects.emitc.ops.expressions import *  # noqa: F403
from pyopt.dialects.emitc.ops.statements import *  # noqa: F403
from pyopt.dialects.emitc.ops.storage import *  # noqa: F403
from pyopt.dialects.emitc.types import *  # noqa: F403
