"""The amx dialect: Intel's tile registers, and matrix products on them."""

from pyopt.dialects.amx.ops import *  # noqa: F403
from pyopt.dialects.amx.types import *  # noqa: F403
