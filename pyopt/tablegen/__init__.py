"""Dialects from TableGen files.

`language` reads the files into records, `include` holds stand-ins for MLIR's standard includes,
`ods` turns the records into plain descriptions of dialects, and `python` writes those as a Python
module. Loading a file runs that module, so what `--td-to-python` shows is what is loaded. The
module imports `support` and `traits`, and `hooks` fills the gaps that embedded C++ leaves in it.
"""

from pyopt.tablegen.loader import load_dialects, supply, to_python

__all__ = ["load_dialects", "supply", "to_python"]
