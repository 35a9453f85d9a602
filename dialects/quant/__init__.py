"""The quant dialect: integers that stand for real numbers."""

from pyopt.dialects.quant.ops import *  # noqa: F403
from pyopt.dialects.quant.types import *  # noqa: F403
