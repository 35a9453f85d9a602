"""Passes that prepare for SPIR-V, and that finish a spirv.module."""
