"""The arm_sve dialect: the instructions on Arm's scalable vectors that `vector` cannot name."""

from pyopt.dialects.arm_sve.constraints import SVBOOL as SVBOOL
from pyopt.dialects.arm_sve.intrinsics import *  # noqa: F403
from pyopt.dialects.arm_sve.ops import *  # noqa: F403
