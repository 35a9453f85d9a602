"""--inline."""

from pyopt.passes.general.inline.driver import Inline

__all__ = ["Inline"]
