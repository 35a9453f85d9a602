"""Exact arithmetic and printing for every float type of MLIR, independent of the host's FPU."""

from __future__ import annotations

from pyopt.ir.floats.values import FORMATS, Float, FloatFormat

__all__ = ["FORMATS", "Float", "FloatFormat"]
