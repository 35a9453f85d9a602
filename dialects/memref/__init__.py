"""The memref dialect: buffers, views of them, and access to their elements."""

from pyopt.dialects.memref.building import *  # noqa: F403
from pyopt.dialects.memref.ops.access import *  # noqa: F403
from pyopt.dialects.memref.ops.aliases import *  # noqa: F403
from pyopt.dialects.memref.ops.allocation import *  # noqa: F403
from pyopt.dialects.memref.ops.queries import *  # noqa: F403
from pyopt.dialects.memref.ops.reshaping import *  # noqa: F403
