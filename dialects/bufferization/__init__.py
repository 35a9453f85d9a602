"""The bufferization dialect: the border between tensors and buffers, and freeing buffers."""

from pyopt.dialects.bufferization.ops import *  # noqa: F403
