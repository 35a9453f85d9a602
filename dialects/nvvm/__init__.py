"""The nvvm dialect: the instructions of NVIDIA's GPUs that the llvm dialect lacks."""

from pyopt.dialects.nvvm import discardable as discardable
from pyopt.dialects.nvvm.ops.barriers import *  # noqa: F403
from pyopt.dialects.nvvm.ops.bulk import *  # noqa: F403
from pyopt.dialects.nvvm.ops.control import *  # noqa: F403
from pyopt.dialects.nvvm.ops.fences import *  # noqa: F403
from pyopt.dialects.nvvm.ops.matrices import *  # noqa: F403
from pyopt.dialects.nvvm.ops.memory import *  # noqa: F403
from pyopt.dialects.nvvm.ops.products import *  # noqa: F403
from pyopt.dialects.nvvm.ops.tensor_memory import *  # noqa: F403
from pyopt.dialects.nvvm.ops.tensor_products import *  # noqa: F403
from pyopt.dialects.nvvm.ops.threads import *  # noqa: F403
from pyopt.dialects.nvvm.ops.words import *  # noqa: F403
from pyopt.dialects.nvvm.target import *  # noqa: F403
