"""The encodings of the builtin types and attributes, which are compiled with the core."""

from pyopt.bytecode.builtin_attributes import ATTRIBUTES
from pyopt.bytecode.builtin_types import TYPES

__all__ = ["ATTRIBUTES", "TYPES"]
