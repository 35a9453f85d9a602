"""The ml_program dialect: the functions and variables of a model."""

from pyopt.dialects.ml_program.ops import *  # noqa: F403
