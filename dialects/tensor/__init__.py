"""The tensor dialect: making, slicing and reshaping tensors."""

from pyopt.dialects.tensor.ops import *  # noqa: F403
