"""The ops of the tosa dialect."""

from pyopt.dialects.tosa.ops.base import *  # noqa: F403
from pyopt.dialects.tosa.ops.block_scaled import *  # noqa: F403
from pyopt.dialects.tosa.ops.control import *  # noqa: F403
from pyopt.dialects.tosa.ops.elementwise import *  # noqa: F403
from pyopt.dialects.tosa.ops.functions import *  # noqa: F403
from pyopt.dialects.tosa.ops.indexing import *  # noqa: F403
from pyopt.dialects.tosa.ops.layout import *  # noqa: F403
from pyopt.dialects.tosa.ops.products import *  # noqa: F403
from pyopt.dialects.tosa.ops.reductions import *  # noqa: F403
from pyopt.dialects.tosa.ops.scaling import *  # noqa: F403
from pyopt.dialects.tosa.ops.shapes import *  # noqa: F403
from pyopt.dialects.tosa.ops.windows import *  # noqa: F403
