"""The nvgpu dialect: NVIDIA's tensor cores and asynchronous copies, on vectors and memrefs."""

from pyopt.dialects.nvgpu.ops.copies import *  # noqa: F403
from pyopt.dialects.nvgpu.ops.matrices import *  # noqa: F403
from pyopt.dialects.nvgpu.types import *  # noqa: F403
