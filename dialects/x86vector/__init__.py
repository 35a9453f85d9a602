"""The x86vector dialect: AVX and AVX-512 instructions that the vector dialect cannot express."""

from pyopt.dialects.x86vector.avx import *  # noqa: F403
from pyopt.dialects.x86vector.avx512 import *  # noqa: F403
