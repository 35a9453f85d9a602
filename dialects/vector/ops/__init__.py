"""The ops of the vector dialect."""

from pyopt.dialects.vector.ops.arithmetic import *  # noqa: F403
from pyopt.dialects.vector.ops.elements import *  # noqa: F403
from pyopt.dialects.vector.ops.masks import *  # noqa: F403
from pyopt.dialects.vector.ops.memory import *  # noqa: F403
from pyopt.dialects.vector.ops.rearranging import *  # noqa: F403
from pyopt.dialects.vector.ops.slices import *  # noqa: F403
from pyopt.dialects.vector.ops.transfers import *  # noqa: F403
