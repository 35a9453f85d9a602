"""The range of a size."""

from pyopt.analysis.ranges.lattice import range_models, range_of_size
from pyopt.dialects import tensor

range_models.add(tensor.Dim, range_of_size)
