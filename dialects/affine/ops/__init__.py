"""The ops of the affine dialect."""

from pyopt.dialects.affine.ops.control import *  # noqa: F403
from pyopt.dialects.affine.ops.indices import *  # noqa: F403
from pyopt.dialects.affine.ops.memory import *  # noqa: F403
