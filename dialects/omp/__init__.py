"""The omp dialect: OpenMP's constructs for the host."""

from pyopt.dialects.omp.clauses import *  # noqa: F403
from pyopt.dialects.omp.ops.atomics import *  # noqa: F403
from pyopt.dialects.omp.ops.canonical import *  # noqa: F403
from pyopt.dialects.omp.ops.loops import *  # noqa: F403
from pyopt.dialects.omp.ops.recipes import *  # noqa: F403
from pyopt.dialects.omp.ops.teams import *  # noqa: F403
