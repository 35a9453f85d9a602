"""The linalg dialect: loop nests over tensors and memrefs, given by indexing maps and a body."""

from pyopt.dialects.linalg.ops.composites import *  # noqa: F403
from pyopt.dialects.linalg.ops.contractions import *  # noqa: F403
from pyopt.dialects.linalg.ops.convolutions import *  # noqa: F403
from pyopt.dialects.linalg.ops.named import *  # noqa: F403
from pyopt.dialects.linalg.ops.packing import *  # noqa: F403
from pyopt.dialects.linalg.ops.pointwise import *  # noqa: F403
from pyopt.dialects.linalg.ops.primitives import *  # noqa: F403
from pyopt.dialects.linalg.ops.structured import *  # noqa: F403
from pyopt.dialects.linalg.sizes import loop_sizes as loop_sizes
