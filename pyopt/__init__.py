"""pyopt: MLIR in Python.

The public names are imported on first use, so that the commands do not pay for them.
"""

from __future__ import annotations

from pyopt import wiring  # noqa: F401
from pyopt.hints import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "CompileError",
    "ErasedError",
    "__version__",
    "jit",
    "load_plugin",
    "parse",
    "run_pipeline",
]

if TYPE_CHECKING:
    from pyopt.api import CompileError, ErasedError, jit, load_plugin, parse, run_pipeline
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'pyopt' has no attribute '{name}'")
        from pyopt import api

        return getattr(api, name)

    def __dir__():
        return __all__
