"""The transform dialect: scripts that say how to transform other IR, their payload.

Its own ops are in `ops`, and those about other dialects in `extensions`. What each does is in
`pyopt.passes.transform.steps`.
"""

from pyopt.dialects.transform import discardable  # noqa: F401
from pyopt.dialects.transform.base import *  # noqa: F403
from pyopt.dialects.transform.extensions import (  # noqa: F401
    affine,
    arm,
    bufferization,
    debug,
    devices,
    dlti,
    forms,
    func,
    gpu,
    irdl,
    loops,
    memref,
    operands,
    packing,
    padding,
    pdl,
    predicates,
    products,
    reductions,
    search,
    storage,
    tensor,
    tiling,
    tune,
    vector,
    vectorizing,
    x86vector,
)
from pyopt.dialects.transform.ops.control import *  # noqa: F403
from pyopt.dialects.transform.ops.handles import *  # noqa: F403
from pyopt.dialects.transform.ops.matching import *  # noqa: F403
from pyopt.dialects.transform.ops.rewriting import *  # noqa: F403
from pyopt.dialects.transform.ops.sequences import *  # noqa: F403
from pyopt.dialects.transform.types import *  # noqa: F403
