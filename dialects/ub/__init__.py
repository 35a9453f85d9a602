"""The ub dialect: undefined behaviour, deferred or immediate."""

from pyopt.dialects.ub.ops import *  # noqa: F403
