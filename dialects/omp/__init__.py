"""The omp dialect: OpenMP's constructs. Those that offload are only read and printed."""

from pyopt.dialects.omp.attributes import *  # noqa: F403
from pyopt.dialects.omp.clauses import *  # noqa: F403
from pyopt.dialects.omp.ops.atomics import *  # noqa: F403
from pyopt.dialects.omp.ops.canonical import *  # noqa: F403
from pyopt.dialects.omp.ops.loops import *  # noqa: F403
from pyopt.dialects.omp.ops.maps import *  # noqa: F403
from pyopt.dialects.omp.ops.offloading import *  # noqa: F403
from pyopt.dialects.omp.ops.recipes import *  # noqa: F403
from pyopt.dialects.omp.ops.sections import *  # noqa: F403
from pyopt.dialects.omp.ops.storage import *  # noqa: F403
from pyopt.dialects.omp.ops.tasks import *  # noqa: F403
from pyopt.dialects.omp.ops.teams import *  # noqa: F403
