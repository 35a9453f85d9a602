"""The scf dialect: structured loops and conditionals."""

from pyopt.dialects.scf.nests import loop_nest as loop_nest
from pyopt.dialects.scf.ops import *  # noqa: F403
