"""The alias analysis: where a buffer's memory comes from, where it goes, and what it overlaps."""

from pyopt.analysis.aliases.escapes import *  # noqa: F403
from pyopt.analysis.aliases.flow import *  # noqa: F403
from pyopt.analysis.aliases.groups import BufferGroup as BufferGroup
from pyopt.analysis.aliases.groups import BufferOrigins as BufferOrigins
from pyopt.analysis.aliases.overlap import CHECKED_DISTINCT as CHECKED_DISTINCT
from pyopt.analysis.aliases.overlap import Aliases as Aliases
from pyopt.analysis.aliases.overlap import assumed_distinct as assumed_distinct
from pyopt.analysis.aliases.writes import *  # noqa: F403
