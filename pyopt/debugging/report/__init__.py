"""--html-report: one page that shows the IR after each pass, and how its ops are related."""

from __future__ import annotations

from pyopt.debugging.report.page import Report

__all__ = ["Report"]
