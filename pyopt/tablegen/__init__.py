"""Dialects from TableGen files.

`language` reads the files into records, `include` holds stand-ins for MLIR's standard includes,
`ods` turns the records into plain descriptions of dialects, and `python` writes those as a Python
module. Loading a file runs that module, so what `--td-to-python` shows is what is loaded. The
module imports `support` and `traits`, and `hooks` fills the gaps that embedded C++ leaves in it.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING

__all__ = ["load_dialects", "supply", "to_python"]

if TYPE_CHECKING:
    from pyopt.tablegen.loader import load_dialects, supply, to_python
else:

    def __getattr__(name):  # a written module needs none of the reader
        if name not in __all__:
            raise AttributeError(f"module 'pyopt.tablegen' has no attribute '{name}'")
        from pyopt.tablegen import loader

        return getattr(loader, name)
