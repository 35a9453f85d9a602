"""The gpu dialect: kernels, how they are launched, and what their threads can do together."""

from pyopt.dialects.gpu.attributes import *  # noqa: F403
from pyopt.dialects.gpu.discardable import *  # noqa: F403
from pyopt.dialects.gpu.objects import *  # noqa: F403
from pyopt.dialects.gpu.ops.groups import *  # noqa: F403
from pyopt.dialects.gpu.ops.host import *  # noqa: F403
from pyopt.dialects.gpu.ops.kernels import *  # noqa: F403
from pyopt.dialects.gpu.ops.launches import *  # noqa: F403
from pyopt.dialects.gpu.ops.matrices import *  # noqa: F403
from pyopt.dialects.gpu.ops.positions import *  # noqa: F403
from pyopt.dialects.gpu.types import *  # noqa: F403
