"""The stablehlo dialect: the array programs that JAX writes."""

from pyopt.dialects.stablehlo.attributes import *  # noqa: F403
from pyopt.dialects.stablehlo.ops.base import *  # noqa: F403
from pyopt.dialects.stablehlo.ops.control import *  # noqa: F403
from pyopt.dialects.stablehlo.ops.elementwise import *  # noqa: F403
from pyopt.dialects.stablehlo.ops.indexing import *  # noqa: F403
from pyopt.dialects.stablehlo.ops.movement import *  # noqa: F403
from pyopt.dialects.stablehlo.ops.products import *  # noqa: F403
from pyopt.dialects.stablehlo.ops.reductions import *  # noqa: F403
from pyopt.dialects.stablehlo.ops.statistics import *  # noqa: F403
