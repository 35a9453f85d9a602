"""Dialects from TableGen files.

`language` reads the files into records, `include` holds stand-ins for MLIR's standard includes,
and `ods` turns the records into plain descriptions of dialects.
"""
