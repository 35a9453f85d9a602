"""The tm_tensor dialect: what torch-mlir leaves beside linalg."""

from pyopt.dialects.tm_tensor.ops import *  # noqa: F403
