"""The arm_sme dialect: square tiles of Arm's matrix register ZA, as values."""

from pyopt.dialects.arm_sme.intrinsics import *  # noqa: F403
from pyopt.dialects.arm_sme.memory_intrinsics import *  # noqa: F403
from pyopt.dialects.arm_sme.ops import *  # noqa: F403
from pyopt.dialects.arm_sme.products import *  # noqa: F403
from pyopt.dialects.arm_sme.tiles import *  # noqa: F403
