"""The dlti dialect: attributes that describe a target's data layout and devices."""

from pyopt.dialects.dlti import discardable as discardable
from pyopt.dialects.dlti.attributes import *  # noqa: F403
