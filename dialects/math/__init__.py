"""The math dialect: elementary functions on floats and integers."""

from pyopt.dialects.math.ops import *  # noqa: F403
