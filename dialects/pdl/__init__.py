"""The pdl dialect: rewrite patterns written as IR."""

from pyopt.dialects.pdl.ops import *  # noqa: F403
from pyopt.dialects.pdl.types import *  # noqa: F403
