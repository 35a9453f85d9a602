"""Ops whose regions run on other threads."""

from __future__ import annotations

from pyopt.define import Op


class Concurrent(Op):
    """An op that may run its regions many times, and at once."""


class Detached(Concurrent):
    """An op whose regions may still be running when later ops do."""
