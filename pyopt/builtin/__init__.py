"""The builtin dialect's two ops."""

from pyopt.builtin.ops import Module, UnrealizedCast

__all__ = ["Module", "UnrealizedCast"]
