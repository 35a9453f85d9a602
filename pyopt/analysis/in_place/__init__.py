"""Which tensor operands may be written in place, going by the models of bufferization."""

# Compiled modules that import each other load faster than when Python has to find them.
from pyopt.analysis.in_place.decisions import Analysis
from pyopt.analysis.in_place.flow import Flow

__all__ = ["Analysis", "Flow"]
