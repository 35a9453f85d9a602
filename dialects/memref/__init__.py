"""The memref dialect: buffers, views of them, and access to their elements."""

from pyopt.dialects.memref.building import *  # noqa: F403
from pyopt.dialects.memref.ops import *  # noqa: F403
