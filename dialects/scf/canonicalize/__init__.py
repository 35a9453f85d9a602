"""The canonicalization patterns of the scf dialect."""

from pyopt.dialects.scf import ExecuteRegion, For, If, IndexSwitch, While
from pyopt.dialects.scf.canonicalize import (  # noqa: F401
    conditionals,
    for_loops,
    forall,
    parallel,
    while_loops,
)
from pyopt.interfaces.forwarding import simplify_forwarding
from pyopt.rewrite import patterns

# Added last, so that it is tried after each op's own patterns.
patterns.on(ExecuteRegion, For, If, IndexSwitch, While)(simplify_forwarding)
