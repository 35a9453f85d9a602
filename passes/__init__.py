"""The built-in passes. Each class declares its own flag, and is imported when that is asked for."""

from __future__ import annotations

from pyopt.image import at_build_time
from pyopt.pipeline.headers import read_headers
from pyopt.pipeline.registry import PassEntry

_HEADERS = at_build_time(read_headers(__name__, __path__[0]))

PASSES = {flag: PassEntry(*header) for flag, header in _HEADERS.items()}
