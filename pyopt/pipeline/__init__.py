"""Passes, their options, and the manager that runs pipelines of them."""

from __future__ import annotations

from pyopt.pipeline.manager import Instrument, InternalError, PassManager
from pyopt.pipeline.options import UsageError, option
from pyopt.pipeline.passes import CompositePass, Pass, Pipeline
from pyopt.pipeline.registry import PassEntry, registered_passes
from pyopt.pipeline.text import create_pass, parse_pipeline

__all__ = [
    "CompositePass",
    "Instrument",
    "InternalError",
    "Pass",
    "PassEntry",
    "PassManager",
    "Pipeline",
    "UsageError",
    "create_pass",
    "option",
    "parse_pipeline",
    "registered_passes",
]
