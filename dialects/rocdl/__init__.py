"""The rocdl dialect: the instructions of AMD's GPUs that the llvm dialect lacks."""

from pyopt.dialects.rocdl import discardable as discardable
from pyopt.dialects.rocdl.ops import conversions as conversions
from pyopt.dialects.rocdl.ops import memory as memory
from pyopt.dialects.rocdl.ops.threads import *  # noqa: F403
from pyopt.dialects.rocdl.target import *  # noqa: F403
