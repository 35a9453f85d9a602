"""The shape dialect: arithmetic on shapes, and assertions about them."""

from pyopt.dialects.shape.ops.constraints import *  # noqa: F403
from pyopt.dialects.shape.ops.functions import *  # noqa: F403
from pyopt.dialects.shape.ops.shapes import *  # noqa: F403
from pyopt.dialects.shape.ops.sizes import *  # noqa: F403
from pyopt.dialects.shape.types import *  # noqa: F403
