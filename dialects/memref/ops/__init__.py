"""The ops of the memref dialect."""

from pyopt.dialects.memref.ops.access import *  # noqa: F403
from pyopt.dialects.memref.ops.aliases import *  # noqa: F403
from pyopt.dialects.memref.ops.allocation import *  # noqa: F403
from pyopt.dialects.memref.ops.queries import *  # noqa: F403
from pyopt.dialects.memref.ops.reshaping import *  # noqa: F403
