"""The vector dialect: values of any rank that live in SIMD registers, fixed or scalable."""

from pyopt.dialects.vector.attributes import *  # noqa: F403
from pyopt.dialects.vector.building import combine as combine
from pyopt.dialects.vector.building import masked as masked
from pyopt.dialects.vector.ops import *  # noqa: F403
from pyopt.dialects.vector.shapes import *  # noqa: F403
