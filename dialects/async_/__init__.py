"""The async dialect: work that runs beside its caller, and the coroutines that it becomes."""

from pyopt.dialects.async_.ops.coroutines import *  # noqa: F403
from pyopt.dialects.async_.ops.runtime import *  # noqa: F403
from pyopt.dialects.async_.ops.tasks import *  # noqa: F403
from pyopt.dialects.async_.types import *  # noqa: F403
