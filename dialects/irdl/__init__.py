"""The irdl dialect: dialects defined in IR."""

from pyopt.dialects.irdl.ops import *  # noqa: F403
