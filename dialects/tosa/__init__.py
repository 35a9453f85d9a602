"""The tosa dialect: the operators of neural networks, on whole tensors."""

from pyopt.dialects.tosa.attributes import *  # noqa: F403
from pyopt.dialects.tosa.building import *  # noqa: F403
from pyopt.dialects.tosa.ops import *  # noqa: F403
from pyopt.dialects.tosa.types import MXInt8Type as MXInt8Type
from pyopt.dialects.tosa.types import ShapeType as ShapeType
from pyopt.dialects.tosa.types import stored_element as stored_element
