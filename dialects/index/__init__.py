"""The index dialect: arithmetic that is right for any pointer width."""

from pyopt.dialects.index.ops import *  # noqa: F403
