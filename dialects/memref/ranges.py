"""The range of a size."""

from pyopt.analysis.ranges.lattice import range_models, range_of_size
from pyopt.dialects import memref

range_models.add(memref.Dim, range_of_size)
