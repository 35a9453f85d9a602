"""The func dialect: functions, calls and returns."""

from pyopt.dialects.func.ops import *  # noqa: F403
