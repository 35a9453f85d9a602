"""The scf dialect: structured loops and conditionals."""

from pyopt.dialects.scf.nests import loop_nest as loop_nest
from pyopt.dialects.scf.ops.conditionals import *  # noqa: F403
from pyopt.dialects.scf.ops.loops import *  # noqa: F403
from pyopt.dialects.scf.ops.parallel import *  # noqa: F403
