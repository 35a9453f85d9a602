"""The complex dialect: complex numbers."""

from pyopt.dialects.complex.attributes import NumberAttr as NumberAttr
from pyopt.dialects.complex.ops import *  # noqa: F403
