"""The arith dialect: integer and floating-point arithmetic on scalars, vectors and tensors."""

from pyopt.dialects.arith.attributes import *  # noqa: F403
from pyopt.dialects.arith.building import constant as constant
from pyopt.dialects.arith.building import index as index
from pyopt.dialects.arith.building import value_of as value_of
from pyopt.dialects.arith.ops import *  # noqa: F403
