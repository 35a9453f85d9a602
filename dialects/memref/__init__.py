"""The memref dialect: buffers, views of them, and access to their elements."""

from pyopt.define.on_demand import load_on_demand
from pyopt.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from pyopt.dialects.memref.building import *  # noqa: F403
    from pyopt.dialects.memref.ops.access import *  # noqa: F403
    from pyopt.dialects.memref.ops.aliases import *  # noqa: F403
    from pyopt.dialects.memref.ops.allocation import *  # noqa: F403
    from pyopt.dialects.memref.ops.queries import *  # noqa: F403
    from pyopt.dialects.memref.ops.reshaping import *  # noqa: F403
else:
    __getattr__ = load_on_demand(
        __name__,
        {
            "ops.access": "atomic_ copy dma_ generic_ load prefetch store",
            "ops.allocation": "alloc dealloc get_ global realloc",
            "ops.queries": "dim extract_ rank",
            "ops.aliases": "assume_ cast distinct_ memory_ reinterpret_ subview view",
            "ops.reshaping": "collapse_ expand_ reshape transpose",
            "building": "",
        },
    )
