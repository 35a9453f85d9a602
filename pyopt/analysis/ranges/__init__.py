"""Integer ranges: the least and greatest that each value can be, wrapping included."""

from pyopt.analysis.ranges.lattice import Ranges as Ranges
from pyopt.analysis.ranges.lattice import range_models as range_models
from pyopt.analysis.ranges.range import Range as Range
