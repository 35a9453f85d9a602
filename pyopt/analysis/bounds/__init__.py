"""Value bounds: what can be proved of integers and sizes, in terms of each other."""

from pyopt.analysis.bounds.models import *  # noqa: F403
from pyopt.analysis.bounds.prover import *  # noqa: F403
