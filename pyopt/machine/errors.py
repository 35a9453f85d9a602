"""The one exception of this package."""

from __future__ import annotations


class NativeError(Exception):
    """Code could not be compiled, loaded or run. The message is written for the user."""
