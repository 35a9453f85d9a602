"""The ops of the arith dialect."""

from pyopt.dialects.arith.ops.casts import *  # noqa: F403
from pyopt.dialects.arith.ops.constants import *  # noqa: F403
from pyopt.dialects.arith.ops.floats import *  # noqa: F403
from pyopt.dialects.arith.ops.integers import *  # noqa: F403
from pyopt.dialects.arith.ops.logic import *  # noqa: F403
