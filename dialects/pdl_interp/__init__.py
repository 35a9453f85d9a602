"""The pdl_interp dialect: what MLIR compiles pdl to. It is read and printed, and not run."""

from pyopt.dialects.pdl_interp.ops import *  # noqa: F403
