"""The arith dialect: integer and floating-point arithmetic on scalars, vectors and tensors."""

from pyopt.dialects.arith.attributes import *  # noqa: F403
from pyopt.dialects.arith.building import constant as constant
from pyopt.dialects.arith.building import index as index
from pyopt.dialects.arith.building import product as product
from pyopt.dialects.arith.building import signless as signless
from pyopt.dialects.arith.building import value_of as value_of
from pyopt.dialects.arith.building import with_signedness as with_signedness
from pyopt.dialects.arith.ops.casts import *  # noqa: F403
from pyopt.dialects.arith.ops.constants import *  # noqa: F403
from pyopt.dialects.arith.ops.floats import *  # noqa: F403
from pyopt.dialects.arith.ops.integers import *  # noqa: F403
from pyopt.dialects.arith.ops.logic import *  # noqa: F403
