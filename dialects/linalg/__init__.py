"""The linalg dialect: loop nests over tensors and memrefs, given by indexing maps and a body."""

from pyopt.dialects.linalg.ops import *  # noqa: F403
from pyopt.dialects.linalg.sizes import loop_sizes as loop_sizes
from pyopt.dialects.linalg.sizes import size_of as size_of
