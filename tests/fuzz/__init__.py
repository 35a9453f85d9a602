"""Differential testing of the tools on generated programs, and fuzzing of the parser."""
