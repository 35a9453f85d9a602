"""The chlo dialect: the functions that JAX writes beside stablehlo's."""

from pyopt.dialects.chlo.ops import *  # noqa: F403
