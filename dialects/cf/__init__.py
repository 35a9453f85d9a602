"""The cf dialect: unstructured control flow between blocks."""

from pyopt.dialects.cf.ops import *  # noqa: F403
