"""The ops of the tensor dialect."""

from pyopt.dialects.tensor.ops.elements import *  # noqa: F403
from pyopt.dialects.tensor.ops.growth import *  # noqa: F403
from pyopt.dialects.tensor.ops.reshapes import *  # noqa: F403
from pyopt.dialects.tensor.ops.sizes import *  # noqa: F403
from pyopt.dialects.tensor.ops.slices import *  # noqa: F403
