"""The image: pyopt's modules, stored so that a command creates only the definitions it uses."""

from __future__ import annotations

from pyopt.hints import TypeVar

T = TypeVar("T")


def at_build_time(value: T) -> T:
    """In `NAME = at_build_time(...)`, has the image store the value, which must be plain data."""
    return value
